/** When a stored page is asked for again, and when without conditions. */
import { EXTRACTOR_VERSION } from "../extract/types.ts";
import { isoTime } from "../net/clock.ts";
import type { Validators } from "../net/exchange.ts";
import { DAY, KEEP } from "../policy/limits.ts";
import type { Privileges } from "../registry/privileges.ts";
import { excerptLimitOf, type SiteRecord } from "../store/types.ts";
import type { SiteSummaries } from "../summaries/summaries.ts";
import type { Node } from "./graph.ts";
import { isPlacementOutdated } from "./placement.ts";
import type { Records } from "./records.ts";

/** Which stored pages a crawl asks for: those that are due, all, or those that a sitemap or feed announces. */
export type Mode = "due" | "all" | "news";

export type Schedule = {
  /** Only what sitemaps and feeds announce is asked for. */
  isNewsOnly: () => boolean;
  /** For a site that has recovered. It ends the limit to news too. */
  makeAllDue: () => void;
  isDue: (record: SiteRecord, node: Node) => boolean;
  /** A 304 would not bring what the record lacks. */
  needsRebuild: (record: SiteRecord) => boolean;
  /** Undefined where the whole answer is wanted. */
  validatorsFor: (record: SiteRecord, isStartPage: boolean) => Validators | undefined;
};

export type ScheduleOptions = {
  mode: Mode;
  now: number;
  records: Records;
  privileges: Privileges;
  summaries?: SiteSummaries;
  inForce: (ruleId: string) => boolean;
};

// Weekly crawls are not exactly a week apart, so a limit of so many weeks is acted on from half a week before.
const EARLY_MS = 3.5 * DAY;

const isBefore = (time: string, limit: string | undefined): boolean => limit !== undefined && time < limit;

export function createSchedule({ mode, now, records, privileges, summaries, inForce }: ScheduleOptions): Schedule {
  let isNewsOnly = mode === "news";

  function needsRebuild(record: SiteRecord): boolean {
    const { entry, stale, extractor, hiddenBy, read, checked } = record;
    return (
      stale === true ||
      (extractor !== undefined && extractor !== EXTRACTOR_VERSION) ||
      (extractor !== undefined && isBefore(read ?? checked, records.state().readBefore)) ||
      (entry !== undefined && entry.excerptLimit < excerptLimitOf(entry, privileges)) ||
      (hiddenBy !== undefined && !hiddenBy.every(inForce)) ||
      (record.kind !== "listing" && isPlacementOutdated(record, records))
    );
  }

  const lacksSummary = ({ url, entry }: SiteRecord): boolean =>
    entry !== undefined && !entry.type && summaries?.isWanted(url, entry) === true;

  /** How long a 304 may still stand in for the whole answer, which alone is sure to carry every header. */
  function timeUntilRead({ read, checked }: SiteRecord, isStartPage: boolean): number {
    return Date.parse(read ?? checked) + (isStartPage ? KEEP.startPageReadAfterMs : KEEP.pageReadAfterMs) - now;
  }

  return {
    isNewsOnly: () => isNewsOnly,
    makeAllDue() {
      isNewsOnly = false;
      records.update({ dueBefore: isoTime(now) });
    },
    needsRebuild,
    isDue(record, { depth, time }) {
      const checked = Date.parse(record.checked);
      if (time > (record.listed ?? checked)) return true;
      return (
        !isNewsOnly &&
        (record.failingSince !== undefined ||
          now - checked >= KEEP.dueAfterMs ||
          isBefore(record.checked, records.state().dueBefore) ||
          (record.entry !== undefined && timeUntilRead(record, depth === 0) <= 0) ||
          needsRebuild(record) ||
          lacksSummary(record))
      );
    },
    validatorsFor(record, isStartPage) {
      const isReadSoon = !record.listing && timeUntilRead(record, isStartPage) <= EARLY_MS;
      if (isReadSoon || needsRebuild(record) || lacksSummary(record)) return undefined;
      return { etag: record.etag, lastModified: record.lastModified };
    },
  };
}
