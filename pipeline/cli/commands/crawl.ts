import { type Command, InvalidArgumentError, Option } from "commander";
import { type CrawlObserver, type CrawlOptions, type CrawlResult, crawl } from "../../crawl/crawl.ts";
import type { Shard } from "../../crawl/shards.ts";
import { UserError } from "../../errors.ts";
import { MINUTE, SECOND } from "../../policy/limits.ts";
import { failOnProblems, loadUsableRegistry, type Registry } from "../../registry/registry.ts";
import { figuresAsLine } from "../../report/render.ts";
import { reportOf, type SiteReport, siteReport } from "../../report/report.ts";
import { counted, duration, size } from "../../text.ts";
import { type ConnectOption, connectOption, networkFor } from "../fetching.ts";
import { type DataOption, parseDuration, siteOption } from "../options.ts";
import { print, say } from "../output.ts";

export type CrawlFlags = DataOption &
  ConnectOption & { all?: boolean; news?: boolean; site?: string[]; shard?: Shard; budget?: number };

const MAX_SHARDS = 256;

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count || count > MAX_SHARDS) {
    throw new InvalidArgumentError(`Expected I/N, such as 1/4, with I from 1 to N and N at most ${MAX_SHARDS}.`);
  }
  return { index, count };
}

export function withCrawlFlags(command: Command): Command {
  return command
    .option("--all", "treat every page as due")
    .addOption(
      new Option("--news", "only robots.txt, sitemaps, feeds and the pages that these announce").conflicts("all"),
    )
    .addOption(siteOption)
    .option("--shard <i/n>", "only the i-th of n shares of the list, counted from 1", parseShard)
    .option("--budget <time>", "end cleanly after this time, such as 5h or 20m", parseDuration)
    .addOption(connectOption);
}

/** The first Ctrl-C ends the crawl cleanly; a second one ends the process. */
function onInterrupt(): { signal: AbortSignal } & Disposable {
  const controller = new AbortController();
  const forget = (): void => void process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  function interrupt(): void {
    controller.abort();
    // npm hands on the Ctrl-C that the terminal has sent here too, and that is not yet a second one.
    setTimeout(forget, 1000).unref();
  }
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  return { signal: controller.signal, [Symbol.dispose]: forget };
}

async function crawlInView(options: CrawlOptions, reports: SiteReport[]): Promise<CrawlResult> {
  using interrupt = onInterrupt();
  using observer = showProgress(reports);
  return await crawl({ ...options, observer, signal: interrupt.signal });
}

/** A broken site file, or stored data that cannot be written, costs only its site. `failOnSkippedSites` reports both. */
export async function runCrawl(flags: CrawlFlags): Promise<CrawlResult & { registry: Registry }> {
  const registry = loadUsableRegistry(flags.data);
  const network = networkFor(registry, flags);
  if (registry.sites.length === 0) say('No site is listed. "findling add" lists one.');
  const started = performance.now();
  const reports: SiteReport[] = [];
  const options = { ...flags, siteIds: flags.site, budgetMs: flags.budget, registry, network };
  const result = await crawlInView(options, reports);
  const { total, sites } = reportOf(reports);
  const effort = `${counted(total.requests, "request")}, ${size(total.bytes)}, ${duration(performance.now() - started)}`;
  print(`${counted(sites.length, "site")}: ${figuresAsLine({ ...total, skipped: {}, failed: {} })}; ${effort}`);
  if (result.ended === "budget") say("The budget is spent. The next crawl goes on from here.");
  if (result.ended === "interrupted")
    throw new UserError("Interrupted. Everything read so far is stored, and the next crawl goes on from here.");
  return { ...result, registry };
}

export function failOnSkippedSites({ unwritten, registry }: Awaited<ReturnType<typeof runCrawl>>): void {
  if (unwritten.length > 0) {
    throw new UserError(`The crawl of ${unwritten.join(", ")} could not be stored. That of all other sites was.`);
  }
  failOnProblems(registry);
}

export default function define(command: Command): void {
  withCrawlFlags(command)
    .description("fetch the pages that are due")
    .action(async (flags: CrawlFlags) => failOnSkippedSites(await runCrawl(flags)));
}

/** A crawl's progress: a line per finished site, and on a terminal a status line that keeps itself up to date. It fills `reports`. */
function showProgress(reports: SiteReport[]): CrawlObserver & Disposable {
  const terminal = process.stderr.isTTY ? process.stderr : undefined;
  const timeLeft = new Map<string, number>();
  let [sites, finished, pages] = [0, 0, 0];

  function status(): string {
    const longest = timeLeft.values().reduce((a, b) => Math.max(a, b), 0);
    return `${finished} of ${counted(sites, "site")} done, ${counted(pages, "page")} asked for${longest > 0 ? `, at least ${duration(longest)} left` : ""}`;
  }
  const clear = (): unknown => terminal?.write("\r\x1b[K");
  const draw = (): unknown =>
    terminal ? terminal.write(`\r${status().slice(0, terminal.columns - 1 || undefined)}\x1b[K`) : say(status());
  const line = (text: string): void => {
    clear();
    say(text);
  };
  const timer = setInterval(draw, terminal ? SECOND / 4 : MINUTE);

  return {
    warn: line,
    start(all) {
      sites = all.length;
      line(`Crawling ${counted(sites, "site")}.`);
    },
    page({ id }, remaining, gapMs) {
      pages++;
      timeLeft.set(id, remaining * gapMs);
    },
    done(site, summary) {
      finished++;
      timeLeft.delete(site.id);
      if (!summary) return;
      const report = siteReport(site.id, summary, site.reviewed);
      reports.push(report);
      line(`${site.id}: ${figuresAsLine(report)}`);
    },
    [Symbol.dispose]() {
      clearInterval(timer);
      clear();
    },
  };
}
