/**
 * A dictionary is a Pagefind index of a single record, whose words are a part's terms, each once. The location at which
 * Pagefind finds a term is therefore that term's position in the part.
 */

/** Pagefind's `pf_meta` and its one `pf_index` chunk, unpacked and without their signatures. */
export type Dictionary = { meta: Uint8Array; chunk: Uint8Array };

/** A part has room for one chunk. Pagefind begins another at 20,000 entries, of which each term here takes three. */
export const MAX_DICTIONARY_TERMS = 6000;

/**
 * Pagefind splits words at punctuation, drops accents and changes case. It leaves the letters here alone, so all others
 * are written as "ð" and their number.
 */
export function toPagefindWord(term: string): string {
  return term.replace(/[^a-z0-9þ]/g, (unit) => `ð${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
