/** Measures Findling and its peers in one run, through the real commands and a real browser. See docs/benchmarks.md. */
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { benchBuild, benchCommands } from "./speed/building.ts";
import { hostsFor, writeCorpus } from "./speed/corpus.ts";
import { benchCrawl, benchCrawlCost } from "./speed/crawling.ts";
import { benchSearch } from "./speed/searching.ts";
import { describeMachine, heading } from "./speed/table.ts";

const { values, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    extraction: { type: "string" },
    sizes: { type: "string", default: "1000,10000,100000" },
    steps: { type: "string", default: "crawl,build,search,commands" },
    keep: { type: "string" },
  },
});
if (folders.length === 0 && !values.extraction) {
  console.error(`Usage: npm run bench -- [OPTIONS] FOLDER_OF_HTML_PAGES…
  --extraction PATH  the extraction set, for the comparison with Crawlee
  --sizes N,…        pages; by default 1000,10000,100000
  --steps NAME,…     of crawl, build, search, commands; each needs those before it
  --keep DIR         keep corpus, data and sites there, so that a later run can repeat single steps`);
  process.exit(2);
}

const work = values.keep ? resolve(values.keep) : mkdtempSync(join(tmpdir(), "findling-bench-"));
const steps = values.steps.split(",");
console.log(describeMachine());

try {
  if (values.extraction) await benchCrawlCost(values.extraction, join(work, "extraction"));
  for (const pages of folders.length > 0 ? values.sizes.split(",").map(Number) : []) {
    const folder = join(work, String(pages));
    const note = join(folder, "distinct.txt");
    mkdirSync(folder, { recursive: true });
    if (!existsSync(note)) writeFileSync(note, writeCorpus(folders, pages, folder).toLocaleString("en"));
    const size = { hosts: hostsFor(pages), hasTargets: pages >= 10_000, isLargest: pages >= 100_000 };
    heading(
      `${pages.toLocaleString("en")} pages on ${size.hosts.toLocaleString("en")} hosts, from ${readFileSync(note, "utf8")} real pages`,
    );
    if (steps.includes("crawl")) await benchCrawl(folder, size);
    if (steps.includes("build")) await benchBuild(folder, size);
    if (steps.includes("search")) await benchSearch(folder, size);
    if (steps.includes("commands")) await benchCommands(folder);
  }
} finally {
  if (!values.keep) rmSync(work, { recursive: true, force: true });
}
