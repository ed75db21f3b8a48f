/** What the status page and a site's page count, as the registry changes. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { DAY } from "../../pipeline/policy/limits.ts";
import { readContent } from "../../pipeline/publish/content.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { eraseForbidden } from "../../pipeline/removal/erase.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";

const ROUTES = () => ({
  "a.example/": page("Start", { links: ["/eins", "/zwei"] }),
  "a.example/eins": page("Eins"),
  "a.example/zwei": page("Zwei"),
  "b.example/": page("Nachbar"),
});
const SITES = { "sites/a.yaml": "url: http://a.example/", "sites/b.yaml": "url: http://b.example/" };

type Installation = Awaited<ReturnType<typeof installation>>;

/** Erases and reads the catalog as a build does, by the installation's clock. */
function built({ dataDir, store, clock }: Installation) {
  const registry = loadRegistry(dataDir);
  eraseForbidden(registry, store, clock.now());
  using _ = vi.spyOn(Date, "now").mockImplementation(clock.now);
  const { overview, sites } = readContent(registry, () => {});
  return { sites, total: overview.pageCount, bars: overview.weeks.map(([, pages]) => pages) };
}

test.for<[string, (it: Installation) => unknown]>([
  ["a page is removed", (it) => it.write({ "removals/x.yaml": "page: http://a.example/eins" })],
  ["a site is removed", (it) => it.write({ "removals/x.yaml": "site: http://b.example/" })],
  ["a site's file is deleted", (it) => rmSync(join(it.dataDir, "sites/b.yaml"))],
  [
    "a site opts out",
    (it) => {
      it.web.routes["b.example/robots.txt"] = "User-agent: *\nDisallow: /";
      return it.crawl();
    },
  ],
])("when %s, the chart ends with the total and keeps its past weeks", async ([, change]) => {
  const it = await installation(ROUTES(), SITES);
  await it.crawl();
  await it.crawlAfter(7);
  it.clock.advance(7 * DAY);
  await change(it);
  expect(built(it)).toMatchObject({ total: 3, bars: [4, 4, 3] });
  await it.crawlAfter(7);
  expect(built(it)).toMatchObject({ total: 3, bars: [4, 4, 3, 3] });
});

test("pages no longer count as excluded once the patterns are deleted", async () => {
  const it = await installation(ROUTES(), { "sites/a.yaml": "url: http://a.example/\nexclude: [/eins, /zwei]" });
  await it.crawl();
  expect(built(it).sites[0].skipped).toEqual({ excluded: 2 });
  it.write({ "sites/a.yaml": "url: http://a.example/\nexclude: [/eins]" });
  await it.crawl();
  expect(built(it).sites[0].skipped).toEqual({ excluded: 1 });
  it.write({ "sites/a.yaml": "url: http://a.example/" });
  expect(built(it).sites[0].skipped).toEqual({});
  await it.crawl();
  expect(built(it).sites[0]).toMatchObject({ pageCount: 3, skipped: {} });
});
