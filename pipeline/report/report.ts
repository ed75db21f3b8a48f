/** The last crawl in figures, from the first line of each site's file. */
import { addCount, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import type { Registry } from "../registry/registry.ts";
import { activeSites } from "../registry/removals.ts";
import { openStore } from "../store/store.ts";
import type { Concern, Concerns, Finding, SiteSummary } from "../store/types.ts";
import { english, explain, openMessages, type Say } from "../wording/messages.ts";

const SUMS = ["indexed", "new", "changed", "unchanged", "erased", "requests", "bytes"] as const;

export type Figures = Record<(typeof SUMS)[number] | "ms", number> & { skipped: SkipCounts; failed: SkipCounts };

export type SiteReport = Figures & {
  id: string;
  /** When its last crawl began; missing before the first. */
  crawled?: string;
  concerns: Partial<Record<Concern, string>>;
};

export type Report = {
  sites: SiteReport[];
  /** `ms` is the time of the slowest site, since sites are crawled side by side. */
  total: Figures;
  attention: { site: string; concern: Concern; message: string }[];
};

function noFigures(): Figures {
  const pages = { indexed: 0, new: 0, changed: 0, unchanged: 0, erased: 0 };
  return { ...pages, requests: 0, bytes: 0, ms: 0, skipped: {}, failed: {} };
}

/** `reviewed` is the day on which the operator last looked at the site. */
export function siteReport(id: string, summary: SiteSummary, reviewed?: string, say: Say = english): SiteReport {
  const { state, indexed, skipped } = summary;
  const { started, ...run } = state.run ?? { ...noFigures(), started: undefined, concerns: {} };
  const found: Concerns = { ...run.concerns };
  if (state.replaced && state.replaced > (reviewed ?? "")) found.replaced = [{ code: "replaced", day: state.replaced }];
  if (reviewed || found.replaced) delete found["one-page"];

  const address = state.movedTo ?? say("report.removedAddress");
  const inWords = ({ code, reason, ...values }: Finding): string =>
    say(`report.findings.${code}`, { ...values, address, reason: reason && explain({ reason, ...values }, say) });
  const concerns = Object.entries(found).map(([concern, findings]) => [concern, findings.map(inWords).join("; ")]);
  return { id, crawled: started, ...run, indexed, skipped, concerns: Object.fromEntries(concerns) };
}

function totalOf(sites: SiteReport[]): Figures {
  const total = noFigures();
  for (const site of sites) {
    for (const figure of SUMS) total[figure] += site[figure];
    total.ms = Math.max(total.ms, site.ms);
    for (const kind of ["skipped", "failed"] as const) {
      for (const [reason, count] of Object.entries(site[kind])) addCount(total[kind], reason as SkipReason, count);
    }
  }
  return total;
}

export function reportOf(sites: SiteReport[]): Report {
  const attention = sites.flatMap(({ id, concerns }) =>
    Object.entries(concerns).map(([concern, message]) => ({ site: id, concern: concern as Concern, message })),
  );
  return { sites, total: totalOf(sites), attention };
}

export function buildReport(registry: Registry, say: Say = openMessages("en", registry.dataDir)): Report {
  const store = openStore(registry.dataDir);
  return reportOf(activeSites(registry).map(({ id, reviewed }) => siteReport(id, store.summary(id), reviewed, say)));
}
