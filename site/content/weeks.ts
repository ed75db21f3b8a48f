import { DAY } from "../../pipeline/policy/limits.ts";
import type { Count } from "./types.ts";

const WEEKS_SHOWN = 26;

/** Pages of all sites by week. A site that was not read in some week counts with what it had before. */
export function pagesByWeek(histories: Record<string, number>[]): Count[] {
  const changes = new Map<string, number>();
  for (const history of histories) {
    let before = 0;
    for (const [monday, pages] of Object.entries(history).sort()) {
      changes.set(monday, (changes.get(monday) ?? 0) + pages - before);
      before = pages;
    }
  }
  const mondays = [...changes.keys()].sort().map(Date.parse);
  const weeks: Count[] = [];
  let pages = 0;
  for (let time = mondays[0] ?? Infinity; time <= (mondays.at(-1) ?? 0); time += 7 * DAY) {
    const monday = new Date(time).toISOString().slice(0, 10);
    pages += changes.get(monday) ?? 0;
    weeks.push([monday, pages]);
  }
  return weeks.slice(-WEEKS_SHOWN);
}
