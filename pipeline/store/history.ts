/** The number of entries week by week: of a site, and of the whole index. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../policy/limits.ts";
import { writeAtomically } from "./atomic.ts";
import type { Store } from "./store.ts";

/** Numbers of entries by the Monday (YYYY-MM-DD) of a week. Each holds until the next. */
export type History = Record<string, number>;

/** The numbers of all erased sites, added up and without a name, so that the status chart keeps its past weeks. */
export const FORMER_SITES_FILE = "former-sites.json";

const WEEKS = 53;

function mondayOf(time: number): string {
  return new Date(time - ((new Date(time).getUTCDay() + 6) % 7) * DAY).toISOString().slice(0, 10);
}

/** Sets the number for the week of `time`, and keeps a year. */
export function withCount(history: History | undefined, time: number, count: number): History {
  return Object.fromEntries(Object.entries({ ...history, [mondayOf(time)]: count }).slice(-WEEKS));
}

export function sumOf(histories: History[]): History {
  const changes = new Map<string, number>();
  for (const history of histories) {
    let before = 0;
    for (const [monday, count] of Object.entries(history).sort()) {
      changes.set(monday, (changes.get(monday) ?? 0) + count - before);
      before = count;
    }
  }
  const sum: History = {};
  let total = 0;
  for (const [monday, change] of [...changes].sort()) {
    total += change;
    sum[monday] = total;
  }
  return sum;
}

/** A damaged file counts as empty: figures for a chart must not hold up a removal. */
function readFormerSites({ folder }: Store): History {
  const file = join(folder, FORMER_SITES_FILE);
  try {
    return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  } catch (error) {
    if (error instanceof SyntaxError) return {};
    throw error;
  }
}

/** Call when a site's file is deleted. The caller holds the store's lock. */
export function keepHistory(store: Store, history: History | undefined, now: number): void {
  if (!history) return;
  const kept = withCount(sumOf([readFormerSites(store), withCount(history, now, 0)]), now, 0);
  writeAtomically(join(store.folder, FORMER_SITES_FILE), `${JSON.stringify(kept)}\n`);
}

/** The history of the whole index: of every stored site, published or not, and of the former ones. */
export function historyOfIndex(store: Store): History {
  return sumOf([readFormerSites(store), ...store.ids().map((id) => store.summary(id).state.history ?? {})]);
}
