/**
 * Format 1 kept no trace of a removed page, only the record of a duplicate whose original was gone. Such a record gets
 * an empty trace, which is filled from the duplicate's own content when that is next read.
 */
import { addressMark, type Trace } from "../analysis/traces.ts";
import type { Removals } from "../registry/removals.ts";
import { isIndexed } from "./site-words.ts";
import type { ErasedPage } from "./tracing.ts";
import type { Visit } from "./types.ts";

export const isEmptyTrace = ({ size }: Trace): boolean => size === 0;

export function emptyTraces(visits: Visit[], removals: Removals): Trace[] {
  return visits.flatMap(({ url, skipped, twinOf, stale, extractor, hiddenBy }): Trace[] => {
    const isUntraced = extractor === 1 && skipped === "duplicate" && !twinOf && !stale;
    const prohibition = isUntraced && hiddenBy?.find((name) => removals.prohibitions.has(name));
    if (!prohibition) return [];
    return [
      { reason: "removed", prohibition, address: addressMark(url), size: 0, sample: [], titleWords: [], own: [] },
    ];
  });
}

/** The pages that empty traces have been waiting for. The address of their original is not known. */
export function awaitedPages(traces: Trace[], visits: Visit[]): ErasedPage[] {
  const waiting = new Map(traces.filter(isEmptyTrace).map((trace) => [trace.address, trace]));
  if (waiting.size === 0) return [];
  return visits.filter(isIndexed).flatMap((content) => {
    const trace = waiting.get(addressMark(content.url));
    return trace ? { content, reason: trace.reason, prohibition: trace.prohibition } : [];
  });
}
