/** Holds a site's records to the registry and to robots.txt while it is crawled. The registry may change meanwhile. */
import type { Site } from "../registry/registry.ts";
import { recordFilter, restrictSite } from "../removal/restrict.ts";
import type { Journal } from "../store/store.ts";
import type { Entry, SiteRecord, StoredSite } from "../store/types.ts";
import type { Run } from "./context.ts";
import type { Gate } from "./gate.ts";
import type { Records } from "./records.ts";

export type SiteRules = {
  /** Erases and writes at once what the rules forbid, unless they are the ones that were applied last. */
  enforce: () => void;
  /** A new record as it may be stored, or undefined where its address may not be. `content` is what was read. */
  screen: (record: SiteRecord, content?: Entry) => SiteRecord | undefined;
};

export type SiteRulesOptions = {
  site: Site;
  current: Run["current"];
  gate: Gate;
  records: Records;
  /** Stores the site, and returns where to note later changes. */
  write: (site: StoredSite, hasChanged: boolean) => Journal;
};

export function enforceRules({ site, current, gate, records, write }: SiteRulesOptions): SiteRules {
  function apply(): { snapshot: ReturnType<Run["current"]>; screen: SiteRules["screen"] } {
    const snapshot = current();
    const { rules, sites } = snapshot;
    const listed = sites.get(site.id) ?? site;
    const pending = records.provisional();
    gate.update(rules.of(listed));
    const kept = restrictSite(listed, records.stored(), rules, { robots: gate.judgeStored });
    records.reset(kept, write(kept, kept.changed));
    const screen = recordFilter(listed, kept, rules);
    for (const record of pending.flatMap(({ after }) => screen(after) ?? [])) records.put(record, true);
    return { snapshot, screen };
  }

  let applied = apply();
  return {
    enforce() {
      if (applied.snapshot !== current()) applied = apply();
    },
    screen: (record, content) => applied.screen(record, content),
  };
}
