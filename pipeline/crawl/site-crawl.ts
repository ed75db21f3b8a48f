/** The parts that one site's crawl works with, and how they are set up from what is stored. */
import type { Client, Meter } from "../net/client.ts";
import type { Reader } from "../read/pool.ts";
import { type Privileges, privilegesOf } from "../registry/privileges.ts";
import type { Site } from "../registry/registry.ts";
import type { Config } from "../registry/schemas.ts";
import { type RecordFilter, recordFilter, restrictAnew } from "../removal/restrict.ts";
import type { Journal, Store } from "../store/store.ts";
import type { StoredSite } from "../store/types.ts";
import { type SiteSummaries, type Summariser, summariesFor } from "../summaries/summaries.ts";
import { createFrontier, type Frontier } from "./frontier.ts";
import { type Gate, openGate } from "./gate.ts";
import { createHealth, type Health } from "./health.ts";
import type { Snapshot } from "./live-registry.ts";
import { createRecords, type Records } from "./records.ts";
import { createSchedule, type Mode, type Schedule } from "./schedule.ts";
import type { Notes } from "./template.ts";

/** What all sites of one crawl share. */
export type Run = {
  config: Config;
  client: Client;
  reader: Reader;
  store: Store;
  summariser?: Summariser;
  started: number;
  mode: Mode;
  /** The pages' running text is wanted also where no summary needs it. */
  withText?: boolean;
  /** Aborts on Ctrl-C and when the budget is spent. */
  signal: AbortSignal;
  /** The registry as it is now, which may have changed since the crawl began. */
  current: () => Snapshot;
};

/** The registry's rules, applied to the site's records as these and the rules change. */
type LiveRules = {
  /** Erases and writes at once what the rules forbid, unless they are the ones that were applied last. */
  enforce: () => void;
  filter: RecordFilter;
};

/** Each part is ready for use and keeps its own state. What a page changes in them is changed in `visit.ts`. */
export type SiteCrawl = Readonly<{
  run: Omit<Run, "store" | "signal">;
  site: Site;
  meter: Meter;
  privileges: Privileges;
  summaries?: SiteSummaries;
  gate: Gate;
  records: Records;
  rules: LiveRules;
  schedule: Schedule;
  frontier: Frontier;
  health: Health;
  notes: Notes;
  /** How often the site has redirected to the same address with a slash, and whether it has done without. */
  slashes: { added: number; isOptional: boolean };
}>;

type SiteCrawlOptions = Pick<SiteCrawl, "run" | "site" | "meter"> & {
  stored: StoredSite;
  /** Stores the site, and returns where to note later changes. */
  write: (site: StoredSite, hasChanged: boolean) => Journal;
};

function enforceRules({ run, site, write }: SiteCrawlOptions, gate: Gate, records: Records): LiveRules {
  function apply(snapshot: Snapshot): { snapshot: Snapshot; filter: RecordFilter } {
    const { rules, sites } = snapshot;
    const listed = sites.get(site.id) ?? site;
    const pending = records.provisional();
    gate.update(rules.of(listed));
    const kept = restrictAnew(listed, records.stored(), rules, gate.judgeStored);
    records.reset(kept, write(kept, kept.changed));
    const filter = recordFilter(listed, kept, rules);
    for (const record of pending.flatMap(({ after }) => filter(after) ?? [])) records.put(record, true);
    return { snapshot, filter };
  }

  let applied = apply(run.current());
  return {
    enforce() {
      if (applied.snapshot !== run.current()) applied = apply(run.current());
    },
    filter: (record, content) => applied.filter(record, content),
  };
}

export async function openSiteCrawl(options: SiteCrawlOptions): Promise<SiteCrawl> {
  const { run, site, meter, stored } = options;
  const { client, config, current, summariser, mode, started: now } = run;
  const records = createRecords(stored);
  const gate = await openGate({ site, rules: current().rules.of(site), client, meter, stored: stored.records });
  const start = records.at(site.url);
  gate.setHome(new URL(start?.sameAs ?? start?.url ?? site.url));
  const privileges = privilegesOf(site, config, stored.state.verification, now);
  const summaries =
    privileges.summaries && summariser
      ? await summariesFor(site.url, summariser, client, meter, (url) => gate.aiReservation(url) !== undefined)
      : undefined;

  const rules = enforceRules(options, gate, records);
  for (const record of records.stored().records) {
    const { url, entry } = record;
    if (entry?.summary && !summaries?.permits(url, entry))
      records.put({ ...record, entry: { ...entry, summary: undefined } });
  }
  const schedule = createSchedule({ mode, now, records, privileges, summaries, inForce: gate.inForce });
  const frontier = createFrontier({ site, records, now, languages: config.languages }, schedule);
  const health = createHealth(records.keyOf(site.url));
  const notes = { read: new Map(), documents: new Map(), linkTexts: new Map() };
  const slashes = { added: 0, isOptional: false };
  return { run, site, meter, privileges, summaries, gate, records, rules, schedule, frontier, health, notes, slashes };
}
