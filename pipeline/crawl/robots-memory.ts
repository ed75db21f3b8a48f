/** Which of a site's robots.txt files had rules, so that an HTML page in their place is not taken for permission. */
import type { RobotsFile } from "../net/client.ts";
import { isoTime } from "../net/clock.ts";
import { KEEP } from "../policy/limits.ts";
import type { SiteState } from "../store/types.ts";
import { hasLasted } from "./doubt.ts";

function knownToHaveRules(siteUrl: string, { robots, unrecorded }: SiteState): string[] {
  // Data from before this was stored shows rules only by the addresses that they kept out.
  return robots?.withRules ?? (unrecorded?.disallowed ? [new URL(siteUrl).origin] : []);
}

/** The origins whose robots.txt counts as unreadable if it is an HTML page. After a week such a page is believed. */
export function originsWithRules(siteUrl: string, state: SiteState, now: number): string[] {
  const since = state.robots?.htmlSince;
  return since && hasLasted(since, KEEP.confirmAfterMs, now) ? [] : knownToHaveRules(siteUrl, state);
}

export function rememberRobots(
  siteUrl: string,
  state: SiteState,
  files: ReadonlyMap<string, RobotsFile>,
  now: number,
): SiteState["robots"] {
  const withRules = new Set(knownToHaveRules(siteUrl, state));
  for (const [origin, file] of files) {
    if (file.allowed && file.rules.hasRules) withRules.add(origin);
    else if (file.allowed) withRules.delete(origin);
  }
  const isHtml = files.values().some((file) => !file.allowed && file.isHtml);
  const htmlSince = isHtml ? (state.robots?.htmlSince ?? isoTime(now)) : undefined;
  return withRules.size > 0 || state.unrecorded?.disallowed
    ? { withRules: [...withRules].sort(), htmlSince }
    : undefined;
}
