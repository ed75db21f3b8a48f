/** Turns a query into a plan, with as few round trips after one another as possible. */
import { linkFactor, MARK, pageScore, rarity, type WordWeight } from "../analysis/score.ts";
import { HOMOGRAPHS, sentenceLanguage, stopLanguages, TELLING } from "../analysis/stop-words.ts";
import { fieldOf, fold, siteNameTerm, stemOf } from "../analysis/terms.ts";
import { RANKING, SENTENCE } from "../analysis/weights.ts";
import type { Index } from "../index/reader.ts";
import { type Correction, correctionOf } from "./corrections.ts";
import { type Describe, describer, spellingsAround } from "./describe.ts";
import { halves, preloadHalves } from "./halves.ts";
import type { CountPages, SearchPlan } from "./plan.ts";
import { type Query, type QueryWord, withoutFilters, withWords } from "./query.ts";
import {
  completions,
  countOf,
  isIndexed,
  type Join,
  joinsOf,
  type Planning,
  pagesOf,
  preload,
  readingOf,
  type SoughtWord,
  siteName,
  synonym,
  synonymsOf,
  termsOf,
  toPlannedWord,
  type WordReading,
} from "./readings.ts";
import type { SearchAnswer, SearchRequest } from "./types.ts";

// Rules for a query that is a sentence. Its words were chosen to be understood, not to be found on a page.

/** Wordings that say what sort of answer is wanted. Elsewhere, as in "sort a list", their words are the topic. */
const FRAMING: Record<string, RegExp> = {
  de: /\b(welche[mnrs]?|eine) (arten|art|begriff|namen?)\b|\b(lautete?( der name)?|heißen|heißt|hieß|nennt|genannt)(?!\p{L})/giu,
  en: /\b(what|which|is|was|are|were)( an?| the| one| another)? (kind|name|sort|term|type)s? (of|for)\b|\b(called|named)\b/gi,
};

/** Makes stop words of those that only frame a question, as in "What kind of cloud is this?" */
export function withoutFraming({ text, words }: Query, language: string): QueryWord[] {
  const pattern = FRAMING[language];
  const frames = pattern ? [...text.matchAll(pattern)] : [];
  const isFraming = ({ index, quoted }: QueryWord): boolean =>
    !quoted && frames.some((frame) => index >= frame.index && index < frame.index + frame[0].length);
  return words.map((word) => (isFraming(word) ? { ...word, stop: true } : word));
}

/** Names, numbers and German nouns carry a sentence's topic. */
export function emphasisOf({ written, index }: QueryWord): number {
  return index > 0 && /^[\p{Lu}\d]/u.test(written) ? SENTENCE.capitalised : 1;
}

const RELATED = { minLetters: 5, freeLetters: 4 };

/** Stemmers keep "demonstrieren" and "Demonstration" apart. Such a word adds to a page's score, but is still missing. */
export async function relatedWords(planning: Planning, word: SoughtWord): Promise<WordReading[]> {
  const { index, language } = planning;
  if (!language || !index.stemmers[language]) return [];
  const stem = stemOf(word.word, language, index.stemmers);
  if (stem.length < RELATED.minLetters) return [];
  const prefix = stem.slice(0, Math.max(RELATED.minLetters, stem.length - RELATED.freeLetters));
  const termsWith = (share: number) =>
    termsOf(planning, word.word, { fields: [language], share }).map((term) => ({ ...term, prefix, scoreOnly: true }));
  // Common relatives of a rare word must not borrow its rarity.
  const ownRarity =
    rarity(await countOf(index, termsWith(1)), index.pageCount) / rarity(pagesOf(word), index.pageCount);
  return [{ alternatives: termsWith(SENTENCE.related * Math.min(ownRarity, 1)), labels: [], pages: 0 }];
}

export type PlannedQuery = {
  plan: SearchPlan;
  describe: Describe;
  remarks: Pick<SearchAnswer, "corrected" | "suggestion" | "unknown" | "withoutFilters">;
};

