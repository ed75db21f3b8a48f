import { DAY } from "../../pipeline/policy/limits.ts";
import type { History } from "../../pipeline/store/former-sites.ts";
import type { Count } from "./types.ts";

const WEEKS_SHOWN = 26;
const WEEK = 7 * DAY;

/** A history without gaps. Where it ends with another number than `total`, the week of `now` shows the total. */
export function pagesByWeek(history: History, total: number, now: number): Count[] {
  const mondays = Object.keys(history).map(Date.parse);
  const end = Math.max(...mondays, Object.values(history).at(-1) === total ? 0 : now);
  const weeks: Count[] = [];
  let pages = 0;
  for (let time = mondays[0] ?? Infinity; time <= end; time += WEEK) {
    const monday = new Date(time).toISOString().slice(0, 10);
    pages = history[monday] ?? pages;
    weeks.push([monday, time + WEEK > end ? total : pages]);
  }
  return weeks.slice(-WEEKS_SHOWN);
}
