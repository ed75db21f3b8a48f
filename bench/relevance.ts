/**
 * Measures MRR@10, beside stock Pagefind: for the questions of XQuAD (Artetxe, Ruder and Yogatama; CC BY-SA 4.0) with
 * their paragraphs hidden among real sites, and for short queries drawn from the pages of those sites.
 */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Engine, findling, stockPagefind } from "./relevance/engines.ts";
import { readFolder, readQuestions, type Task } from "./relevance/pages.ts";
import { shortQueries } from "./relevance/short-queries.ts";

const [file, ...folders] = process.argv.slice(2);
if (!file) {
  console.error("Usage: npm run bench:relevance -- QUESTIONS.json [FOLDER_OF_HTML_PAGES…]");
  process.exit(2);
}

async function meanReciprocalRank(engine: Engine, tasks: Task[]): Promise<string> {
  let sum = 0;
  for (const task of tasks) {
    const position = (await engine(task)).indexOf(task.url);
    if (position >= 0) sum += 1 / (position + 1);
  }
  return (sum / tasks.length).toFixed(3);
}

const questions = readQuestions(file);
const documentation = folders.map(readFolder);
const sites = [...questions.sites, ...documentation];
const tasks = [...questions.tasks, ...documentation.flatMap(shortQueries)];
console.error(`${sites.flatMap(({ pages }) => pages).length} pages on ${sites.length} sites`);

const scratch = mkdtempSync(join(tmpdir(), "findling-relevance-"));
try {
  const ours = await findling(sites, join(scratch, "findling"));
  const stock = await stockPagefind(sites, join(scratch, "stock"));
  console.log("| MRR@10 | Queries | Findling | Stock Pagefind |\n|---|---|---|---|");
  for (const [group, ofGroup] of Map.groupBy(tasks, (task) => task.group)) {
    const scores = [await meanReciprocalRank(ours, ofGroup), await meanReciprocalRank(stock, ofGroup)];
    console.log(`| ${[group, ofGroup.length, ...scores].join(" | ")} |`);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
