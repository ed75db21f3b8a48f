import { stopwords as english } from "@orama/stopwords/english";
import { stopwords as german } from "@orama/stopwords/german";
import { fold } from "./terms.ts";
import { splitWords } from "./words.ts";

const QUESTION_WORDS = {
  de: `wer wen wem wessen wann warum weshalb wieso wie wo woher wohin wofür womit wodurch worauf woraus worin worum wovon
    wozu wogegen wobei wonach woran worüber worunter wovor welche welchem welchen welcher welches`,
  en: "what which who whom whose when where why how",
};

/** What the published lists lack. */
const ADDED = {
  de: `${QUESTION_WORDS.de} viele vielen wurde wurden worden gibt gab beim deren denen unser unsere seit`,
  en: `${QUESTION_WORDS.en} a many much`,
};

function listOf(words: string[], added: string): Set<string> {
  return new Set([...words.filter((word) => !word.includes("'")), ...splitWords(added)].map(fold));
}

const LISTS = Object.entries({ de: listOf(german, ADDED.de), en: listOf(english, ADDED.en) });

/** The languages in which the word is a stop word. */
export function stopLanguages(word: string): string[] {
  const folded = fold(word);
  return LISTS.filter(([, list]) => list.has(folded)).map(([language]) => language);
}

/** Stop words that mean something in the other language. */
export const HOMOGRAPHS = new Set(["bin", "den", "die", "hat", "man", "war", "not", "these"]);

/** Stop words of time, place, amount and contrast. They say something even in a sentence. */
export const TELLING = new Set(
  splitWords(`above after again against before below between both down during each few more most off only other out over
    own same than through under until up while
    andere anderen bis einmal gegen hinter jede jeder kein keine nach nur ohne selbst über unter vor während weg weiter
    wieder zwischen`).map(fold),
);

const CONTRACTION_STEM = /^['’]t(?!\p{L})/iu;
const CONTRACTION_ENDING = /\p{L}['’](s|t|d|m|re|ve|ll)$/iu;
/** As in "IT security" and "vitamin A". */
const ABBREVIATION = /^(?!(I|AND|OR|UND)$)\p{Lu}{1,3}$/u;

/** Whether a word, written as it is at that place of the query, is a stop word. */
export function isStopWord(query: string, written: string, index: number): boolean {
  const end = index + written.length;
  if (CONTRACTION_STEM.test(query.slice(end)) || CONTRACTION_ENDING.test(query.slice(0, end))) return true;
  if (ABBREVIATION.test(written) && end > 1 && /\p{Ll}/u.test(query)) return false;
  return stopLanguages(written.toLowerCase()).length > 0;
}

/** One stop word proves nothing, since it may be a homograph. */
const EVIDENCE = 2;
/** A question word counts twice. */
const ASKING = new Set(Object.values(QUESTION_WORDS).flatMap(splitWords));

/** A shorter query without a question word, such as "Anfahrt mit dem Bus", is keywords. */
const MIN_STATEMENT_WORDS = 8;

/** The language of a query that is a sentence, where its stop words leave no doubt. */
export function sentenceLanguage(words: string[]): string | undefined {
  if (words.length < MIN_STATEMENT_WORDS && !words.some((word) => ASKING.has(word))) return undefined;
  const votes = [...words, ...words.filter((word) => ASKING.has(word))].flatMap(stopLanguages);
  const [first, second] = LISTS.map(([language]) => ({
    language,
    count: votes.filter((vote) => vote === language).length,
  })).sort((a, b) => b.count - a.count);
  return first && first.count >= EVIDENCE && first.count > (second?.count ?? 0) ? first.language : undefined;
}
