import { expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.ts";
import { builtSite, textOf } from "./fixture.ts";

describeInBrowser("the site for owners", () => {
  const { visit } = builtSite({ bigSitePages: 5 });

  test("a site's page says how it stands, and why pages were skipped", async () => {
    const tab = await visit("sites/garten.example/");
    await textOf(tab, ".figures").toMatch(/Verified owner.*March 4, 2026\s+Indexed\s+5\s+Skipped\s+4/s);
    await textOf(tab, ".reasons").toMatch(/3\s+Disallowed by robots.txt\s+Allow the pages for Stadtbot.*under 2 MB/s);
  });

  test("a site that cannot be read says why, and what to do", async () => {
    await textOf(await visit("sites/shy.example/"), "#trouble").toMatch(/robots.txt could not be read.*status 404/s);
    await textOf(await visit("de/sites/grüne wiese/"), "#trouble").toMatch(
      /Startseite führt auf eine andere.*umgezogen/s,
    );
    expect(await (await visit("sites/big.example/")).locator("#trouble").count()).toBe(0);
  });
});
