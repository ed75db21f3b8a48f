/** A crawl's progress: a line per finished site, and on a terminal a status line that keeps itself up to date. */
import type { CrawlObserver } from "../crawl/crawl.ts";
import { MINUTE, SECOND } from "../policy/limits.ts";
import { figuresAsLine } from "../report/render.ts";
import { type SiteReport, siteReport } from "../report/report.ts";
import { counted, duration } from "../text.ts";
import { say } from "./output.ts";

export type Progress = CrawlObserver & Disposable & { reports: SiteReport[] };

export function showProgress(): Progress {
  const terminal = process.stderr.isTTY ? process.stderr : undefined;
  const timeLeft = new Map<string, number>();
  const reports: SiteReport[] = [];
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
    reports,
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
