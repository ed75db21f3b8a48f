/** How long an entry's excerpt may be, and whether it may have a summary. */
import { cutExcerpt } from "../policy/excerpt.ts";
import type { Privileges } from "../registry/privileges.ts";
import type { Entry } from "./types.ts";

export function excerptLimitOf(
  { maxSnippet }: Pick<Entry, "maxSnippet">,
  { excerptLength }: Pick<Privileges, "excerptLength">,
): number {
  return Math.min(excerptLength, maxSnippet ?? Infinity);
}

/** Returns the same object where nothing had to change. */
export function restrictEntry(entry: Entry, privileges: Privileges): Entry {
  const limit = excerptLimitOf(entry, privileges);
  const losesSummary = entry.summary !== undefined && (!privileges.summaries || entry.aiReserved || limit === 0);
  if (limit >= entry.excerptLimit && !losesSummary) return entry;
  return {
    ...entry,
    excerpt: cutExcerpt(entry.excerpt, limit),
    excerptLimit: Math.min(limit, entry.excerptLimit),
    summary: entry.summary === undefined || losesSummary ? undefined : cutExcerpt(entry.summary, limit),
  };
}
