/** Writes a data folder of any size without a crawl, in the store's format 1, which every release reads. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RealPage } from "./real-pages.ts";

export const PAGES_PER_SITE = 200;
const OWN_WORDS = 3;
const LINKS_PER_PAGE = 10;
const CHECKED = "2026-12-28T03:00:00.000Z";

/** The Lehmer generator, so that every run has the same corpus. It gives whole numbers below `limit`. */
export function createRandom(): (limit: number) => number {
  let state = 1;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}

/**
 * With "neighbours", a site has pages that follow each other in a manual, and so one topic and language, as real sites
 * do. But gzip finds some of the repetition. With "random", nothing repeats and no site has a topic: the worst case.
 */
export type Corpus = { real: RealPage[]; pages: number; fill: "neighbours" | "random"; tags: string[] };

export function writeStoredData({ real, pages, fill, tags }: Corpus, dataDir: string): void {
  const random = createRandom();
  const inventWord = (): string => String.fromCharCode(...Array.from({ length: 9 }, () => 97 + random(26)));
  for (const folder of ["sites", "crawl"]) mkdirSync(join(dataDir, folder), { recursive: true });
  writeFileSync(join(dataDir, "config.yaml"), "name: Benchmark\nurl: https://search.example/\nlanguages: [en, de]\n");

  for (let site = 0; site < pages / PAGES_PER_SITE; site++) {
    const host = `h${site}.example`;
    const records = Array.from({ length: PAGES_PER_SITE }, (_, page) => {
      const at = fill === "random" ? random(real.length) : (site * PAGES_PER_SITE + page) % real.length;
      const { name, entry } = real[at] as RealPage;
      const once = [...(entry.words[1]?.split(" ") ?? []), ...Array.from({ length: OWN_WORDS }, inventWord)];
      return {
        url: `http://${host}/${page === 0 ? "" : `${page}-${name}`}`,
        kind: "indexed",
        checked: CHECKED,
        etag: `"${inventWord()}"`,
        links: Array.from({ length: LINKS_PER_PAGE }, () => random(PAGES_PER_SITE)),
        entry: { ...entry, words: { ...entry.words, 1: once.sort().join(" ") } },
      };
    }).sort((a, b) => (a.url < b.url ? -1 : 1));
    const counts = { records: records.length, indexed: records.length, skipped: {} };
    const header = { format: 1, revision: "0", state: { lastRead: CHECKED }, ...counts };
    const lines = [header, { addresses: records.map(({ url }) => url) }, ...records];
    writeFileSync(join(dataDir, "crawl", `${host}.jsonl`), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    writeFileSync(
      join(dataDir, "sites", `${host}.yaml`),
      `url: http://${host}/\ntags: [${tags[site % tags.length]}]\n`,
    );
  }
}
