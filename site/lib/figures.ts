import { RANKING, WORD_WEIGHT } from "../../pipeline/analysis/weights.ts";
import { DAY, KEEP, MINUTE, PACE, REQUEST, SECOND, SHOW } from "../../pipeline/policy/limits.ts";

/** The crawler's own limits, in the units in which the pages state them. */
export const POLICY_FIGURES = {
  gapSeconds: PACE.gapMs / SECOND,
  maxDelaySeconds: PACE.maxCrawlDelayMs / SECOND,
  requestsPerAddress: PACE.requestsPerAddress,
  pauseSeconds: PACE.pauseMs / SECOND,
  maxRetryMinutes: PACE.maxRetryAfterMs / MINUTE,
  maxPauses: PACE.maxPausesInARow,
  timeoutSeconds: REQUEST.timeoutMs / SECOND,
  pageMegabytes: REQUEST.pageBytes / 1024 ** 2,
  redirects: REQUEST.redirects,
  robotsKilobytes: REQUEST.robotsBytes / 1024,
  robotsRedirects: REQUEST.robotsRedirects,
  dueDays: KEEP.dueAfterMs / DAY,
  graceDays: KEEP.graceMs / DAY,
  defaultPages: KEEP.defaultPages,
  maxPages: KEEP.maxPages,
  ...SHOW,
};

export const RANKING_FIGURES = {
  headingWeight: WORD_WEIGHT.heading,
  titleWeight: WORD_WEIGHT.title,
  addressWeight: WORD_WEIGHT.address,
  weightCap: WORD_WEIGHT.cap,
  fewResults: RANKING.fewResults,
  phraseCandidates: RANKING.phraseCandidates,
  linkingSites: RANKING.linkingSites,
  resultsPerSite: RANKING.resultsPerSite,
};

/** Shown as percentages. */
export const RANKING_SHARES = Object.fromEntries(
  (
    [
      "queryInTitle",
      "completion",
      "correction",
      "compound",
      "otherLanguage",
      "capitalised",
      "related",
      "linkBonus",
    ] as const
  ).map((name) => [name, RANKING[name]]),
);
