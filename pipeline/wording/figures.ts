/** The figures that the long texts and the advice to owners state, taken from the code that applies them. */
import { RANKING, SHARE } from "../analysis/weights.ts";
import { DAY, KEEP, MENU_FILES, MINUTE, PACE, PUT_OFF, REQUEST, SECOND, SHOW } from "../policy/limits.ts";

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
  confirmDays: KEEP.confirmAfterMs / DAY,
  startPageReadDays: KEEP.startPageReadAfterMs / DAY,
  pageReadDays: KEEP.pageReadAfterMs / DAY,
  putOffPercent: 100 * PUT_OFF.share,
  putOffTries: PUT_OFF.minTries,
  menuScripts: MENU_FILES.scripts,
  menuFragments: MENU_FILES.fragments,
  maxPages: KEEP.maxPages,
  ...SHOW,
};

export const RANKING_FIGURES = {
  fewResults: RANKING.fewResults,
  longQuery: RANKING.longQuery,
  linkingSites: RANKING.linkingSites,
};

/** Shown as percentages. */
export const RANKING_SHARES = {
  otherForm: SHARE.otherForm,
  distantForm: SHARE.distantForm,
  compound: SHARE.part,
  completion: SHARE.completion,
  synonym: SHARE.synonym,
  nearEqual: RANKING.nearEqual,
  linkBonus: RANKING.linkBonus,
  sameSite: RANKING.sameSite,
  sameSiteAtMost: RANKING.sameSiteAtMost,
};
