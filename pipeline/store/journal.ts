/** What a crawl has learnt since a site's file was last written, a line per change. It is what survives a kill. */
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { cannotWrite } from "./atomic.ts";
import { isSoundRecord, parseLine } from "./format.ts";
import { migrateRecord, migrateState } from "./migrate.ts";
import type { SiteRecord, SiteState, StoredSite } from "./types.ts";

export type Change = {
  revision: string;
  state?: SiteState;
  put?: SiteRecord;
  drop?: string;
  /** A record was confirmed as it stands. */
  checked?: [url: string, time: string];
};

export function appendChange(file: string, change: Change): void {
  try {
    appendFileSync(file, `${JSON.stringify(change)}\n`);
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

export function replay(file: string, revision: string, site: StoredSite): StoredSite {
  if (!existsSync(file)) return site;
  let { state } = site;
  const byUrl = new Map(site.records.map((record) => [record.url, record]));
  // What follows the last line break is a line that a kill or a full disk cut short.
  for (const [index, line] of readFileSync(file, "utf8").split("\n").slice(0, -1).entries()) {
    const change = parseLine<Change>(file, index + 1, line, ({ put }) => !put || isSoundRecord(put));
    if (change.revision !== revision) continue;
    if (change.state) state = migrateState(change.state);
    const confirmed = change.checked && byUrl.get(change.checked[0]);
    if (confirmed && change.checked) confirmed.checked = change.checked[1];
    if (change.drop) byUrl.delete(change.drop);
    if (change.put) byUrl.set(change.put.url, migrateRecord(change.put));
  }
  return { state, records: [...byUrl.values()] };
}
