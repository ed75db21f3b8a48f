import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { parseYaml } from "../../pipeline/registry/parse.ts";
import { removalSchema } from "../../pipeline/registry/removal-schema.ts";
import { siteSchema } from "../../pipeline/registry/schemas.ts";
import { describeInBrowser } from "../support/browser.ts";
import { builtSite, eventually, GARDEN_FILE, SHY_FILE, textOf } from "./fixture.ts";

const draft = (tab: Page) => tab.locator("#draft-text:visible").innerText();
const editor = async (tab: Page) => new URL((await tab.getAttribute("#open", "href")) ?? "");
const mail = async (tab: Page) => decodeURIComponent((await tab.getAttribute("#mail", "href")) ?? "");

/** Answers in GitHub's place, and returns the paths that were asked for. */
async function mockGitHub(tab: Page, answers: Record<string, string | object | number>) {
  const asked: string[] = [];
  await tab.context().route("https://api.github.com/**", (route) => {
    const { pathname } = new URL(route.request().url());
    asked.push(pathname);
    const answer = answers[pathname] ?? 404;
    const headers = { "access-control-allow-origin": "*" };
    if (typeof answer === "number") return route.fulfill({ status: answer, headers });
    return route.fulfill({ body: typeof answer === "string" ? answer : JSON.stringify(answer), headers });
  });
  return asked;
}

