/** A site's number of entries, week by week. */
import { DAY } from "../policy/limits.ts";

const WEEKS = 53;

function mondayOf(time: number): string {
  return new Date(time - ((new Date(time).getUTCDay() + 6) % 7) * DAY).toISOString().slice(0, 10);
}

/** Sets the number for the week of `time`, and keeps a year. */
export function withCount(
  history: Record<string, number> | undefined,
  time: number,
  count: number,
): Record<string, number> {
  return Object.fromEntries(Object.entries({ ...history, [mondayOf(time)]: count }).slice(-WEEKS));
}
