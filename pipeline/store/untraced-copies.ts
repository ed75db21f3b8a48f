/**
 * Format 1 kept no trace of a removed page, only the record of a duplicate whose original was gone. Such a record gets
 * an empty trace, which is filled from the duplicate's own content when that is next read.
 */
import { addressMark, type Trace } from "../analysis/traces.ts";
import type { Removals } from "../registry/removals.ts";
import type { ErasedPage } from "./tracing.ts";
import type { SiteRecord } from "./types.ts";
import { isIndexed } from "./types.ts";

export const isEmptyTrace = ({ size }: Trace): boolean => size === 0;

export function emptyTraces(records: SiteRecord[], removals: Removals): Trace[] {
  return records.flatMap(({ url, skipped, sameAs, stale, extractor, hiddenBy }): Trace[] => {
    const isUntraced = extractor === 1 && skipped === "duplicate" && !sameAs && !stale;
    const prohibition = isUntraced && hiddenBy?.find((name) => removals.prohibitions.has(name));
    if (!prohibition) return [];
    return [
      { reason: "removed", prohibition, address: addressMark(url), size: 0, sample: [], titleWords: [], own: [] },
    ];
  });
}

/** The pages that empty traces have been waiting for. The address of their original is not known. */
export function awaitedPages(traces: Trace[], records: SiteRecord[]): ErasedPage[] {
  const waiting = new Map(traces.filter(isEmptyTrace).map((trace) => [trace.address, trace]));
  if (waiting.size === 0) return [];
  return records.filter(isIndexed).flatMap((content) => {
    const trace = waiting.get(addressMark(content.url));
    return trace ? { content, reason: trace.reason, prohibition: trace.prohibition } : [];
  });
}
