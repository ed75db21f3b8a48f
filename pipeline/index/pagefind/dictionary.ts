/**
 * A dictionary is a Pagefind index of a single record, whose words are a part's terms, each once. The location at which
 * Pagefind finds a term is therefore that term's position in the part.
 */

/** Pagefind's `pf_meta` and its one `pf_index` chunk, unpacked and without their signatures. */
export type Dictionary = { meta: Uint8Array; chunk: Uint8Array };

/** A part has room for one chunk. Pagefind begins another at 20,000 entries, of which each term here takes three. */
export const MAX_DICTIONARY_TERMS = 6000;

/**
 * Pagefind splits words at spaces and punctuation, drops accents and changes case. It leaves "þ" and "ð" alone, so a
 * space is written as the one, and any other such character as the other and its number.
 */
export function toPagefindWord(term: string): string {
  const escaped = (unit: string): string => `ð${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return term.replace(/[^a-z0-9]/g, (unit) => (unit === " " ? "þ" : escaped(unit)));
}
