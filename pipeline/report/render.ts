/** The report as tables, and a site's figures as a line. */
import { mostFrequentFirst, type SkipReason } from "../policy/reasons.ts";
import { duration, markdownTable, plainTable, size, type Table } from "../text.ts";
import { english, explain, type Say } from "../wording/messages.ts";
import type { Figures, Report, SiteReport } from "./report.ts";

const listReasons = (counts: [SkipReason, number][]): string =>
  counts.map(([reason, count]) => `${count} ${reason}`).join(", ");

function skippedAndFailed({ skipped, failed }: Figures, say: Say): string {
  // A page that failed and has no entry is among the skipped already.
  const others = listReasons(mostFrequentFirst(failed).filter(([reason, count]) => count > (skipped[reason] ?? 0)));
  const parts = [listReasons(mostFrequentFirst(skipped)), others && say("report.failed", { reasons: others })];
  return parts.filter(Boolean).join("; ");
}

function tables({ sites, total, attention }: Report, say: Say): [title: string, table: Table][] {
  const headings = (...keys: string[]): string[] => keys.map((key) => say(`report.${key}`));
  const row = (name: string, figures: Figures, note: string): string[] => [
    name,
    ...[figures.indexed, figures.new, figures.changed, figures.unchanged, figures.erased].map(String),
    size(figures.bytes),
    duration(figures.ms),
    note,
  ];
  const skipped = Object.values(total.skipped).reduce((sum, count) => sum + count, 0);
  const perSite = [
    headings("site", "indexed", "new", "changed", "unchanged", "erased", "bytes", "time", "skipped"),
    ...sites.map((site) => row(site.id, site, site.crawled ? skippedAndFailed(site, say) : say("report.notCrawled"))),
    row(say("report.total"), total, String(skipped)),
  ];
  const concerns = [
    headings("site", "concern", "details"),
    ...attention.map(({ site, concern, message }) => [site, concern, message]),
  ];
  const reasons = [
    headings("pages", "reason", "meaning"),
    ...mostFrequentFirst(total.skipped).map(([reason, count]) => [String(count), reason, explain({ reason }, say)]),
  ];
  const all: [string, Table][] = [
    [say("report.attention"), { rows: concerns, figures: () => false }],
    [say("report.lastCrawl"), { rows: perSite, figures: (column) => column > 0 && column < 8 }],
    [say("report.whySkipped"), { rows: reasons, figures: (column) => column === 0 }],
  ];
  return all.filter(([, { rows }]) => rows.length > 1);
}

export function reportAsText(report: Report, say: Say = english): string {
  return tables(report, say)
    .map(([title, table]) => `${title}\n\n${plainTable(table)}`)
    .join("\n\n");
}

export function reportAsMarkdown(report: Report, say: Say = english): string {
  return tables(report, say)
    .map(([title, table]) => `## ${title}\n\n${markdownTable(table)}`)
    .join("\n\n");
}

/** One line on a site or on the whole crawl. */
export function figuresAsLine(figures: Figures & Partial<Pick<SiteReport, "concerns">>): string {
  const changes = (["new", "changed", "unchanged", "erased"] as const).filter((kind) => figures[kind] > 0);
  const skipped = skippedAndFailed(figures, english);
  return [
    `${figures.indexed} indexed${changes.length > 0 ? ` (${changes.map((kind) => `${figures[kind]} ${kind}`).join(", ")})` : ""}`,
    skipped && `skipped: ${skipped}`,
    ...Object.entries(figures.concerns ?? {}).map(([concern, message]) =>
      message.startsWith(concern) ? message : `${concern}: ${message}`,
    ),
  ]
    .filter(Boolean)
    .join("; ");
}
