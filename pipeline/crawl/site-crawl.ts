/** The parts that one site's crawl works with, and how they are set up from what is stored. */

import type { Meter } from "../net/client.ts";
import { type Privileges, privilegesOf } from "../registry/privileges.ts";
import type { Site } from "../registry/registry.ts";
import type { StoredSite } from "../store/types.ts";
import { type SiteSummaries, summariesFor } from "../summaries/summaries.ts";
import type { Run } from "./context.ts";
import { createFrontier, type Frontier } from "./frontier.ts";
import { type Gate, openGate } from "./gate.ts";
import { createHealth, type Health } from "./health.ts";
import { createRecords, type Records } from "./records.ts";
import { createSchedule, type Schedule } from "./schedule.ts";
import { enforceRules, type SiteRules, type SiteRulesOptions } from "./site-rules.ts";
import type { Notes } from "./template.ts";

/** Each part is ready for use and keeps its own state. What a page changes in them is changed in `visit.ts`. */
export type SiteCrawl = Readonly<{
  run: Omit<Run, "store" | "signal">;
  site: Site;
  meter: Meter;
  privileges: Privileges;
  summaries?: SiteSummaries;
  gate: Gate;
  records: Records;
  rules: SiteRules;
  schedule: Schedule;
  frontier: Frontier;
  health: Health;
  notes: Notes;
  /** How often the site has redirected to the same address with a slash, and whether it has done without. */
  slashes: { added: number; isOptional: boolean };
}>;

export type SiteCrawlOptions = Pick<SiteCrawl, "run" | "site" | "meter"> &
  Pick<SiteRulesOptions, "write"> & { stored: StoredSite };

export async function openSiteCrawl({ run, site, meter, stored, write }: SiteCrawlOptions): Promise<SiteCrawl> {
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

  const rules = enforceRules({ site, current, gate, records, write });
  for (const record of records.stored().records) {
    const { url, entry } = record;
    if (entry?.summary && !summaries?.permits(url, entry))
      records.put({ ...record, entry: { ...entry, summary: undefined } });
  }
  const schedule = createSchedule({ mode, now, records, privileges, summaries, inForce: gate.inForce });
  const frontier = createFrontier({ site, records, schedule, now, languages: config.languages });
  const health = createHealth(records.keyOf(site.url));
  const notes = { read: new Map(), documents: new Map(), linkTexts: new Map() };
  const slashes = { added: 0, isOptional: false };
  return { run, site, meter, privileges, summaries, gate, records, rules, schedule, frontier, health, notes, slashes };
}
