import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { mailCode } from "../../pipeline/requests/mail-code.ts";
import { readRequest } from "../../pipeline/requests/read.ts";
import { describeInBrowser } from "../support/browser.ts";
import { builtSite, eventually, returnAsInSafari, textOf } from "./fixture.ts";

const link = async (tab: Page, id: string) => new URL((await tab.getAttribute(`#${id}:visible`, "href")) ?? "");
/** What the workflow will read in the issue. */
const requested = async (tab: Page) => readRequest((await link(tab, "open")).searchParams.get("request") ?? "").request;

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

describeInBrowser("the owners' form", () => {
  const { visit, visitor, url } = builtSite({ bigSitePages: 5000 });

  test("a suggestion ends in the issue form of its language, filled in", async () => {
    const tab = await visit("de/owners/");
    await tab.fill("#address", "WWW.Neu.example/index.php?utm_source=x");
    await tab.fill("#name", "Neu: #1");
    await tab.fill("#tags", "Garten, Bienen");
    const { origin, pathname, searchParams } = await link(tab, "open");
    expect([origin + pathname, searchParams.get("template")]).toEqual([
      "https://github.com/example/suche/issues/new",
      "request-de.yml",
    ]);
    expect(readRequest(searchParams.get("request") ?? "")).toMatchObject({
      language: "de",
      request: {
        task: "suggest",
        address: "https://www.neu.example/",
        edits: { name: "Neu: #1", tags: ["Garten", "Bienen"] },
      },
    });
  });

  test("a claim asks GitHub only on a click, shows the proof and names only what was changed", async () => {
    const tab = await visit("owners/?task=claim&site=garten.example");
    const asked = await mockGitHub(tab, { "/users/bert": { login: "bert", id: 99, type: "User" } });
    await eventually(() => tab.inputValue("#name")).toBe("Gartenverein");
    await tab.fill("#login", "@bert");
    expect([asked, (await requested(tab))?.edits]).toEqual([[], {}]);
    await tab.click("#look-up");
    await textOf(tab, "#proof-meta").toBe(
      '<meta name="findling-verification" content="99@https://search.example/suche/">',
    );
    await textOf(tab, "#proof").toMatch(/garten.example\/.well-known\/findling.txt.*_findling.garten.example/s);
    await tab.uncheck("#aiSummaries");
    await tab.getByText("Pages that no link leads to").click();
    await tab.fill("#start", "garten.example/archiv/");
    await textOf(tab, "#last-step").toContain("without waiting");
    await tab.fill("#tags", "");
    await textOf(tab, "#last-step").toContain("waits for the operator");
    expect((await requested(tab))?.edits).toEqual({ tags: null, aiSummaries: false, start: ["/archiv/"] });
    expect(await tab.getAttribute("#site-page:visible", "href")).toBe("/suche/sites/garten.example/");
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

  test("by e-mail, the proof names a code of the address, and the mail holds the request", async () => {
    const tab = await visit("owners/?task=claim&site=big.example");
    await tab.getByLabel("By e-mail").check();
    await tab.fill("#email", " Anna@Big.example");
    const code = mailCode("anna@big.example", "https://search.example/suche/");
    await textOf(tab, "#proof-file").toBe(`mail-${code}@https://search.example/suche/`);
    await tab.fill("#excerptLength", "300");
    const { pathname, searchParams } = await link(tab, "mail");
    expect([pathname, await tab.isVisible("#open")]).toEqual(["hallo_du@search.example", false]);
    expect(readRequest(searchParams.get("body") ?? "").request?.edits).toEqual({ excerptLength: 300 });
  });

  test("an address copied from a site's page excludes that page, and the matches are counted", async () => {
    const tab = await visit("sites/garten.example/");
    const shown = await tab.locator("#pages li:has-text('Laub') small").innerText();
    await tab.getByRole("link", { name: "Exclude pages" }).click();
    await tab.fill("#exclude", shown);
    await textOf(tab, "#matches").toBe("This matches 1 of the indexed pages (5 in all).");
    expect((await requested(tab))?.exclude).toEqual(["/laub$"]);
    await tab.fill("#exclude", "/lau$");
    await textOf(tab, "#matches").toContain("matches none");
  });

  test("taking back an exclusion leads to the site's file, whose lines can be pasted as they are", async () => {
    const tab = await visit("owners/?task=exclude&site=garten.example");
    await tab.getByText("Take back an exclusion").click();
    await eventually(() => tab.getAttribute("#site-file:visible", "href")).toBe(
      "https://github.com/example/suche/tree/main/data/sites/garten.example.yaml",
    );
    await tab.fill("#include", 'exclude:\n  - /a/*\n  - "*.pdf$"\nexclude: [/b,c$, "/d/*"]');
    await eventually(async () => (await requested(tab))?.include).toEqual(["/a/*", "*.pdf$", "/b,c$", "/d/*"]);
  });

  test("the link to a site's file has that file's own ending", async () => {
    const tab = await visit("owners/?task=exclude&site=big.example");
    await eventually(() => tab.getAttribute("#site-file", "href")).toMatch(/data\/sites\/big\.example\.yml$/);
  });

  test("ticked pages end up excluded; too many name the limit and a folder, and a long request is pasted", async () => {
    const tab = await visit("sites/big.example/");
    await textOf(tab, "#shown").toBe("25 of 5,000 shown");
    await tab.fill("#filter", "record/1");
    await tab.getByRole("button", { name: "Select all matches" }).click();
    await tab.click("#exclude");
    await textOf(tab, "#missing").toMatch(/more than the 1,000 items.* \/record\/\* excludes/);
    const lines = (await tab.inputValue("#exclude")).split("\n");
    await tab.fill("#exclude", lines.slice(0, 900).join("\n"));
    await textOf(tab, "#first-step").toContain("too long for a link");
    expect(readRequest(await tab.innerText("#draft-text")).request?.exclude).toEqual(lines.slice(0, 900));
    await tab.fill("#exclude", Array.from({ length: 200 }, (_, n) => `/long/${"ü".repeat(200)}${n}$`).join("\n"));
    await textOf(tab, "#missing").toMatch(/would be \d+ KiB long.* \/long\/\* excludes/);
    expect(await tab.isVisible("#open")).toBe(false);
  });

  test("the answers outlast a reload, Back and a change of language", async () => {
    const tab = await visit("owners/?task=exclude&site=garten.example#p=%2Flaub%2F%24");
    await tab.check("[value=claim]");
    await tab.fill("#account-id", "7");
    await tab.locator("#description").pressSequentially("Ein Satz, der lang genug für viele Anschläge ist.");
    await tab.uncheck("#aiSummaries");
    const before = await requested(tab);
    expect(before).toMatchObject({ task: "claim", exclude: ["/laub/$"], edits: { aiSummaries: false } });
    const leaveAndReturn = () =>
      tab
        .click("#site-page")
        .then(() => tab.waitForURL(/sites/))
        .then(() => tab.goBack());
    const switchLanguage = () =>
      tab
        .getByRole("link", { name: "Deutsch" })
        .click()
        .then(() => tab.waitForURL(/\/de\//));
    for (const step of [() => tab.reload(), leaveAndReturn, () => returnAsInSafari(tab), switchLanguage]) {
      await step();
      await eventually(() => tab.inputValue("#account-id")).toBe("7");
      await eventually(() => requested(tab)).toEqual(before);
      await textOf(tab, "#proof-file").toContain("7@");
    }
  });

  test.for([
    ["#exclude", "intern/", "has to start with /"],
    ["#exclude", "https://other.example/x", "not an address on this site"],
    ["#excerptLength", "lang", "whole number from 0 to 320"],
    ["#tags", `a, ${"x".repeat(41)}`, "has 41 characters, and the limit is 40"],
  ])("a wrong value in %s (%s) is explained", async ([field, value, explanation]) => {
    const tab = await visit("owners/?task=claim&site=garten.example");
    await tab.fill(field, value);
    await textOf(tab, "#missing").toContain(explanation);
    expect([await tab.getAttribute(field, "aria-invalid"), await tab.isVisible("#open")]).toEqual(["true", false]);
  });

  test("what cannot be suggested says why, and gives no request", async () => {
    const tab = await visit("owners/");
    for (const [address, explanation] of [
      ["http://www.garten.example/tomaten/", /Gartenverein.*already listed/],
      ["left.example/blog/", /has been removed.*Bring my site back/],
      ["javascript:alert(1)", /not the address of a website/],
      ["localhost", /not a public domain name/],
      ["1.2", /not a public domain name/],
      ["neu.example:8080", /Leave out the port/],
      ["facebook.com/verein", /platform/],
    ] as const) {
      await tab.fill("#address", address);
      await tab.locator("#address").blur();
      await textOf(tab, "#address-status").toMatch(explanation);
      expect(await tab.isVisible("#open")).toBe(false);
    }
  });

  test("an article's address stands for its site, a folder only if the owner says so, and umlauts stay", async () => {
    const tab = await visit("owners/");
    await tab.fill("#address", "https://mühle.example/2024/05/mein-artikel/");
    await textOf(tab, "#address-status").toBe("The site mühle.example is not in the directory.");
    expect((await requested(tab))?.address).toBe("https://xn--mhle-0ra.example/");
    await tab.check("[value=claim]");
    await tab.fill("#account-id", "7");
    expect([await tab.innerText("form"), await tab.isVisible("#separate")]).toEqual([
      expect.not.stringContaining("xn--"),
      false,
    ]);
    await tab.fill("#address", "stadt.example/feuerwehr/");
    await tab.check("#separate");
    expect((await requested(tab))?.address).toBe("https://stadt.example/feuerwehr/");
  });

  test("a removal says how much goes, and a page's address means that page unless the owner says otherwise", async () => {
    const tab = await visit("owners/?task=remove");
    await tab.fill("#address", "garten.example/laub/");
    await textOf(tab, "#extent").toBe("This removes the one page garten.example/laub. The rest of the site stays.");
    expect(await requested(tab)).toMatchObject({ address: "https://garten.example/laub/", isPage: true });
    await tab.getByLabel("The whole site").check();
    await textOf(tab, "#extent").toMatch(/everything at and below garten.example\. The search has 5 pages/);
    expect(await requested(tab)).toMatchObject({ address: "https://garten.example/", isPage: false });
    await tab.fill("#address", "host.example");
    await textOf(tab, "#extent").toContain("listed separately, with all its pages: host.example/~anna");
  });

  test("a removal and an exclusion name the documents that only their page links to", async () => {
    const goes = "A document goes too, since no other page links to it: “Satzung”.";
    const tab = await visit("owners/?task=remove");
    await tab.fill("#address", "garten.example/kompost");
    await textOf(tab, "#extent").toBe(
      `This removes the one page garten.example/kompost. ${goes} The rest of the site stays.`,
    );
    const other = await visit("owners/?task=exclude&site=garten.example");
    await other.fill("#exclude", "/kom*");
    await textOf(other, "#matches").toBe(`This matches 1 of the indexed pages (5 in all). ${goes}`);
  });

  test("a removed site or page can be asked back", async () => {
    const tab = await visit("owners/");
    await tab.fill("#address", "left.example");
    await tab.getByLabel("Bring my site back").check();
    expect(await requested(tab)).toMatchObject({ task: "restore", address: "https://left.example/" });
    await tab.fill("#address", "garten.example/alt.html");
    expect(await requested(tab)).toMatchObject({ task: "restore", isPage: true });
  });

  test("for personal data there is only e-mail", async () => {
    const tab = await visit("de/owners/?site=garten.example");
    await tab.getByLabel("Persönliche Daten entfernen").check();
    expect(await tab.locator("form a:visible, form button:visible").allInnerTexts()).toEqual(["E-Mail schreiben"]);
    expect((await link(tab, "personal-mail")).searchParams.get("body")).toContain("Adressen der Ergebnisse");
  });

  test("it works without what Safari 16.4 and Firefox 115 lack", async () => {
    const tab = await visitor();
    await tab.addInitScript(`
      for (const name of ["parse", "canParse"]) delete URL[name];
      for (const owner of [Map, Object]) delete owner.groupBy;
      for (const name of ["union", "intersection", "difference", "isSubsetOf"]) delete Set.prototype[name];
      for (const name of ["map", "flatMap", "filter", "toArray", "reduce"]) delete Iterator.prototype[name];
      delete String.prototype.toWellFormed;`);
    await tab.goto(url("owners/?task=exclude"));
    await tab.fill("#address", "garten.example/laub/");
    await textOf(tab, "#matches").toContain("matches 1 of");
    expect((await requested(tab))?.exclude).toEqual(["/laub/$"]);
  });
});