/** A word that is given twice counts once, in its strictest use: quoted, or at least not as a stop word. */
function distinct(words: QueryWord[]): QueryWord[] {
  const byWord = new Map<string, QueryWord>();
  for (const word of words) {
    const earlier = byWord.get(fold(word.word));
    if (!earlier || word.quoted || (earlier.stop && !word.stop)) byWord.set(fold(word.word), word);
  }
  return [...byWord.values()];
}

/** In a sentence, most stop words would be the largest downloads and change little. In "for loop" they matter. */
function stopWordFields({ index, language }: Planning, word: string): string[] {
  const [{ fields }, stopIn] = [index.manifest, stopLanguages(word)];
  if (language && (stopIn.includes(language) || stopIn.length === 0)) {
    return fields.filter((field) => field === language && TELLING.has(fold(word)));
  }
  return HOMOGRAPHS.has(word) ? fields.filter((field) => !stopIn.includes(field)) : fields;
}

/** Gives each word the readings that are always searched. */
async function soughtWords(planning: Planning, query: Query, typing: boolean): Promise<SoughtWord[]> {
  const all = planning.language ? withoutFraming(query, planning.language) : query.words;
  const words = distinct(all);
  const telling = words.filter(({ stop }) => !stop).length;
  const synonyms = synonymsOf(planning, all);
  const sought = words.map(async (word): Promise<SoughtWord> => {
    const need = word.quoted ? "required" : word.stop && telling > 0 ? "optional" : "wanted";
    const fields = need === "optional" ? stopWordFields(planning, word.word) : undefined;
    const terms = termsOf(planning, word.word, { fields, wholeWords: need !== "wanted" });
    const isPrefix = typing && !word.quoted && word.index + word.written.length === query.text.length;
    const [own, ...others] = await Promise.all([
      readingOf(planning.index, terms, word.written),
      isPrefix ? completions(planning, word) : [],
      need === "wanted" ? Promise.all((synonyms.get(word) ?? []).map((text) => synonym(planning, text))) : [],
      need === "wanted" ? siteName(planning, word.word, telling <= 1) : [],
    ]);
    return { ...word, need, readings: [own, ...others.flat().filter(isIndexed)] };
  });
  return Promise.all(sought);
}

/** The fields of the languages that the filters allow, where they name any. */
function filteredFields({ stemmers }: Index, { filters }: Query, { language }: SearchRequest): string[] | undefined {
  const named = filters.filter(({ kind, negated }) => kind === "lang" && !negated).map(({ value }) => value);
  const languages = language ? [language.toLowerCase()] : named;
  return languages.length === 0 ? undefined : languages.map((code) => fieldOf(code.split("-")[0] ?? "", stemmers));
}

const mayBeWidened = ({ quoted, stop }: QueryWord): boolean => !quoted && !stop;

/** Adds the readings that cost further downloads. Returns a correction that is only offered. */
async function lookFurther(planning: Planning, word: SoughtWord, correcting?: Promise<Correction | undefined>) {
  const [asHalves, related, correction] = await Promise.all([
    halves(planning, word),
    relatedWords(planning, word),
    correcting,
  ]);
  word.readings.push(...asHalves, ...related);
  if (!correction) return undefined;
  if (correction.isSure) {
    word.readings.push(correction.reading);
    word.correction = correction.word;
    return undefined;
  }
  // A compound that is there needs no offer.
  const asCompound = toPlannedWord({ readings: asHalves, need: "wanted" });
  return asHalves.length > 0 && (await planning.countPages([asCompound], 1)) > 0 ? undefined : correction.word;
}

