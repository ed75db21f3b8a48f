/** The figures of the crawl policy. The crawler, the /bot page and the messages all read them here. */

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const PACE = {
  gapMs: 2 * SECOND,
  maxCrawlDelayMs: 30 * SECOND,
  requestsPerAddress: 4,
  pauseMs: 60 * SECOND,
  maxRetryAfterMs: 10 * MINUTE,
  maxPausesInARow: 3,
} as const;

export const REQUEST = {
  timeoutMs: 30 * SECOND,
  pageBytes: 2 * 1024 * 1024,
  redirects: 3,
  robotsBytes: 500 * 1024,
  robotsRedirects: 5,
  sitemapBytes: 50 * 1024 * 1024,
  headerBytes: 256 * 1024,
  imageBytes: 2 * 1024 * 1024,
  sitemapAddresses: 50_000,
} as const;

export const KEEP = {
  dueAfterMs: 7 * DAY,
  /** How long an entry, or a proof that cannot be checked, outlasts temporary failures. */
  graceMs: 30 * DAY,
  /** A turn for the worse across a site is believed when a crawl this much later finds it still there. */
  confirmAfterMs: 7 * DAY,
  /** A 304 may omit a new X-Robots-Tag, so the whole answer is asked for at least this often. */
  startPageReadAfterMs: 7 * DAY,
  pageReadAfterMs: 28 * DAY,
  defaultPages: 500,
  maxPages: 5000,
} as const;

export const PUT_OFF = {
  /** How many addresses of a shape have to give nothing, in all or from as many different pages. */
  after: 8,
  afterFromDifferentPages: 3,
  /** The part of a crawl's requests that may be spent in vain on addresses that are put off, and the least number. */
  share: 0.1,
  minTries: 5,
} as const;

/** How many scripts and fragments of a site are read for the links of its menu. */
export const MENU_FILES = { scripts: 4, fragments: 6 } as const;

export const SHOW = { titleLength: 200, excerptLength: 160, ownerExcerptLength: 320 } as const;
