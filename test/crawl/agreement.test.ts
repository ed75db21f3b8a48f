/** `inspect` and the crawl give every address of a generated site the same verdict. */
import { afterAll, expect, test } from "vitest";
import { inspectUrl } from "../../pipeline/crawl/inspect.ts";
import { createClient } from "../../pipeline/net/client.ts";
import { createReader } from "../../pipeline/read/pool.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { installation } from "../support/installation.ts";
import { redirect } from "../support/web.ts";
import { article, canonical, numbered, robots } from "./helpers.ts";

const SEEDS = Number(process.env.SEEDS ?? 25);
const PAGES = numbered("/p", 7);
const TARGETS = [
  ...PAGES,
  ...PAGES,
  "/",
  "/a.pdf",
  "/a.jpg",
  "/geheim",
  "/weg",
  "/l?sort=x",
  "http://b.example/",
  "http://localhost:4000/",
];

const reader = createReader();
afterAll(() => reader[Symbol.asyncDispose]());

function generateSite(seed: number) {
  let state = seed * 7919 + 1;
  function pick<T>(items: T[]): T {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  }
  const kinds = [
    (path) => article(path),
    () => article("Kopie"),
    (path) => article(path, { head: canonical(pick(TARGETS)) }),
    (path) => article(path, { head: canonical(pick(TARGETS)) }),
    () => article("Kopie", { head: canonical(pick(TARGETS)) }),
    (path) => ({ headers: { link: `<${pick(TARGETS)}>; rel="canonical"` }, body: article(path) }),
    (path) => article(path, { head: robots("noindex") + canonical(pick(TARGETS)) }),
    () => redirect(pick(TARGETS)),
    () => `<meta http-equiv="refresh" content="0; url=${pick(TARGETS)}">`,
    () => ({ status: pick([403, 404, 410, 500]) }),
  ];
  return {
    "a.example/robots.txt": "User-agent: *\nDisallow: /geheim",
    "a.example/": article("Start", { links: [...PAGES, "/a.pdf"] }),
    "a.example/a.pdf": { headers: { "content-type": "application/pdf" } },
    "a.example/l?sort=x": article("Sortiert"),
    ...Object.fromEntries(PAGES.map((path) => [`a.example${path}`, pick(kinds)(path)])),
  };
}

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))("site %i", async (seed) => {
  const it = await installation(generateSite(seed));
  await it.crawl();
  const registry = loadRegistry(it.dataDir);
  await using client = createClient({ identity: registry.config, network: it.web.network, clock: it.clock });
  const records = new Map(it.records().map((record) => [record.url, record]));

  for (const path of ["/", "/a.pdf", ...PAGES]) {
    const address = `http://a.example${path}`;
    const { indexable, reason } = await inspectUrl(new URL(address), registry, client, reader);
    let record = records.get(address);
    while (record.skipped === "redirect") record = records.get(record.sameAs);
    expect({ path, indexable, reason }).toEqual({
      path,
      indexable: record.entry !== undefined,
      reason: record.skipped,
    });
  }
  await it.crawl();
  expect(it.report()).toMatchObject({ new: 0, erased: 0 });
});
