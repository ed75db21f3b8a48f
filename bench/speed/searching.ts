import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { launchBrowser } from "../../test/support/browser.ts";
import { serveSlowly, TRUST_SLOW_LINE } from "./slow-line.ts";
import { quantile, row } from "./table.ts";

/** Written once, before any was measured. Stock Pagefind gets a filter's words alone. */
export const QUERIES = {
  "rare words": ["semaphore", "deadlock", "checksum", "hexadecimal", "watchdog"],
  "common words": ["value", "function type", "data", "return error", "file name"],
  questions: [
    "how do I convert a string to a number",
    "what happens when the buffer is full",
    "which method returns the length of an array",
    "how can a thread wait for another thread",
    "why does the connection time out",
  ],
  typos: ["iterater", "conection", "algoritm", "enviroment variable", "paramter"],
  filters: [
    "memory lang:en",
    "table -column",
    "index tag:rust-doc",
    "stream -site:h1.example",
    "image tag:openjdk-17-doc",
  ],
};

const STOCK_PAGE = `<!doctype html><html lang="en"><title>Search</title><link rel="icon" href="data:,"><ol id="results"></ol><p id="status"></p>
<script type="module">
import * as pagefind from "/pagefind/pagefind.js";
const { results } = await pagefind.search(new URLSearchParams(location.search).get("q"));
const shown = await Promise.all(results.slice(0, 10).map((result) => result.data()));
document.getElementById("results").innerHTML = shown.map((page) => "<li><a data-result>" + page.meta.title + "</a>" + page.excerpt).join("");
document.getElementById("status").textContent = results.length + " results";
</script></html>`;

type Probe = { answered: number[]; longTasks: number[] };
declare const probe: Probe;

/** Runs in the page: notes when each answer's count appears, which is when its results do. */
function watch(): void {
  const own: Probe = { answered: [], longTasks: [] };
  Object.assign(globalThis, { probe: own });
  new MutationObserver((changes) => {
    const status = document.getElementById("status");
    if (changes.some(({ target }) => target === status) && /results?\b/i.test(status?.textContent ?? ""))
      own.answered.push(performance.now());
  }).observe(document, { childList: true, subtree: true });
  new PerformanceObserver((list) => own.longTasks.push(...list.getEntries().map(({ duration }) => duration))).observe({
    type: "longtask",
  });
}

/** A visitor who has never been here. */
async function visit<T>(browser: Browser, address: string, use: (page: Page) => Promise<T>): Promise<T> {
  await using context = await browser.newContext({ viewport: { width: 390, height: 800 } });
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  await page.addInitScript(watch);
  await page.goto(address, { waitUntil: "commit" });
  return await use(page);
}

async function answerTime(page: Page, number: number): Promise<number> {
  const time = await page.waitForFunction((index) => probe.answered[index], number, { polling: 50 });
  return Number(await time.jsonValue());
}

export async function coldTimes(browser: Browser, origin: string, queries: string[]): Promise<number[]> {
  const times: number[] = [];
  for (const query of queries)
    times.push(await visit(browser, `${origin}/?q=${encodeURIComponent(query)}`, (page) => answerTime(page, 0)));
  return times;
}

/** Each query is typed once so that its data is at hand, and timed the second time. */
async function nextQueryTimes(page: Page, queries: string[]): Promise<{ times: number[]; longTasks: number[] }> {
  await page.waitForLoadState();
  const times: number[] = [];
  for (const [number, query] of [...queries, ...queries].entries()) {
    const typed = await page.evaluate((text) => {
      const field = document.getElementById("q") as HTMLInputElement;
      const now = performance.now();
      field.value = text;
      field.dispatchEvent(new Event("input"));
      return now;
    }, query);
    times.push((await answerTime(page, number)) - typed);
  }
  return { times: times.slice(queries.length), longTasks: await page.evaluate(() => probe.longTasks) };
}

async function loadTime(page: Page): Promise<number> {
  await page.waitForLoadState();
  return page.evaluate(() => performance.getEntriesByType("navigation")[0]?.duration ?? Number.NaN);
}

export async function benchSearch(
  folder: string,
  { hasTargets, isLargest }: { hasTargets: boolean; isLargest: boolean },
): Promise<void> {
  await using browser = await launchBrowser([TRUST_SLOW_LINE]);
  using ours = await serveSlowly(join(folder, "dist"));
  using stock = await serveSlowly(join(folder, "stock-site"));
  const hasStock = existsSync(join(folder, "stock-site/pagefind/pagefind-entry.json"));
  if (hasStock) writeFileSync(join(folder, "stock-site/index.html"), STOCK_PAGE);
  const against = (times: number[]): { name: string; value: number } | undefined =>
    hasStock ? { name: "stock Pagefind", value: quantile(times, 0.5) } : undefined;

  const all: Record<"ours" | "stock", number[]> = { ours: [], stock: [] };
  for (const [kind, queries] of Object.entries(QUERIES)) {
    const own = await coldTimes(browser, ours.origin, queries);
    const theirs = hasStock
      ? await coldTimes(
          browser,
          stock.origin,
          queries.map((query) => query.replace(/ (-\S+|\w+:\S+)/g, "")),
        )
      : [];
    all.ours.push(...own);
    all.stock.push(...theirs);
    row({ measure: `Cold search, ${kind}`, unit: "ms", ours: quantile(own, 0.5), peer: against(theirs) });
  }
  const median = quantile(all.ours, 0.5);
  row({
    measure: "Cold search, median",
    unit: "ms",
    ours: median,
    peer: against(all.stock),
    target: hasTargets && hasStock ? 0.5 : undefined,
  });
  row({
    measure: "Cold search, slowest",
    unit: "ms",
    ours: Math.max(...all.ours),
    target: isLargest ? 3000 : undefined,
  });

  const { times, longTasks } = await visit(browser, ours.origin, (page) =>
    nextQueryTimes(page, Object.values(QUERIES).flat()),
  );
  row({ measure: "Next query, 95th percentile", unit: "ms", ours: quantile(times, 0.95), target: 100 });
  row({ measure: "Main-thread tasks over 50 ms", unit: "", ours: longTasks.length, target: 0 });

  const sitePage =
    /href="(\/sites\/[^"]+)"/.exec(readFileSync(join(folder, "dist/directory/index.html"), "utf8"))?.[1] ?? "";
  for (const [name, path] of Object.entries({
    "Start page": "/",
    Directory: "/directory/",
    "A site's page": sitePage,
  })) {
    row({ measure: `${name}, cold load`, unit: "ms", ours: await visit(browser, ours.origin + path, loadTime) });
  }
}
