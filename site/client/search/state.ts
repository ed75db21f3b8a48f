/** What the visitor is looking at. All of it is in the address. */
import type { SearchRequest } from "../../../pipeline/search/types.ts";

export const FILTERS = ["lang", "tag", "site", "order"] as const;
const KEYS = ["q", ...FILTERS, "prefix", "exact", "n"] as const;

/** `prefix`: the last word is unfinished. `exact`: no correction of typos. `n`: how many results are shown. */
export type State = Record<(typeof KEYS)[number], string>;

export const PAGE_SIZE = 10;
const MOST_RESULTS_AT_ONCE = 200;

export function currentState(): State {
  const parameters = new URLSearchParams(location.search);
  return Object.fromEntries(KEYS.map((key) => [key, parameters.get(key) ?? ""])) as State;
}

/** The address after a change. A new search starts at its first results again. */
export function addressOf(changes: Partial<State>): string {
  const state = { ...currentState(), n: "", ...changes };
  const query = new URLSearchParams(Object.entries(state).filter(([, value]) => value)).toString();
  return location.pathname + (query && `?${query}`);
}

export function isFiltered({ lang, tag, site }: State): boolean {
  return Boolean(lang || tag || site);
}

export function requestOf(state: State): SearchRequest {
  return {
    query: state.q,
    typing: Boolean(state.prefix),
    verbatim: Boolean(state.exact),
    language: state.lang || undefined,
    tag: state.tag || undefined,
    site: state.site || undefined,
    order: state.order === "newest" ? "newest" : "relevance",
    limit: Math.min(Math.max(Number.parseInt(state.n, 10) || 0, PAGE_SIZE), MOST_RESULTS_AT_ONCE),
  };
}
