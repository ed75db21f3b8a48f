import type { Client, Meter } from "../net/client.ts";
import type { Reader } from "../read/pool.ts";
import type { Privileges } from "../registry/privileges.ts";
import type { Site } from "../registry/registry.ts";
import type { Config } from "../registry/schemas.ts";
import type { Rules } from "../store/erase.ts";
import type { Store } from "../store/store.ts";
import type { Visit } from "../store/types.ts";
import type { SiteSummaries, Summariser } from "../summaries/summaries.ts";
import type { Frontier } from "./frontier.ts";
import type { Gate } from "./gate.ts";
import type { Health } from "./health.ts";
import type { Records } from "./records.ts";

/** What all sites of one crawl share. */
export type Run = {
  config: Config;
  client: Client;
  reader: Reader;
  store: Store;
  summariser?: Summariser;
  started: number;
  all: boolean;
  /** Aborts on Ctrl-C and when the budget is spent. */
  signal: AbortSignal;
  /** The registry as it is now, which may have changed since the crawl began. */
  current: () => { rules: Rules; sites: Map<string, Site> };
};

/** What the steps of one site's crawl share. */
export type SiteRun = {
  run: Run;
  site: Site;
  meter: Meter;
  gate: Gate;
  records: Records;
  frontier: Frontier;
  health: Health;
  /** The registry's rules as they were last applied to the records. */
  rules: Rules;
  privileges: Privileges;
  summaries?: SiteSummaries;
  needsRebuild: (visit: Visit) => boolean;
  /** The other excerpt of each page that was read in this run and shows its description. Never stored. */
  openings: Map<string, string>;
};