describeInBrowser("the site for owners", () => {
  const { visit } = builtSite({ bigSitePages: 5000 });

  test("a site's page says how it stands, and why pages were skipped", async () => {
    const tab = await visit("sites/garten.example/");
    await textOf(tab, ".figures").toMatch(/Verified owner.*March 4, 2026\s+Indexed\s+4\s+Skipped\s+4/s);
    await textOf(tab, ".reasons").toMatch(/3\s+Disallowed by robots.txt\s+Allow the pages for Stadtbot.*under 2 MB/s);
  });

  test("a site that cannot be read says why, and what to do", async () => {
    await textOf(await visit("sites/shy.example/"), "#trouble").toMatch(/robots.txt could not be read.*status 404/s);
    await textOf(await visit("de/sites/grüne wiese/"), "#trouble").toMatch(
      /Startseite führt auf eine andere.*umgezogen/s,
    );
    expect(await (await visit("sites/big.example/")).locator("#trouble").count()).toBe(0);
  });

  test("an address copied from a site's page excludes that page, and the matches are counted", async () => {
    const tab = await visit("sites/garten.example/");
    const shown = await tab.locator("#pages li:has-text('Laub') small").innerText();
    await tab.getByRole("link", { name: "Exclude pages" }).click();
    await tab.fill("#account-id", "7");
    await tab.fill("#exclude", shown);
    await textOf(tab, "#matches").toBe("This matches 1 of the indexed pages (4 in all).");
    expect(parseYaml("", await draft(tab), siteSchema).value?.exclude).toEqual(["/laub/$"]);
    await tab.fill("#exclude", "/laub$");
    await textOf(tab, "#matches").toContain("matches none");
  });

  test("too many patterns and too large a file each name their limit, and a folder as the way out", async () => {
    const tab = await visit("sites/big.example/");
    await textOf(tab, "#shown").toBe("25 of 5,000 shown");
    await tab.fill("#filter", "record/1");
    await tab.getByRole("button", { name: "Select all matches" }).click();
    await tab.click("#exclude");
    await tab.fill("#account-id", "7");
    await textOf(tab, "#missing").toMatch(/has 1,111 items, and the limit is 1,000. .* \/record\/\* excludes/);
    await tab.fill("#exclude", Array.from({ length: 200 }, (_, n) => `/long/${"ü".repeat(200)}${n}$`).join("\n"));
    await textOf(tab, "#missing").toMatch(/would be \d+ KiB long, and the limit is 64 KiB. .* \/long\/\* excludes/);
    expect(await tab.isVisible("#open")).toBe(false);
    await tab.fill("#exclude", "/record/*");
    await textOf(tab, "#matches").toContain("matches 5,000 of");
    expect(await tab.isVisible("#open")).toBe(true);
  });

  test("the other language keeps the task, the site and the selected pages", async () => {
    const tab = await visit("owners/?task=claim&site=big.example#p=%2Frecord%2F1%24");
    await eventually(() => tab.inputValue("#name")).toBe("Big");
    await tab.check("[value=exclude]");
    await tab.getByRole("link", { name: "Deutsch" }).click();
    await textOf(tab, "#matches").toContain("Das trifft 1 der Seiten");
    expect(await tab.inputValue("[name=task]:checked")).toBe("exclude");
    await tab.fill("#address", "neu.example");
    await tab.getByRole("link", { name: "English" }).click();
    await textOf(tab, "#address-status").toBe("https://neu.example/ is not in the directory.");
  });

  test("the file of a site that has opted out is loaded on a click and edited, and e-mail stays", async () => {
    const tab = await visit("owners/?task=exclude");
    const file = "url: https://out.example/\nname: Out\n";
    const asked = await mockGitHub(tab, { "/repos/example/suche/contents/data/sites/out.example.yml": file });
    await tab.fill("#address", "out.example");
    await tab.fill("#account-id", "7");
    await tab.fill("#exclude", "/old/*");
    await textOf(tab, "#missing").toContain("load or paste it first");
    expect([asked, await tab.isVisible("#mail")]).toEqual([[], true]);
    expect(await mail(tab)).toContain("/old/*");
    await tab.click("#load");
    expect(await draft(tab)).toBe(`${file}exclude:\n  - /old/*\n`);
    expect((await editor(tab)).pathname).toBe("/example/suche/edit/main/data/sites/out.example.yml");
    await tab.check("[value=suggest]");
    await textOf(tab, "#missing").toContain("already listed");
  });

  test("a site with a removal is not removed or suggested again, and one without any file is new", async () => {
    const tab = await visit("owners/?task=remove");
    await mockGitHub(tab, { "/repos/example/suche/contents/data/removals/gone.example.yaml": "site: gone.example" });
    await tab.fill("#address", "gone.example");
    await tab.click("#load");
    await textOf(tab, "#missing").toMatch(/has been removed.*data\/removals\/gone.example.yaml/);
    await tab.check("[value=suggest]");
    expect([await tab.isVisible("#open"), await tab.isVisible("#mail")]).toEqual([false, true]);
    await tab.fill("#address", "neu.example");
    await tab.click("#load");
    await textOf(tab, "#current-status").toContain("no file data/sites/neu.example.yaml");
    expect((await editor(tab)).pathname).toBe("/example/suche/new/main");
  });

  test("out of 5,000 pages, the ones that are found and ticked end up excluded", async () => {
    const tab = await visit("sites/big.example/");
    await textOf(tab, "#shown").toBe("25 of 5,000 shown");
    await tab.click("#more");
    await textOf(tab, "#shown").toBe("225 of 5,000 shown");
    await tab.fill("#filter", "record/4999");
    await tab.getByLabel("Select Record 4999").check();
    await tab.fill("#filter", "record/123");
    await tab.getByRole("button", { name: "Select all matches" }).click();
    await tab.getByRole("link", { name: "Exclude selected pages (12)" }).click();
    await tab.fill("#account-id", "7");
    const { value } = parseYaml("", await draft(tab), siteSchema);
    expect(value).toMatchObject({ name: "Big", maxPages: 5000, exclude: expect.arrayContaining(["/record/4999$"]) });
    expect(value?.exclude).toHaveLength(12);
    expect(value?.owner).toBeUndefined();
  });

  test("a suggestion opens GitHub with a file of url, name and tags", async () => {
    const tab = await visit("owners/");
    await tab.fill("#address", "WWW.Neu.example/index.php?utm_source=x");
    await textOf(tab, "#address-status").toContain("is not in the directory");
    await tab.fill("#name", "Neu: #1");
    await tab.fill("#tags", "Garten, Bienen");
    expect(await draft(tab)).toBe('url: https://www.neu.example/\nname: "Neu: #1"\ntags: [garten, bienen]\n');
    const { origin, pathname, searchParams } = await editor(tab);
    expect(origin + pathname).toBe("https://github.com/example/suche/new/main");
    expect(Object.fromEntries(searchParams)).toEqual({
      filename: "data/sites/neu.example.yaml",
      value: await draft(tab),
    });
    expect(await mail(tab)).toMatch(/^mailto:hallo_du@search.example\?subject=Suggest.*Neu: #1/s);
  });

  test("a listed site, a bad address and a bad value are each explained, and give no file", async () => {
    const tab = await visit("owners/");
    await tab.fill("#address", "http://www.garten.example/tomaten/");
    await textOf(tab, "#address-status").toMatch(/Gartenverein.*already listed/);
    expect(await tab.isVisible("#open")).toBe(false);
    await tab.fill("#address", "javascript:alert(1)");
    await tab.locator("#address").blur();
    await textOf(tab, "#address-status").toContain("not the address of a website");
    await tab.fill("#address", "neu.example");
    await tab.fill("#tags", "x".repeat(41));
    await textOf(tab, "#missing").toContain("is not accepted under “Tags”");
    expect(await tab.isVisible("#open")).toBe(false);
  });

  test("a claim asks GitHub only on a click, shows the proof and changes only the owner", async () => {
    const tab = await visit("sites/garten.example/", { permissions: ["clipboard-read", "clipboard-write"] });
    const asked = await mockGitHub(tab, { "/users/bert": { login: "bert", id: 99, type: "User" } });
    await tab.getByRole("link", { name: "Change the listing" }).click();
    await eventually(() => tab.inputValue("#name")).toBe("Gartenverein");
    await tab.fill("#login", "@bert");
    await tab.keyboard.press("Tab");
    expect(asked).toEqual([]);
    await tab.click("#look-up");
    await textOf(tab, "#proof-meta").toBe(
      '<meta name="findling-verification" content="99@https://search.example/suche/">',
    );
    await textOf(tab, "#proof").toMatch(
      /https:\/\/garten.example\/.well-known\/findling.txt.*_findling.garten.example/s,
    );
    expect(await draft(tab)).toBe(GARDEN_FILE.replace("anna, id: 4711", "bert, id: 99"));
    expect((await editor(tab)).href).toBe("https://github.com/example/suche/edit/main/data/sites/garten.example.yaml");
    await tab.click("#draft button");
    await eventually(() => tab.evaluate("navigator.clipboard.readText()")).toBe(await draft(tab));
    await tab.fill("#login", "carla");
    expect(await tab.inputValue("#account-id")).toBe("");
  });

  test("an unknown name, an organisation and a refusal by GitHub each get their own advice", async () => {
    const tab = await visit("owners/?task=claim");
    await mockGitHub(tab, { "/users/club": { login: "club", id: 5, type: "Organization" }, "/users/busy": 403 });
    for (const [login, advice] of [
      ["nobody", "no user named"],
      ["club", "organisation"],
      ["busy", "type it in"],
    ]) {
      await tab.fill("#login", login);
      await tab.click("#look-up");
      await textOf(tab, "#account-status").toContain(advice);
      expect(await tab.inputValue("#account-id")).toBe("");
    }
  });

  test("a file that names excluded pages has to be loaded or pasted, and keeps them", async () => {
    const tab = await visit("owners/?task=exclude&site=shy.example");
    await mockGitHub(tab, { "/repos/example/suche/contents/data/sites/shy.example.yml": SHY_FILE });
    await tab.fill("#account-id", "7");
    await tab.fill("#exclude", "shy.example/old");
    await tab.fill("#current", GARDEN_FILE);
    await textOf(tab, "#current-status").toContain("not the file of https://shy.example/");
    await textOf(tab, "#missing").toBe("Load or paste the current file first.");
    await tab.click("#load");
    await eventually(() => tab.inputValue("#exclude")).toBe("/secret-person*\nshy.example/old");
    expect(await draft(tab)).toBe("url: https://shy.example/\nexclude: [/secret-person*, /old$, /old/$]\n");
  });

  test("a removal covers the listed site, or only the owner's part of it", async () => {
    const tab = await visit("owners/?task=remove");
    await tab.fill("#address", "big.example/~bert/");
    await tab.fill("#account-id", "7");
    expect(parseYaml("", await draft(tab), removalSchema).value).toEqual({ site: "https://big.example/" });
    await tab.check("#separate");
    expect(await draft(tab)).toBe("site: https://big.example/~bert/\n");
    expect((await editor(tab)).searchParams.get("filename")).toBe("data/removals/big.example_bert.yaml");
  });

  test("for personal data there is only e-mail", async () => {
    const tab = await visit("de/owners/?site=garten.example");
    await tab.getByLabel("Persönliche Daten entfernen").check();
    expect(await tab.locator("form a:visible, form button:visible").allInnerTexts()).toEqual(["E-Mail schreiben"]);
    expect(await mail(tab)).toContain("subject=Persönliche Daten entfernen&body=Adressen");
  });
});
