/**
 * Measures MRR@10, beside stock Pagefind: for the questions of XQuAD (Artetxe, Ruder and Yogatama; CC BY-SA 4.0) with
 * their paragraphs hidden among real sites, for short queries drawn from the pages of those sites, and for the entries
 * of manuals' own indexes. It also counts the compounds that their parts find, alone and among those sites.
 * With --queries, it scores any built site instead.
 */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { UserError } from "../pipeline/errors.ts";
import { markdownTable } from "../pipeline/text.ts";
import { compoundSite, measureCompounds } from "./relevance/compounds.ts";
import { type Engine, findling, openFindling, stockPagefind } from "./relevance/engines.ts";
import { readManuals } from "./relevance/keywords.ts";
import { scoreOwnQueries } from "./relevance/own-queries.ts";
import { type BenchQuery, type BenchSite, readFolder, readQuestions } from "./relevance/pages.ts";
import { shortQueries } from "./relevance/short-queries.ts";

const USAGE = `Usage: npm run bench:relevance -- --queries QUERIES.json [--out BUILT_SITE]
       npm run bench:relevance -- [QUESTIONS.json [FOLDER_OF_HTML_PAGES…]] [--keywords KEYWORDS.json --packages FOLDER] [--findling-only]`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    queries: { type: "string" },
    out: { type: "string", default: "dist" },
    keywords: { type: "string" },
    packages: { type: "string" },
    "findling-only": { type: "boolean" },
  },
});
const [questionFile, ...folders] = positionals;
if (Boolean(values.keywords) !== Boolean(values.packages) || (values.queries && (questionFile || values.keywords))) {
  console.error(USAGE);
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "findling-relevance-"));
const newFolder = (): string => mkdtempSync(join(scratch, "index-"));
const print = (rows: string[][]): void => console.log(`${markdownTable({ rows, figures: (column) => column > 0 })}\n`);

async function meanReciprocalRank(engine: Engine, tasks: BenchQuery[]): Promise<string> {
  let sum = 0;
  for (const task of tasks) {
    const position = (await engine(task)).findIndex((url) => task.urls.includes(url));
    if (position >= 0) sum += 1 / (position + 1);
  }
  return (sum / tasks.length).toFixed(3);
}

async function measure(sites: BenchSite[], tasks: BenchQuery[]): Promise<void> {
  console.error(`${sites.flatMap(({ pages }) => pages).length} pages on ${sites.length} sites`);
  const engines = new Map([["Findling", await findling(sites, newFolder())]]);
  if (!values["findling-only"]) engines.set("Stock Pagefind", await stockPagefind(sites, newFolder()));
  const rows = [["MRR at 10", "Queries", ...engines.keys()]];
  for (const [group, ofGroup] of Map.groupBy(tasks, (task) => task.group)) {
    const scores: string[] = [];
    for (const engine of engines.values()) scores.push(await meanReciprocalRank(engine, ofGroup));
    rows.push([group, `${ofGroup.length}`, ...scores]);
  }
  print(rows);
}

async function measureTestSets(): Promise<void> {
  const documentation = folders.map(readFolder);
  if (questionFile) {
    const { sites, tasks } = readQuestions(questionFile);
    await measure([...sites, ...documentation], [...tasks, ...documentation.flatMap(shortQueries)]);
  }
  if (values.keywords && values.packages) {
    for (const { site, tasks } of readManuals(values.keywords, values.packages)) await measure([site], tasks);
  }
  for (const others of documentation.length > 0 ? [[], documentation] : [[]]) {
    const search = await openFindling([compoundSite(), ...others], newFolder());
    print([
      [`Compounds, ${others.length > 0 ? "among the sites" : "alone"}`, "Found"],
      ...(await measureCompounds(search)),
    ]);
  }
}

try {
  if (values.queries) print(await scoreOwnQueries(values.out, values.queries));
  else await measureTestSets();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
