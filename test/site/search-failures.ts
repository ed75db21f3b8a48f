/** The search page when the network or the browser is against it. These tests share the build of search-page.test.ts. */

import { expect, test } from "vitest";
import { type builtSite, eventually, returnAsInSafari, textOf, titles } from "./fixture.ts";

const INDEX = "**/pagefind/**";

export function testSearchFailures({ url, visit, visitor }: ReturnType<typeof builtSite>) {
  test("a slow answer shows that it is loading, and never replaces a newer one", async () => {
    const tab = await visitor();
    const held = Promise.withResolvers<void>();
    await tab.context().route(INDEX, (route) => held.promise.then(() => route.continue()));
    await tab.goto(url("?q=minutes"), { waitUntil: "domcontentloaded" });
    await textOf(tab, "#status").toBe("Searching …");
    await tab.fill("#q", "tomaten");
    held.resolve();
    await titles(tab).toEqual(["Tomaten ziehen"]);
    await tab.waitForLoadState("networkidle");
    await titles(tab).toEqual(["Tomaten ziehen"]);
  });

  test("when the index cannot be reached the page says so, and tries again by itself", async () => {
    const tab = await visitor();
    await tab.context().route(INDEX, (route) => route.abort());
    await tab.goto(url("?q=tomaten"));
    await textOf(tab, "#notice").toContain("The index cannot be reached");
    await tab.context().unroute(INDEX);
    await titles(tab).toEqual(["Tomaten ziehen"]);
  });

  test("an engine that stalls ends in a message, and the next attempt finds", async () => {
    const tab = await visitor();
    await tab.clock.install();
    await tab.addInitScript(`const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (...message) {
        window.stalled ??= this;
        if (window.stalled !== this) postMessage.apply(this, message);
      };`);
    await tab.goto(url("?q=tomaten"), { waitUntil: "domcontentloaded" });
    await textOf(tab, "#status").toBe("Searching …");
    await tab.clock.fastForward("00:30");
    await textOf(tab, "#notice").toContain("The index cannot be reached");
    await titles(tab).toEqual(["Tomaten ziehen"]);
  });

  test("when the index's files are gone, the page offers a reload that keeps the search", async () => {
    const tab = await visitor();
    await tab.context().route("**/pagefind/*/**", (route) => route.fulfill({ status: 404 }));
    await tab.goto(url("?q=tomaten"));
    await textOf(tab, "#notice").toContain("The index has just been updated");
    await tab.context().unroute("**/pagefind/*/**");
    await tab.getByRole("button", { name: "Reload" }).click();
    await titles(tab).toEqual(["Tomaten ziehen"]);
  });

  test("when more results fail, trying again keeps the list and then continues it", async () => {
    const tab = await visitor();
    // A small index needs no further file for more results, so it is the worker that fails here.
    await tab.addInitScript(`const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (...message) {
        window.broken ? this.dispatchEvent(new Event("error")) : postMessage.apply(this, message);
      };`);
    await tab.goto(url("?q=minutes"));
    await titles(tab).toHaveLength(10);
    await tab.evaluate("window.broken = true");
    await tab.click("#more");
    await tab.getByRole("button", { name: "Try again" }).click();
    await textOf(tab, ":focus").toBe("Try again");
    await titles(tab).toHaveLength(10);
    await tab.evaluate("window.broken = false");
    await titles(tab).toHaveLength(20);
    expect(await tab.locator("[data-result]").nth(10).and(tab.locator(":focus")).count()).toBe(1);
  });

  test("fast typing stays within WebKit's limit on history writes, and the address catches up", async () => {
    const tab = await visitor();
    await tab.addInitScript(`const writes = [];
      for (const name of ["pushState", "replaceState"]) {
        const write = history[name].bind(history);
        history[name] = (...values) => {
          writes.push(Date.now());
          if (Date.now() - writes.at(-101) < 30000) throw new Error("Too many history writes");
          write(...values);
        };
      }`);
    await tab.goto(url(""));
    await tab.locator("#q").evaluate((field: HTMLInputElement) => {
      for (const value of [...Array(300).keys(), "tomaten"]) {
        field.value = String(value);
        field.dispatchEvent(new Event("input"));
      }
    });
    await titles(tab).toEqual(["Tomaten ziehen"]);
    await eventually(() => tab.url()).toBe(url("?q=tomaten&prefix=1"));
  });

  test("the query is in its field again after Safari has emptied it", async () => {
    const tab = await visit("?q=tomaten");
    await returnAsInSafari(tab);
    await eventually(() => tab.inputValue("#q")).toBe("tomaten");
  });

  test("a reload keeps the place in the list", async () => {
    const tab = await visit("?q=minutes&n=20");
    await titles(tab).toHaveLength(20);
    await tab.evaluate("scrollTo(0, 1200)");
    await tab.reload();
    await eventually(() => tab.evaluate("scrollY")).toBe(1200);
  });
}
