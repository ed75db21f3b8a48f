/** Gives each word of a query the readings that are always searched. */
import { forEachWhole } from "../analysis/spellings.ts";
import { fold } from "../analysis/terms.ts";
import { SCORE, SHARE } from "../analysis/weights.ts";
import { completionsOf } from "./lexicon.ts";
import type { Query, QueryWord } from "./query.ts";
import {
  choosesSite,
  countOf,
  isIndexed,
  type Planning,
  readingOf,
  readingsOf,
  type SoughtWord,
  scaled,
  termsOf,
  type WordReading,
  writtenLike,
} from "./readings.ts";
import { stopWordFields, withoutFraming } from "./sentence.ts";
import { chooseSite, type SiteChoice, type SiteUse, siteReadings } from "./site-words.ts";

/** How many words of a query can stand for one synonym. */
const MAX_RUN = 4;
const COMPLETIONS = { words: 40, files: 4 };

/** A word that is given twice counts once, in its strictest use: quoted, or at least not as a stop word. */
function distinct(words: QueryWord[]): QueryWord[] {
  const byWord = new Map<string, QueryWord>();
  for (const word of words) {
    const earlier = byWord.get(fold(word.word));
    if (!earlier || word.quoted || (earlier.stop && !word.stop)) byWord.set(fold(word.word), word);
  }
  return [...byWord.values()];
}

/** The stretches of neighbouring words that a word is in. */
function runsWith(word: QueryWord, words: QueryWord[]): string[][] {
  const runs = words.flatMap((_, from) =>
    words.slice(from, from + MAX_RUN).map((_, more) => words.slice(from, from + more + 1)),
  );
  return runs.filter((run) => run.includes(word)).map((run) => run.map(({ word }) => word));
}

/** The most frequent completions, as far as they need only a few downloads. */
async function completionsFor(planning: Planning, word: string): Promise<string[]> {
  const { index } = planning;
  const files = new Set<number>();
  return (await completionsOf(index, word)).slice(0, COMPLETIONS.words).filter((completion) => {
    const needed = termsOf(planning, completion).map(({ term }) => index.partOf(term));
    if (completion === word || (files.size >= COMPLETIONS.files && needed.some((file) => !files.has(file))))
      return false;
    for (const file of needed) files.add(file);
    return true;
  });
}

/** Only the likeliest completion gets its forms and synonyms, which cost further downloads. */
async function completionReadings(
  planning: Planning,
  written: string,
  completions: string[],
  use: SiteUse,
): Promise<WordReading[]> {
  const readings = completions.map(async (word, at) => {
    const label = writtenLike(written, word);
    const own =
      at === 0 ? readingsOf(planning, word, label) : readingOf(planning.index, termsOf(planning, word), label);
    return (await Promise.all([own, siteReadings(planning, word, at === 0 || use === "one" ? use : "several")])).flat();
  });
  const found = (await Promise.all(readings)).flat().filter(isIndexed);
  return found.map((one) => ({ ...one, alternatives: scaled(one.alternatives, SHARE.completion), isCompletion: true }));
}

/** Neighbouring words of a query that a page may write as one: "Wi-Fi" and "wifi", "B 27" and "B27". */
type Run = { pieces: QueryWord[]; factor: number };

/** `factor` is what the joined word adds to the score of its pieces. */
export type Join = Run & { reading: WordReading };

const endOf = ({ index, written }: QueryWord): number => index + written.length;
const isNumber = ({ word }: QueryWord): boolean => /^\d/.test(word);

function mayJoin(text: string, first: QueryWord, second: QueryWord): boolean {
  if (first.quoted || isNumber(first) || !/^[ .-]?$/.test(text.slice(endOf(first), second.index))) return false;
  return isNumber(second) || !(first.stop || second.stop);
}

