import { DAY } from "../../pipeline/policy/limits.ts";
import type { Count } from "./types.ts";

const WEEKS_SHOWN = 26;
const WEEK = 7 * DAY;

/**
 * Pages of all sites by week. A site that was not read in some week counts with what it had before.
 * Where the histories end with another number than `total`, the week of `now` shows the total.
 */
export function pagesByWeek(histories: Record<string, number>[], total: number, now: number): Count[] {
  const changes = new Map<string, number>();
  let recorded = 0;
  for (const history of histories) {
    let before = 0;
    for (const [monday, pages] of Object.entries(history).sort()) {
      changes.set(monday, (changes.get(monday) ?? 0) + pages - before);
      before = pages;
    }
    recorded += before;
  }
  const mondays = [...changes.keys()].sort().map(Date.parse);
  const end = Math.max(mondays.at(-1) ?? 0, recorded === total ? 0 : now);
  const weeks: Count[] = [];
  let pages = 0;
  for (let time = mondays[0] ?? Infinity; time <= end; time += WEEK) {
    const monday = new Date(time).toISOString().slice(0, 10);
    pages += changes.get(monday) ?? 0;
    weeks.push([monday, time + WEEK > end ? total : pages]);
  }
  return weeks.slice(-WEEKS_SHOWN);
}
