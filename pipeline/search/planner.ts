/** Turns a query into a plan, with as few round trips after one another as possible. */
import { pageScore, rarity, type WordWeight } from "../analysis/score.ts";
import { sentenceLanguage } from "../analysis/stop-words.ts";
import { fieldOf } from "../analysis/terms.ts";
import { RANKING, SHARE } from "../analysis/weights.ts";
import type { Index } from "../index/reader.ts";
import { type Correction, correctionOf } from "./corrections.ts";
import { type Describe, describer, spellingsAround } from "./describe.ts";
import { addHalves, preloadHalves } from "./halves.ts";
import type { CountPages, PlannedWord, SearchPlan, Stage } from "./plan.ts";
import { parseQuery, type Query, type QueryWord, withWords } from "./query.ts";
import {
  alternativesOf,
  choosesSite,
  countOf,
  isIndexed,
  type Planning,
  pagesOf,
  preload,
  readingOf,
  type SoughtWord,
  termsOf,
} from "./readings.ts";
import { addSimilarWords, emphasisOf } from "./sentence.ts";
import { type Join, soughtWords } from "./sought-words.ts";
import type { SearchAnswer, SearchRequest } from "./types.ts";

type PlannedQuery = {
  plan: SearchPlan;
  describe: Describe;
  remarks: Pick<SearchAnswer, "corrected" | "suggestion" | "unknown">;
};

/** The fields of the languages that the filters allow, where they name any. */
function filteredFields({ stemmers }: Index, { filters }: Query, { language }: SearchRequest): string[] | undefined {
  const named = filters.filter(({ kind, negated }) => kind === "lang" && !negated).map(({ value }) => value);
  const languages = language ? [language.toLowerCase()] : named;
  return languages.length === 0 ? undefined : languages.map((code) => fieldOf(code.split("-")[0] ?? "", stemmers));
}

const mayBeWidened = ({ quoted, stop }: QueryWord): boolean => !quoted && !stop;

const asWhole = ({ readings, need }: SoughtWord): PlannedWord => ({ alternatives: alternativesOf(readings), need });
const orAsHalves = (word: SoughtWord): PlannedWord => ({
  alternatives: [...alternativesOf(word.readings), ...word.asHalves],
  need: word.need,
});

function scoreOf({ index, language }: Planning, words: SoughtWord[], joins: Join[]): SearchPlan["score"] {
  const weights = words.map(
    (word) => rarity(pagesOf(word.readings), index.pageCount) * (language ? emphasisOf(word) : 1),
  );
  const covering = words.map(({ need, readings }, at) =>
    need !== "optional" && readings.some(isIndexed) ? (weights[at] ?? 0) : 0,
  );
  const total = covering.reduce((sum, weight) => sum + weight, 0) || 1;
  const all: WordWeight[] = [
    ...weights.map((weight, at) => ({ weight, share: (covering[at] ?? 0) / total })),
    ...joins.map(({ reading, factor }) => ({ weight: factor * rarity(reading.pages, index.pageCount), share: 0 })),
  ];
  return (worths, marks) => pageScore(all, worths, marks);
}

/** Pages with all words, then with the halves of compounds, then with some words, and last with one half of a word. */
function stagesOf(words: SoughtWord[], optional: PlannedWord[]): SearchPlan["stages"] {
  const needed = words.filter(({ need }) => need !== "optional");
  const mixes = needed.filter((word) => !choosesSite(word)).length >= RANKING.longQuery;
  const loneHalves = alternativesOf(words.flatMap(({ readings, halves }) => (pagesOf(readings) === 0 ? halves : [])));
  const wordsWith = (
    plan: (word: SoughtWord) => PlannedWord,
    need: PlannedWord["need"] = "optional",
  ): PlannedWord[] => [...words.map(plan), ...optional, { alternatives: need === "wanted" ? loneHalves : [], need }];
  const further: (Stage | false)[] = [
    words.some(({ halves }) => halves.length > 0) && { words: wordsWith(orAsHalves) },
    needed.length > 1 && { words: wordsWith(orAsHalves), partial: true, mixes },
    loneHalves.length > 0 && { words: wordsWith(orAsHalves, "wanted"), partial: true },
  ];
  return [{ words: wordsWith(asWhole) }, ...further.filter((stage) => stage !== false)];
}

