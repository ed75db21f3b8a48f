import type { Client } from "../net/client.ts";
import type { Reader } from "../read/pool.ts";
import type { Config } from "../registry/schemas.ts";
import type { Store } from "../store/store.ts";
import type { Summariser } from "../summaries/summaries.ts";
import type { Snapshot } from "./live-registry.ts";

/** Which stored pages a crawl asks for: those that are due, all, or those that a sitemap or feed announces. */
export type Mode = "due" | "all" | "news";

/** What all sites of one crawl share. */
export type Run = {
  config: Config;
  client: Client;
  reader: Reader;
  store: Store;
  summariser?: Summariser;
  started: number;
  mode: Mode;
  /** Aborts on Ctrl-C and when the budget is spent. */
  signal: AbortSignal;
  /** The registry as it is now, which may have changed since the crawl began. */
  current: () => Snapshot;
};