function scoreOf({ index, language }: Planning, words: SoughtWord[], joins: Join[]): SearchPlan["score"] {
  const weights = words.map((word) => rarity(pagesOf(word), index.pageCount) * (language ? emphasisOf(word) : 1));
  const covering = words.map((word, at) => (word.need === "optional" || pagesOf(word) === 0 ? 0 : (weights[at] ?? 0)));
  const total = covering.reduce((sum, weight) => sum + weight, 0) || 1;
  const all: WordWeight[] = [
    ...weights.map((weight, at) => ({ weight, share: (covering[at] ?? 0) / total })),
    ...joins.map(({ reading, factor }) => ({ weight: factor * rarity(reading.pages, index.pageCount), share: 0 })),
  ];
  return (worths, marks) => pageScore(all, worths, marks);
}

/** The term of the sites that have the query as their name or host. */
function leadingTerms(words: string[]): string[] {
  const first = words.findIndex((word) => !["http", "https", "www"].includes(word));
  return first < 0 ? [] : [siteNameTerm(words.slice(first))];
}

export async function planQuery(
  index: Index,
  query: Query,
  request: SearchRequest,
  countPages: CountPages,
): Promise<PlannedQuery> {
  const texts = query.words.map(({ word }) => word);
  const planning: Planning = { index, countPages, language: sentenceLanguage(texts) };
  const leading = leadingTerms(texts);
  const excluded = query.excluded.map((all) =>
    all.map((word) => ({ alternatives: termsOf(planning, word), need: "required" as const })),
  );
  const plain = query.words.filter(mayBeWidened).map(({ word }) => word);
  preloadHalves(planning, plain);
  const [words, joins, namedSites] = await Promise.all([
    soughtWords(planning, query, Boolean(request.typing)),
    joinsOf(planning, query),
    leading[0] ? index.count(leading[0]) : 0,
    // Counting loads their files in the same round trip as the others.
    countOf(
      index,
      excluded.flat().flatMap(({ alternatives }) => alternatives),
    ),
  ]);
  for (const { pieces, reading } of joins) {
    for (const word of words) if (pieces.some((piece) => piece.word === word.word)) word.readings.unshift(reading);
  }

  const needed = words.filter(({ need }) => need !== "optional");
  const count = () => countPages(needed.map(toPlannedWord), RANKING.fewResults, scoreOf(planning, needed, []));
  const hasFewResults = needed.length > 0 && (await count()) < RANKING.fewResults;
  const offers = new Map<string, string | undefined>();
  if (hasFewResults) {
    const [mayCorrect, fields] = [!request.verbatim && namedSites === 0, filteredFields(index, query, request)];
    for (const word of plain) preload(spellingsAround(planning, word));
    const widening = needed.filter(mayBeWidened).map(async (word) => {
      const correcting = mayCorrect ? correctionOf(planning, word, fields) : undefined;
      offers.set(word.word, await lookFurther(planning, word, correcting));
    });
    await Promise.all(widening);
  }

  const scored = [...words, ...joins.map(({ reading }) => ({ readings: [reading], need: "optional" as const }))];
  const { probes, describe } = describer(planning, words, scored.length);
  const plan: SearchPlan = {
    words: [...scored.map(toPlannedWord), ...probes],
    score: scoreOf(planning, words, joins),
    siteFactor: linkFactor,
    leading,
    partialLast: needed.length < RANKING.longQuery,
    phrases: query.phrases,
    phraseMarks: MARK.shown,
    excluded,
  };

  const correctionOfWord = (word: string): string | undefined => words.find((other) => other.word === word)?.correction;
  const isOffered = [...offers.values()].some(Boolean);
  const isKnown = async (word: SoughtWord): Promise<boolean> =>
    pagesOf(word) > 0 || (await countPages([toPlannedWord(word)], 1)) > 0;
  const known = await Promise.all(needed.map(isKnown));
  const remarks = {
    corrected: withWords(query, correctionOfWord),
    suggestion: isOffered ? withWords(query, (word) => offers.get(word) ?? correctionOfWord(word)) : undefined,
    unknown: namedSites > 0 ? [] : needed.filter((_, at) => !known[at]).map(({ written }) => written),
    withoutFilters: withoutFilters(query),
  };
  return { plan, describe, remarks };
}
