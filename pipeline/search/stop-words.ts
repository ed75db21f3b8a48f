import { stopwords as english } from "@orama/stopwords/english";
import { stopwords as german } from "@orama/stopwords/german";
import { fold } from "./terms.ts";
import { splitWords } from "./words.ts";

/** The published lists lack some of the words that questions are made of. */
const ADDED = {
  de: "wer wen wem wessen wann warum weshalb wieso woher wohin wofür womit wodurch worauf woraus worin worum wovon wozu wogegen viele vielen wurde wurden worden gibt gab beim",
  en: "a many much whose",
};

function listOf(words: string[], added: string): Set<string> {
  // Of "won't" and "let's" only the ending is a stop word.
  const endings = words.map((word) => splitWords(word).at(-1) ?? word);
  return new Set([...endings, ...splitWords(added)].map(fold));
}

const LISTS = Object.entries({ de: listOf(german, ADDED.de), en: listOf(english, ADDED.en) });

/** The languages in which the word is a stop word. */
export function stopLanguages(word: string): string[] {
  const folded = fold(word);
  return LISTS.filter(([, list]) => list.has(folded)).map(([language]) => language);
}

/** One stop word proves nothing: "war" and "die" are also English words, "not" and "these" German ones. */
const EVIDENCE = 2;

/** The language of a query, where its stop words leave no doubt. */
export function evidentLanguage(words: string[]): string | undefined {
  const votes = words.flatMap(stopLanguages);
  const [first, second] = LISTS.map(([language]) => ({
    language,
    count: votes.filter((vote) => vote === language).length,
  })).sort((a, b) => b.count - a.count);
  return first && first.count >= EVIDENCE && first.count > (second?.count ?? 0) ? first.language : undefined;
}
