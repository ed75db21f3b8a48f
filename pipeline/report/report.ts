/** The last crawl in figures, from the first line of each site's file. */
import { addCount, type SkipCounts, type SkipReason } from "../policy/reasons.ts";
import { activeSites } from "../registry/active-sites.ts";
import type { Registry } from "../registry/registry.ts";
import { openStore } from "../store/store.ts";
import type { Concern, SiteSummary } from "../store/types.ts";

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

/** `reviewed` is the day on which the operator last looked at the site. */
export function siteReport(id: string, { state, indexed, skipped }: SiteSummary, reviewed?: string): SiteReport {
  const none = { new: 0, changed: 0, unchanged: 0, erased: 0, requests: 0, bytes: 0, ms: 0, failed: {}, concerns: {} };
  const { started, ...run } = state.run ?? { ...none, started: undefined };
  const concerns: SiteReport["concerns"] = { ...run.concerns };
  // The address is stored apart from the sentence, so that a removal can erase it.
  if (concerns.moved)
    concerns.moved = concerns.moved.replace("moved", `moved to ${state.movedTo ?? "an address that is removed"}`);
  // Version 0.1 kept the day only as that of the crawl which reported it.
  const replaced = state.replaced ?? (concerns.replaced && started?.slice(0, 10));
  delete concerns.replaced;
  if (replaced && replaced > (reviewed ?? "")) {
    concerns.replaced = `nearly all of its content was replaced on ${replaced}; check who runs it now, then remove the site or add "reviewed: ${replaced}" to its file`;
  }
  if (reviewed || concerns.replaced) delete concerns["one-page"];
  return { id, crawled: started, indexed, ...run, concerns, skipped };
}

function totalOf(sites: SiteReport[]): Figures {
  const total: Figures = {
    indexed: 0,
    new: 0,
    changed: 0,
    unchanged: 0,
    erased: 0,
    requests: 0,
    bytes: 0,
    ms: 0,
    skipped: {},
    failed: {},
  };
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

export function buildReport(registry: Registry): Report {
  const store = openStore(registry.dataDir);
  return reportOf(activeSites(registry).map((site) => siteReport(site.id, store.summary(site.id), site.reviewed)));
}
