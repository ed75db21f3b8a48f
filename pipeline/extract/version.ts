/** Raise it when a page yields something else than before: stored entries are then rebuilt at the next crawl. */
export const EXTRACTOR_VERSION = 3;
