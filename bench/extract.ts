/** Quality and cost of extraction beside Readability on linkedom. */
import { parseArgs } from "node:util";
import { readDataset } from "./extract/dataset.ts";
import { findling, readability } from "./extract/extractors.ts";
import { growingPages, SIZES } from "./extract/growth.ts";
import { score } from "./extract/score.ts";

/** CPU time of all threads, so garbage collection and compilation count. */
function timed<T>(work: () => T): { result: T; ms: number } {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return { result, ms: (user + system) / 1000 };
}

function compare(path: string): void {
  const pages = readDataset(path);
  const quality: Record<string, unknown> = {};
  const [ours = 0, theirs = 0] = Object.entries({ Findling: findling, Readability: readability }).map(
    ([name, extract]) => {
      const { result: outcomes, ms } = timed(() => pages.map((page) => ({ page, extracted: extract(page) })));
      quality[`${name}, tuning pages`] = score(outcomes.filter(({ page }) => !page.heldOut));
      quality[`${name}, held-out pages`] = score(outcomes.filter(({ page }) => page.heldOut));
      quality[`${name}, all pages`] = score(outcomes);
      return ms / pages.length;
    },
  );
  console.table(quality);
  console.log(
    `CPU per page, one pass from a cold start: Findling ${ours.toFixed(2)} ms, Readability ${theirs.toFixed(2)} ms`,
  );
  console.log(`Ratio: ${(ours / theirs).toFixed(3)}`);
}

function measureGrowth(): void {
  const rows: Record<string, unknown> = {};
  for (const { shape, versions } of growingPages()) {
    const times = versions.map((bytes) => timed(() => findling({ bytes, url: "https://garden.example/beds" })).ms);
    rows[shape] = Object.fromEntries(
      SIZES.map((size, index) => [`ms for ${size / 1024} KiB`, Math.round(times[index] ?? 0)]),
    );
  }
  console.table(rows);
  console.log(`Peak memory of the process: ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB`);
}

const { values, positionals } = parseArgs({ options: { growth: { type: "boolean" } }, allowPositionals: true });
const [path] = positionals;
if (path) compare(path);
if (values.growth) measureGrowth();
if (!path && !values.growth) {
  console.error(
    "Usage: npm run bench:extract -- [FOLDER|ARCHIVE] [--growth]\nThe data is described in docs/extraction.md.",
  );
  process.exitCode = 2;
}