/** Their terms mostly lie in the same file as that of the first piece. */
function joinableRuns(planning: Planning, { text, words }: Query): (Run & { joined: string })[] {
  const runs: (Run & { joined: string })[] = [];
  forEachWhole(text, (whole, start, end) => {
    const pieces = words.filter(({ index }) => index >= start && index < end);
    if (pieces.length > 1)
      runs.push({ pieces, factor: SCORE.whole, joined: whole.replace(/[^\p{L}\p{N}\p{M}]/gu, "") });
  });
  for (const [at, first] of words.entries()) {
    const second = words[at + 1];
    if (!second || planning.language || !mayJoin(text, first, second)) continue;
    if (runs.some(({ pieces }) => pieces.includes(first) && pieces.includes(second))) continue;
    runs.push({ pieces: [first, second], factor: SCORE.joined, joined: first.word + second.word });
  }
  return runs;
}

export async function soughtWords(
  planning: Planning,
  query: Query,
  typing: boolean,
): Promise<{ words: SoughtWord[]; joins: Join[]; choice: SiteChoice }> {
  const { index } = planning;
  const all = planning.language ? withoutFraming(query, planning.language) : query.words;
  const unique = distinct(all);
  const telling = unique.filter(({ stop }) => !stop);
  const unfinished = typing ? unique.find((word) => !word.quoted && endOf(word) === query.text.length) : undefined;
  const completing = unfinished ? completionsFor(planning, unfinished.word) : Promise.resolve([]);

  /** A beginning that is no word of the index stands for its likeliest completion. */
  async function meant(word: QueryWord): Promise<string> {
    if (word !== unfinished || (await countOf(index, termsOf(planning, word.word))) > 0) return word.word;
    return (await completing)[0] ?? word.word;
  }
  const typed = query.words.map(({ word }) => word);
  const choosing = Promise.all(telling.map(meant)).then((words) => chooseSite(index, typed, words));

  async function toSought(word: QueryWord): Promise<SoughtWord> {
    const need = word.quoted ? "required" : word.stop && telling.length > 0 ? "optional" : "wanted";
    const fields = need === "optional" ? stopWordFields(planning, word.word) : undefined;
    const options = { fields, wholeWords: need !== "wanted" };
    const readings = await Promise.all([
      need === "optional"
        ? readingOf(index, termsOf(planning, word.word, options), word.written)
        : readingsOf(planning, word.word, word.written, word.quoted ? [] : runsWith(word, all), options),
      need === "wanted" ? choosing.then(({ use }) => siteReadings(planning, word.word, use)) : [],
      word === unfinished
        ? Promise.all([completing, choosing]).then(([words, { use }]) =>
            completionReadings(planning, word.written, words, use),
          )
        : [],
    ]);
    return { ...word, need, readings: readings.flat(), asHalves: [], halves: [] };
  }

  const joining = joinableRuns(planning, query).map(async ({ pieces, factor, joined }) => {
    const label = query.text.slice(pieces[0]?.index, Math.max(...pieces.map(endOf)));
    const [reading, { use }] = await Promise.all([
      readingOf(index, termsOf(planning, joined, { share: SHARE.otherForm }), label),
      choosing,
    ]);
    const ofSites = await siteReadings(planning, joined, pieces.length < telling.length ? use : "several");
    return { pieces, factor: factor / SHARE.otherForm, reading, ofSites };
  });
  const [words, joins, choice] = await Promise.all([Promise.all(unique.map(toSought)), Promise.all(joining), choosing]);
  for (const { pieces, reading, ofSites } of joins) {
    const readings = [reading, ...ofSites].filter(isIndexed);
    for (const word of words) if (pieces.some((piece) => piece.word === word.word)) word.readings.unshift(...readings);
  }
  // A page gains nothing by writing out its site's host.
  const isOfSite = (piece: QueryWord): boolean => words.some((word) => word.word === piece.word && choosesSite(word));
  return { words, joins: joins.filter(({ reading, pieces }) => isIndexed(reading) && !pieces.every(isOfSite)), choice };
}
