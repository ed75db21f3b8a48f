import { SKIP_REASONS, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import { duration, markdownTable, plainTable, size, type Table } from "../text.ts";
import type { Figures, Report, SiteReport } from "./report.ts";

function byCount(counts: SkipCounts): [SkipReason, number][] {
  return (Object.entries(counts) as [SkipReason, number][]).sort(([, a], [, b]) => b - a);
}

function listReasons(counts: SkipCounts): string {
  return byCount(counts)
    .map(([reason, count]) => `${count} ${reason}`)
    .join(", ");
}

function skippedAndFailed({ skipped, failed }: Figures): string {
  // A page that failed and has no entry is among the skipped already.
  const others = Object.fromEntries(byCount(failed).filter(([reason, count]) => count > (skipped[reason] ?? 0)));
  return [listReasons(skipped), listReasons(others) && `failed: ${listReasons(others)}`].filter(Boolean).join("; ");
}

function tables({ sites, total, attention }: Report): [title: string, table: Table][] {
  const row = (name: string, figures: Figures, note: string): string[] => [
    name,
    ...[figures.indexed, figures.new, figures.changed, figures.unchanged, figures.erased].map(String),
    size(figures.bytes),
    duration(figures.ms),
    note,
  ];
  const perSite = [
    ["Site", "Indexed", "New", "Changed", "Unchanged", "Erased", "Bytes", "Time", "Skipped"],
    ...sites.map((site) => row(site.id, site, site.crawled ? skippedAndFailed(site) : "not crawled yet")),
    row("Total", total, String(byCount(total.skipped).reduce((sum, [, count]) => sum + count, 0))),
  ];
  const concerns = [
    ["Site", "Concern", "Details"],
    ...attention.map(({ site, concern, message }) => [site, concern, message]),
  ];
  const reasons = [
    ["Pages", "Reason", "Meaning"],
    ...byCount(total.skipped).map(([reason, count]) => [String(count), reason, SKIP_REASONS[reason]]),
  ];
  const all: [string, Table][] = [
    ["Needs the operator", { rows: concerns, figures: () => false }],
    ["The last crawl", { rows: perSite, figures: (column) => column > 0 && column < 8 }],
    ["Why pages were skipped", { rows: reasons, figures: (column) => column === 0 }],
  ];
  return all.filter(([, { rows }]) => rows.length > 1);
}

export function reportAsText(report: Report): string {
  return tables(report)
    .map(([title, table]) => `${title}\n\n${plainTable(table)}`)
    .join("\n\n");
}

export function reportAsMarkdown(report: Report): string {
  return tables(report)
    .map(([title, table]) => `## ${title}\n\n${markdownTable(table)}`)
    .join("\n\n");
}

/** One line on a site or on the whole crawl. */
export function figuresAsLine(figures: Figures & Partial<Pick<SiteReport, "concerns">>): string {
  const changes = (["new", "changed", "unchanged", "erased"] as const).filter((kind) => figures[kind] > 0);
  const skipped = skippedAndFailed(figures);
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
