/** Makes a site's stored records ready for its crawl. */
import { privilegesOf } from "../registry/privileges.ts";
import { countRefused, type Rules, registryRestrictions } from "../store/erase.ts";
import { restrictVisits } from "../store/restrict.ts";
import type { SiteState, Visit } from "../store/types.ts";
import { summariesFor } from "../summaries/summaries.ts";
import type { SiteRun } from "./context.ts";
import { hasWaited, needsRebuild } from "./due.ts";
import { createFrontier } from "./frontier.ts";

type Preparation = Pick<SiteRun, "run" | "site" | "meter" | "gate" | "records" | "health">;

/** Applies the registry and robots.txt to the records, and writes them, so that what is forbidden goes at once. */
export function applyRules(
  { run, site, gate, records, summaries }: Preparation & Pick<SiteRun, "summaries">,
  state: SiteState,
): Rules {
  const { rules, sites } = run.current();
  const listed = sites.get(site.id) ?? site;
  gate.update(listed, rules.scope);
  const { fingerprint, ...restrictions } = registryRestrictions(listed, state, rules);
  const { visits, refused, changed } = restrictVisits(records.all(), { ...restrictions, rule: gate.keep });
  const reserved = visits.filter(({ url, entry }) => entry?.summary && !summaries?.permits(url, entry));
  for (const visit of reserved) visit.entry &&= { ...visit.entry, summary: undefined };
  state.unrecorded = countRefused(state.unrecorded, refused);
  state.appliedRules = fingerprint;
  const journal = changed || reserved.length > 0 ? undefined : run.store.resume(site.id);
  journal?.({ state });
  records.reset(journal ? undefined : visits, journal ?? run.store.write(site.id, { state, visits }));
  return rules;
}

export async function prepare(preparation: Preparation, state: SiteState): Promise<SiteRun> {
  const { run, site, meter, gate, records } = preparation;
  await gate.prepare(records.all());
  gate.settleAt(new URL(records.at(site.url)?.twinOf ?? records.at(site.url)?.url ?? site.url));
  const privileges = privilegesOf(site, run.config, state.verification, run.started);
  const summaries =
    privileges.summaries && run.summariser
      ? await summariesFor(site.url, run.summariser, run.client, meter, gate.reservesAi)
      : undefined;
  const rules = applyRules({ ...preparation, summaries }, state);

  const rebuild = (visit: Visit): boolean => needsRebuild(visit, { gate, records, privileges });
  const isDue = (visit: Visit, listedTime: number): boolean =>
    hasWaited(visit, listedTime, run.started, state.dueBefore) ||
    rebuild(visit) ||
    (visit.entry !== undefined && summaries?.isWanted(visit.url, visit.entry) === true);
  const frontier = createFrontier({
    site,
    records,
    now: run.started,
    completed: state.completed,
    pendingNews: state.pendingNews,
    isDue,
    needsRebuild: rebuild,
  });
  return { ...preparation, rules, privileges, summaries, frontier, needsRebuild: rebuild, openings: new Map() };
}
