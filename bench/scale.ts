/** Builds and searches very large indexes, from real pages that are stored without a crawl. See docs/benchmarks.md. */
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { measure } from "../pipeline/publish/hosting.ts";
import { launchBrowser } from "../test/support/browser.ts";
import { drawQueries, inexactQueries } from "./scale/exactness.ts";
import { type RealPage, realPages } from "./scale/real-pages.ts";
import { PAGES_PER_SITE, writeStoredData } from "./scale/stored-data.ts";
import { tagOf } from "./speed/corpus.ts";
import { findling } from "./speed/process.ts";
import { coldTimes, QUERIES } from "./speed/searching.ts";
import { serveSlowly, TRUST_SLOW_LINE } from "./speed/slow-line.ts";
import { describeMachine, heading, quantile, row, type Unit } from "./speed/table.ts";

const { values, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: "string", default: "100000,1000000" },
    steps: { type: "string", default: "build,search,exactness" },
    random: { type: "boolean" },
    against: { type: "string" },
    keep: { type: "string" },
  },
});
if (folders.length === 0) {
  console.error(`Usage: npm run bench:scale -- [OPTIONS] FOLDER_OF_HTML_PAGES…
  --sizes N,…     pages; by default 100000,1000000
  --steps NAME,…  of build, search, exactness; the last two need a build
  --random        fill each site with random pages, and not with neighbouring ones
  --against DIR   another checkout of Findling, to measure in the same run
  --keep DIR      keep data and sites there, so that a later run can repeat single steps`);
  process.exit(2);
}

const DRAWN_QUERIES = 300;

type Figures = [measure: string, unit: Unit, value: number][];

async function benchBuild(outDir: string, program?: string): Promise<Figures> {
  rmSync(outDir, { recursive: true, force: true });
  const cost = await findling(["build", "--out", outDir], join(outDir, ".."), program);
  const { bytes, files } = measure([outDir]);
  return [
    ["Build, time", "s", cost.seconds],
    ["Build, CPU", "s", cost.cpuSeconds],
    ["Build, peak memory", "MB", cost.peakBytes / 1e6],
    ["Build, output", "MB", bytes / 1e6],
    ["Build, files", "", files],
  ];
}

async function benchSearch(outDir: string): Promise<Figures> {
  await using browser = await launchBrowser([TRUST_SLOW_LINE]);
  using site = await serveSlowly(outDir);
  const times = new Map<string, number[]>();
  for (const [kind, queries] of Object.entries(QUERIES))
    times.set(kind, await coldTimes(browser, site.origin, queries));
  const all = [...times.values()].flat();
  return [
    ...[...times].map(([kind, own]): Figures[number] => [`Cold search, ${kind}`, "ms", quantile(own, 0.5)]),
    ["Cold search, median", "ms", quantile(all, 0.5)],
    ["Cold search, slowest", "ms", quantile(all, 1)],
  ];
}

async function compare(folder: string, bench: (outDir: string, program?: string) => Promise<Figures>): Promise<void> {
  const ours = await bench(join(folder, "dist"));
  const name = values.against;
  const theirs = name ? await bench(join(folder, "other-dist"), resolve(name, "bin/findling.js")) : [];
  for (const [at, [measure, unit, value]] of ours.entries()) {
    const other = theirs[at]?.[2];
    row({ measure, unit, ours: value, peer: name && other ? { name: tagOf(name), value: other } : undefined });
  }
}

async function benchExactness(outDir: string, real: RealPage[]): Promise<void> {
  const queries = [...Object.values(QUERIES).flat(), ...drawQueries(real, DRAWN_QUERIES)];
  const inexact = await inexactQueries(outDir, queries);
  row({ measure: `Of ${queries.length} queries, unlike an exhaustive search`, unit: "", ours: inexact.length });
  for (const query of inexact) console.error(`Unlike an exhaustive search: ${query}`);
}

const work = values.keep ? resolve(values.keep) : mkdtempSync(join(tmpdir(), "findling-bench-"));
const steps = values.steps.split(",");
const fill = values.random ? "random" : "neighbours";
console.log(describeMachine());

try {
  mkdirSync(work, { recursive: true });
  const real = realPages(folders, join(work, "real-pages.json"));
  for (const pages of values.sizes.split(",").map(Number)) {
    const folder = join(work, `${pages}-${fill}`);
    if (!existsSync(folder)) writeStoredData({ real, pages, fill, tags: folders.map(tagOf) }, join(folder, "data"));
    const [size, distinct] = [pages, real.length].map((count) => count.toLocaleString("en"));
    heading(`${size} pages on sites of ${PAGES_PER_SITE}, from ${distinct} real pages (${fill})`);
    if (steps.includes("build")) await compare(folder, benchBuild);
    if (steps.includes("search")) await compare(folder, benchSearch);
    if (steps.includes("exactness")) await benchExactness(join(folder, "dist"), real);
  }
} finally {
  if (!values.keep) rmSync(work, { recursive: true, force: true });
}