/** Adds the readings that cost further downloads, and gives the word's correction. */
async function lookFurther(
  planning: Planning,
  word: SoughtWord,
  correcting?: Promise<Correction | undefined>,
): Promise<Correction | undefined> {
  const [correction] = await Promise.all([correcting, addHalves(planning, word), addSimilarWords(planning, word)]);
  // A compound that is there needs no offer.
  const needsNone = correction?.isSure === false && (await planning.countPages([orAsHalves(word)], 1)) > 0;
  return needsNone ? undefined : correction;
}

/** `typed` has, for a corrected word, the spelling that the visitor typed and that one page has. */
export async function planQuery(
  index: Index,
  query: Query,
  request: SearchRequest,
  countPages: CountPages,
  typed = new Map<string, string>(),
): Promise<PlannedQuery> {
  const planning: Planning = { index, countPages, language: sentenceLanguage(query.words.map(({ word }) => word)) };
  const excluded = query.excluded.map((all) =>
    all.map((word) => ({ alternatives: termsOf(planning, word), need: "required" as const })),
  );
  const plain = query.words.filter(mayBeWidened);
  // An unfinished word will mostly be completed.
  for (const word of request.typing ? plain.slice(0, -1) : plain) preload(preloadHalves(planning, word));
  for (const { alternatives } of excluded.flat()) preload(countOf(index, alternatives));
  const { words, joins, choice } = await soughtWords(planning, query, Boolean(request.typing));
  for (const { word, readings } of words) {
    const spelling = typed.get(word);
    const share = 1 / SHARE.doubtfulCorrection;
    if (spelling) readings.push(await readingOf(index, termsOf(planning, spelling, { share }), spelling));
  }

  const needed = words.filter(({ need }) => need !== "optional");
  const count = () => countPages(needed.map(asWhole), RANKING.fewResults, scoreOf(planning, needed, []));
  const corrections = new Map<string, Correction | undefined>();
  if (needed.length > 0 && (await count()) < RANKING.fewResults) {
    const mayCorrect = !request.verbatim && choice.named.length === 0;
    const fields = filteredFields(index, query, request);
    // The files of its results are already on their way.
    if (needed.length === 1 && plain[0]) preload(spellingsAround(planning, plain[0].word));
    const widening = needed.filter(mayBeWidened).map(async (word) => {
      const others = needed.filter((other) => other !== word && other.readings.some(isIndexed)).map(asWhole);
      const correcting = mayCorrect ? correctionOf(planning, word, others, fields) : undefined;
      corrections.set(word.word, await lookFurther(planning, word, correcting));
    });
    await Promise.all(widening);
  }

  const corrected = withWords(query, (word) =>
    corrections.get(word)?.isSure ? corrections.get(word)?.word : undefined,
  );
  const offered = withWords(query, (word) => corrections.get(word)?.word);
  const suggestion = offered === corrected ? undefined : offered;
  if (corrected) {
    // The correction is searched as if it had been typed.
    const kept = [...corrections].flatMap(([word, one]) =>
      one?.isSure && one.isOnOnePage ? [[one.word.toLowerCase(), word] as const] : [],
    );
    const asTyped = { ...request, verbatim: true };
    const planned = await planQuery(index, parseQuery(corrected), asTyped, countPages, new Map(kept));
    return { ...planned, remarks: { ...planned.remarks, corrected, suggestion } };
  }

  const joined = joins.map(({ reading }): PlannedWord => ({ alternatives: reading.alternatives, need: "optional" }));
  const { probes, describe } = describer(planning, words, words.length + joins.length);
  const { named, chosenSite } = choice;
  const stages = stagesOf(words, [...joined, ...probes]);
  const plan = { stages, score: scoreOf(planning, words, joins), named, chosenSite, phrases: query.phrases, excluded };
  const isKnown = async (word: SoughtWord): Promise<boolean> =>
    named.length > 0 || word.readings.some(isIndexed) || (await countPages([orAsHalves(word)], 1)) > 0;
  const known = await Promise.all(needed.map(isKnown));
  return {
    plan,
    describe,
    remarks: { corrected, suggestion, unknown: needed.filter((_, at) => !known[at]).map(({ written }) => written) },
  };
}
