import { readdirSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { describeInBrowser, launchBrowser } from "../support/browser.ts";
import { startFindling, temporaryFolder } from "../support/data.ts";

describeInBrowser("start", () => {
  test("with no site listed it crawls, builds and serves the demo, and leaves nothing behind", async () => {
    const [cwd, scratch] = [temporaryFolder(), temporaryFolder()];
    const demo = startFindling(["start", "--port", "0"], {
      cwd,
      env: { TMPDIR: scratch, NODE_DISABLE_COMPILE_CACHE: "1" },
    });
    onTestFinished(() => void demo.child.kill());
    await vi.waitUntil(() => demo.output.stderr.includes("Try:"), { timeout: 110_000 });
    expect(demo.output.stderr).toContain("No site is listed");

    await using browser = await launchBrowser();
    const page = await browser.newPage();
    await page.goto(`${demo.output.stdout.trim().split("\n").at(-1)}?q=Tomaten`);
    expect(await page.locator("[data-result]").first().getAttribute("href")).toContain("garten.example/tomaten");

    demo.child.kill("SIGINT");
    expect((await demo.ended).status).toBe(0);
    expect([...readdirSync(cwd), ...readdirSync(scratch)]).toEqual([]);
  });
});
