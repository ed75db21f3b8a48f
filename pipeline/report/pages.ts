/** A site's entries as visitors see them, and the sites that most need a look, as text. */
import type { PublishedSite } from "../catalog/types.ts";
import { type JudgedPage, type JudgedSite, WEAKNESSES } from "../catalog/weak-entries.ts";
import { counted, plainTable } from "../text.ts";

export type SiteNeed = { id: string; need: number; findings: string };

const SITES_NAMED = 10;

function entryAsText({ url, title, excerpt, date, type, weak }: JudgedPage): string {
  const heading = [title, date && `(${date})`, type && `(${type})`, ...weak.map((weakness) => `[${weakness}]`)];
  return `  ${[heading.filter(Boolean).join(" "), url, excerpt].filter(Boolean).join("\n    ")}`;
}

export function needOf({ id }: PublishedSite, { pages, addresses, hasFewEntries, need }: JudgedSite): SiteNeed {
  const counts = WEAKNESSES.map((weakness) => [pages.filter(({ weak }) => weak.includes(weakness)).length, weakness]);
  const entries = counted(pages.length, "entry", "entries");
  const findings = [
    hasFewEntries ? `only ${entries} from ${counted(addresses, "address", "addresses")}` : entries,
    ...counts.filter(([count]) => count !== 0).map((count) => count.join(" ")),
  ];
  return { id, need, findings: findings.join(", ") };
}

export function siteAsText(site: PublishedSite, judged: JudgedSite): string {
  const heading = `${site.name} (${site.id}): ${needOf(site, judged).findings}`;
  const about = [heading, site.description].filter(Boolean);
  return [...about, "", ...judged.pages.map(entryAsText), ""].join("\n");
}

export function needsAsText(sites: SiteNeed[]): string {
  const worst = sites
    .filter(({ need }) => need > 0)
    .sort((a, b) => b.need - a.need)
    .slice(0, SITES_NAMED);
  if (worst.length === 0) return "No site needs a look.";
  const rows = worst.map(({ id, need, findings }) => [id, `${Math.ceil(100 * need)}%`, findings]);
  const headings = ["Site", "Weak or missing", "Findings"];
  const table = plainTable({ rows: [headings, ...rows], figures: (column) => column === 1 });
  return `Sites that most need a look\n\n${table}`;
}
