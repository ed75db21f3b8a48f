import { DAY, KEEP, MINUTE, PACE, REQUEST, SECOND, SHOW } from "../policy/limits.ts";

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
  uselessDays: KEEP.uselessDueAfterMs / DAY,
  maxPages: KEEP.maxPages,
  ...SHOW,
};
