/** The search box on a member's page. These tests share the build of search-page.test.ts. */
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../pipeline/publish/serve.ts";
import { BASE, type builtSite, eventually } from "./fixture.ts";

const HOSTILE_CSS = `html { font-size: 4px } * { visibility: hidden; letter-spacing: 2em; line-height: 0 }
  form, input, button, iframe { display: none !important; height: 1px !important; opacity: 0 !important }
  form::before { content: ""; position: fixed; inset: 0; visibility: visible }`;

export function testEmbedding({ url, visit, newTab }: ReturnType<typeof builtSite>) {
  /** Pastes a snippet into a page of another origin, whose policy forbids scripts. */
  async function memberPage(snippet: string, policy = "script-src 'none'") {
    const html = `<!doctype html><style>${HOSTILE_CSS}</style>${snippet.replaceAll(`https://search.example${BASE}`, url(""))}`;
    const headers = { "content-type": "text/html; charset=iso-8859-1", "content-security-policy": policy };
    const { server, port } = await listen((_, response) => response.writeHead(200, headers).end(html), 0);
    onTestFinished(() => void server.close());
    const tab = await newTab();
    const requests: string[] = [];
    tab.on("request", (request) => requests.push(request.url()));
    await tab.route("https://garten.example/**", (route) => route.fulfill({ body: "The article" }));
    await tab.goto(`http://127.0.0.1:${port}/`);
    return { tab, requests, frame: tab.frameLocator("iframe") };
  }

  test("the snippet shows one site's results in place, without script, whatever the member's CSS", async () => {
    const builder = await visit("embed/?site=garten.example");
    await builder.selectOption("#language", "de");
    await builder.fill("#color", "#aa0000");
    const snippet = builder.locator("[data-snippet=in-place]");
    await eventually(() => snippet.textContent()).toContain("garten.example");
    const { tab, requests, frame } = await memberPage(await snippet.textContent());
    expect(await tab.isVisible("iframe")).toBe(false);
    await tab.locator("input[type=search]").pressSequentially("über kompost");
    expect(requests).toEqual([tab.url()]);

    await tab.keyboard.press("Enter");
    const results = frame.locator("[data-result]");
    await eventually(() => results.count()).toBe(3);
    expect(await frame.locator("#status").textContent()).toBe("3 Ergebnisse für „über kompost“");
    expect(await results.first().evaluate((link) => getComputedStyle(link).color)).toBe("rgb(170, 0, 0)");
    await results.first().click();
    await eventually(() => tab.url()).toMatch(/^https:\/\/garten.example\//);
    await tab.goBack();
    await results.first().waitFor({ state: "visible" });
  });

  test.for([
    ["pasted twice", false, "script-src 'unsafe-inline'"],
    ["copied twice into a page that forbids scripts", true, "script-src 'none'"],
  ])("a snippet that is %s keeps each search in its own box", async ([, copiesAgain, policy]) => {
    const builder = await visit("embed/", { permissions: ["clipboard-read", "clipboard-write"] });
    async function copy() {
      const shown = await builder.textContent("#in-place");
      await builder.click(".snippet + button");
      await eventually(() => builder.textContent("#in-place")).not.toBe(shown);
      return builder.evaluate(() => navigator.clipboard.readText());
    }
    const first = await copy();
    const { tab } = await memberPage(first + (copiesAgain ? await copy() : first), policy);
    const status = (n: number) =>
      eventually(() => tab.frameLocator(`iframe >> nth=${n}`).locator("#status").textContent());
    for (const [n, query] of [
      [1, "tomaten"],
      [0, "laub"],
      [1, "kompost"],
    ]) {
      await tab.locator("input[type=search]").nth(n).fill(query);
      await tab.keyboard.press("Enter");
      await status(n).toContain(query);
    }
    await status(0).toContain("laub");
  });

  test("in a narrow sidebar the credit leaves the count free", async () => {
    const tab = await visit("de/embed/results/?q=kompost", { viewport: { width: 150, height: 520 } });
    await tab.waitForSelector("[data-result]");
    const [count, credit] = [await tab.locator("#status").boundingBox(), await tab.locator(".credit").boundingBox()];
    expect(credit.y).toBeGreaterThanOrEqual(count.y + count.height);
  });

  test("in a narrow sidebar the field stays wide enough to type in, and an explanation has the whole width", async () => {
    const snippet = await (await visit("embed/")).textContent("#in-place");
    const { tab, frame } = await memberPage(`<div style="width:160px">${snippet}</div>`);
    const field = tab.locator("input[type=search]");
    expect((await field.boundingBox()).width).toBe(160);
    await field.fill("xyzzyq");
    await tab.keyboard.press("Enter");
    expect((await frame.locator(".explanation h2").boundingBox()).width).toBeGreaterThan(100);
  });

  test("the preview searches, and follows the choices", async () => {
    const tab = await visit("embed/");
    const results = () => eventually(() => tab.frameLocator("#preview iframe").locator("[data-result]").count());
    await tab.fill("#preview input[type=search]", "kompost");
    await tab.click("#preview button");
    await results().toBe(5);
    await tab.selectOption("#scope", "garten");
    await results().toBe(4);
    expect(await tab.textContent("[data-snippet=form]")).toContain('name="tag" value="garten"');
  });

  test("without JavaScript, the page gives the snippets for all sites", async () => {
    const tab = await visit("embed/", { javaScriptEnabled: false });
    expect(await tab.innerText("[data-snippet=in-place]")).toContain('type="search"');
    expect(await tab.isVisible("#choices")).toBe(false);
  });
}
