/** What the visitor is looking at. All of it is in the address. */
import type { SearchRequest } from "../../../pipeline/search/types.ts";
import { currentAddress } from "../history.ts";

const KEYS = ["q", "lang", "tag", "site", "period", "order", "prefix", "exact", "n", "color", "theme"] as const;

/**
 * `prefix`: the last word is unfinished. `exact`: no correction of typos. `n`: how many results are shown.
 * `color` and `theme` are for the results on a member's page.
 */
export type State = Record<(typeof KEYS)[number], string>;

export const NO_FILTERS: Partial<State> = { lang: "", tag: "", site: "", period: "" };
export const PAGE_SIZE = 10;
const MOST_RESULTS_AT_ONCE = 500;
const PERIOD_DAYS = new Map([
  ["month", 31],
  ["year", 366],
]);

export function currentState(): State {
  const { searchParams } = currentAddress();
  return Object.fromEntries(KEYS.map((key) => [key, searchParams.get(key) ?? ""])) as State;
}

/** The address after a change. A new search starts at its first results again. */
export function addressOf(changes: Partial<State>): string {
  const state = { ...currentState(), n: "", ...changes };
  const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value)).toString();
  return location.pathname + (query && `?${query}`);
}

export function isFiltered({ lang, tag, site, period }: State): boolean {
  return Boolean(lang || tag || site || period);
}

function startOfPeriod(period: string): string | undefined {
  const days = PERIOD_DAYS.get(period);
  if (!days) return undefined;
  const start = new Date();
  start.setUTCDate(start.getUTCDate() - days);
  return start.toISOString().slice(0, 10);
}

export function requestOf(state: State): SearchRequest {
  return {
    query: state.q,
    typing: Boolean(state.prefix),
    verbatim: Boolean(state.exact),
    language: state.lang || undefined,
    tag: state.tag || undefined,
    site: state.site || undefined,
    after: startOfPeriod(state.period),
    order: state.order === "newest" ? "newest" : "relevance",
    limit: Math.min(Math.max(Number.parseInt(state.n, 10) || 0, PAGE_SIZE), MOST_RESULTS_AT_ONCE),
  };
}
