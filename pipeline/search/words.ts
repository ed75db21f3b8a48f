/** Words by weight: each value holds the words of that weight, sorted and separated by spaces. */
export type WordSet = Record<string, string>;

export type PageText = { description: string; headings: string[]; text: string };

const MAX_WEIGHT = 9;
const PROMINENT_WEIGHT = 2;

export function splitWords(text: string): string[] {
  return text.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
}

/** Reduces running text to the only form in which it is stored: no order, no positions, no pairs. */
export function toWordSet({ description, headings, text }: PageText): WordSet {
  const weights = new Map<string, number>();
  for (const word of splitWords(text)) weights.set(word, (weights.get(word) ?? 0) + 1);
  for (const word of new Set(splitWords([description, ...headings].join(" ")))) {
    weights.set(word, (weights.get(word) ?? 0) + PROMINENT_WEIGHT);
  }
  const groups = Map.groupBy(weights.keys(), (word) => Math.min(weights.get(word) ?? 1, MAX_WEIGHT));
  return Object.fromEntries([...groups].map(([weight, words]) => [weight, words.sort().join(" ")]));
}
