import { expect, test } from "vitest";
import { updateIssue } from "../../pipeline/deploy/issue.ts";
import { siteConcerns } from "../../pipeline/deploy/report-step.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { buildReport } from "../../pipeline/report/report.ts";
import { startApi } from "../github/api.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";

const PATHS = ["/", "/a", "/b", "/c", "/d"];
const pagesAbout = (titles: string[], body: (title: string) => string) =>
  Object.fromEntries(
    PATHS.map((path, at) => [
      `a.example${path}`,
      page(titles[at], { links: PATHS, body: `<p>${body(titles[at])}</p>` }),
    ]),
  );

async function crawled() {
  const titles = ["Gartenverein", "Apfelernte", "Birnenfest", "Kirschblüte", "Kompost"];
  const site = await installation(
    pagesAbout(titles, (title) => `Unser Verein erzählt hier in Ruhe alles über ${title} im Garten.`),
  );
  const api = await startApi();
  await site.crawl();
  async function issueAfter(days: number, options: object = { all: true }) {
    await site.crawlAfter(days, options);
    const registry = loadRegistry(site.dataDir);
    await updateIssue(api.client, { notices: [], sites: siteConcerns(registry, buildReport(registry)) });
    return api.issues[0]?.body;
  }
  return { web: site.web, issueAfter };
}

test("a site in doubt is in the operator's issue until it recovers", async () => {
  const { web, issueAfter } = await crawled();
  const sound = { ...web.routes };
  for (const address of Object.keys(sound)) web.routes[address] = { status: 404 };
  expect(await issueAfter(7)).toContain("a.example | in-doubt");
  expect(await issueAfter(1, { news: true })).toContain("a.example | in-doubt");
  Object.assign(web.routes, sound);
  expect(await issueAfter(1)).not.toContain("in-doubt");
});

test("a site that has changed hands stays in the operator's issue", async () => {
  const { web, issueAfter } = await crawled();
  const titles = ["Casino", "Poker", "Roulette", "Jackpot", "Blackjack"];
  Object.assign(
    web.routes,
    pagesAbout(titles, (title) => `Play ${title} online today and win big money with our welcome bonus.`),
  );
  await issueAfter(7);
  for (const options of [{ all: true }, { news: true }, { all: true }])
    expect(await issueAfter(7, options)).toContain("a.example | replaced");
});
