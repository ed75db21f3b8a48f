/**
 * Decides about one page while lists are only partly read. It scores the page twice: with the postings that are known,
 * and as if every unread block held the page with the best impact that it can. The truth lies between the two.
 */
import { marksOf } from "../index/postings.ts";
import { impactOn, type OpenList, type OpenLists } from "./lists.ts";
import type { PlannedTerm, PlannedWord, SearchPlan, Stage } from "./plan.ts";
import { termsIn } from "./readings.ts";

// Works out what the words of a plan are worth on one page, from the page's impact in each posting list.

/** A term that the index has, with the position of its list among all lists of the words. */
type BoundTerm = Required<Pick<PlannedTerm, "worth" | "needsMarks" | "scoreOnly" | "overrides">> & { list: number };
type BoundWord = { terms: BoundTerm[]; combinations: BoundTerm[][][]; lists: number[] };

/** For each word: whether the page has it, its score and its marks. */
export type WordScores = { has: Uint8Array; scores: Float64Array; marks: Uint8Array };

async function bindWords(words: PlannedWord[], open: OpenLists): Promise<{ words: BoundWord[]; lists: OpenList[] }> {
  const terms = words.flatMap(({ alternatives }) => termsIn(alternatives));
  const listsOf = new Map(await Promise.all(terms.map(async (term) => [term, await open(term)] as const)));
  const lists = [...new Set([...listsOf.values()].flat())];

  const bind = (term: PlannedTerm): BoundTerm[] =>
    (listsOf.get(term) ?? []).map((list) => ({
      list: lists.indexOf(list),
      worth: term.worth,
      needsMarks: term.needsMarks ?? 0,
      scoreOnly: term.scoreOnly ?? false,
      overrides: term.overrides ?? 0,
    }));
  const bindWord = ({ alternatives }: PlannedWord): BoundWord => {
    const terms = alternatives.flatMap((alternative) => ("groups" in alternative ? [] : bind(alternative)));
    const combinations = alternatives
      .flatMap((alternative) =>
        "groups" in alternative ? [alternative.groups.map((group) => group.flatMap(bind))] : [],
      )
      .filter((groups) => groups.every((group) => group.length > 0));
    return { terms, combinations, lists: [...terms, ...combinations.flat(2)].map(({ list }) => list) };
  };
  return { words: words.map(bindWord), lists };
}

function createWordScores(words: number): WordScores {
  return { has: new Uint8Array(words), scores: new Float64Array(words), marks: new Uint8Array(words) };
}

const counts = ({ needsMarks }: BoundTerm, impact: number): boolean =>
  impact > 0 && (needsMarks === 0 || (impact & needsMarks) !== 0);

/** The mean of each group's best term, or -1 where the page has no term of some group. */
function scoreCombination(groups: BoundTerm[][], impacts: Uint16Array): number {
  let sum = 0;
  for (const group of groups) {
    let best = -1;
    for (const term of group) {
      const impact = impacts[term.list] ?? 0;
      if (counts(term, impact)) best = Math.max(best, term.worth(impact));
    }
    if (best < 0) return -1;
    sum += best;
  }
  return sum / groups.length;
}

/** Fills `result` for a page that has these impacts, with 0 for a list that does not hold it. */
function scoreWords(words: BoundWord[], impacts: Uint16Array, result: WordScores): void {
  for (let at = 0; at < words.length; at++) {
    const { terms, combinations } = words[at] as BoundWord;
    let has = 0;
    let score = 0;
    let marks = 0;
    let overriding: BoundTerm | undefined;
    for (const term of terms) {
      const impact = impacts[term.list] ?? 0;
      if (!counts(term, impact)) continue;
      if (term.overrides) overriding = term;
      score = Math.max(score, term.worth(impact));
      if (term.scoreOnly) continue;
      has = 1;
      marks |= marksOf(impact);
    }
    for (const groups of combinations) {
      const mean = scoreCombination(groups, impacts);
      if (mean >= 0) has = 1;
      score = Math.max(score, mean);
    }
    result.has[at] = has;
    result.scores[at] = overriding ? overriding.worth(impacts[overriding.list] ?? 0) : score;
    result.marks[at] = overriding ? overriding.overrides : marks;
  }
}

export type Criteria = Stage &
  Pick<SearchPlan, "excluded" | "score"> & {
    /** Each required word has to have one of these marks. */
    requiredMarks?: number;
  };

/** Stands for the score of a page that does not match. */
export const NO_MATCH = -1;

/** One object is used for page after page, since a query may judge half a million. */
export type Judge = {
  lists: OpenList[];
  /** For each word that a page cannot do without, the positions of its lists. */
  essential: number[][];
  /** No word is needed, so pages match that are in no list. */
  matchesEveryPage: boolean;
  /** The page's score if it surely matches, and the most that it can score if it may. */
  least: number;
  most: number;
  /** What the postings that have been read say about the words on one page. */
  wordsOn(page: number): WordScores;
  /** `ceilings` is the best that the unread blocks of each list can hold for the page. It is missing if all are read. */
  judge(impacts: Uint16Array, ceilings?: Uint16Array): void;
  /** Raises the entry of each list whose unread blocks leave the last page in doubt to at least `score`. */
  raiseDoubts(doubts: Float32Array, score: number): void;
};

export async function createJudge(criteria: Criteria, open: OpenLists): Promise<Judge> {
  const { words, lists } = await bindWords([...criteria.words, ...criteria.excluded.flat()], open);
  const positionsOf = (...needs: string[]): number[] =>
    criteria.words.flatMap(({ need }, at) => (needs.includes(need) ? at : []));
  const [required, needed] = [positionsOf("required"), positionsOf("required", "wanted")];
  let next = criteria.words.length;
  const exclusions = criteria.excluded.map((group) => group.map(() => next++));

  /** The words' scores on a page, and what follows from them. */
  function createReading() {
    const all = createWordScores(words.length);
    const [scores, marks] = [
      all.scores.subarray(0, criteria.words.length),
      all.marks.subarray(0, criteria.words.length),
    ];
    const has = (word: number): boolean => all.has[word] === 1;
    const { requiredMarks, partial } = criteria;
    const hasRequired = (word: number): boolean =>
      requiredMarks ? ((marks[word] ?? 0) & requiredMarks) !== 0 : has(word);
    return {
      all,
      hasWords: (): boolean => required.every(hasRequired) && (partial ? needed.some(has) : needed.every(has)),
      isExcluded: (): boolean => exclusions.some((group) => group.every(has)),
      score: (): number => criteria.score(scores, marks),
    };
  }

  const [low, high] = [createReading(), createReading()];
  const best = new Uint16Array(lists.length);
  let known: Uint16Array = best;

  const result: Judge = {
    lists,
    essential: (criteria.partial ? required : needed).map((word) => words[word]?.lists ?? []),
    matchesEveryPage: needed.length === 0,
    least: NO_MATCH,
    most: NO_MATCH,
    wordsOn(page) {
      const scores = createWordScores(words.length);
      scoreWords(
        words,
        Uint16Array.from(lists, (list) => impactOn(list, page)),
        scores,
      );
      return scores;
    },
    judge(impacts, ceilings) {
      known = impacts;
      scoreWords(words, impacts, low.all);
      let isKnown = true;
      for (let list = 0; ceilings && list < best.length; list++) {
        best[list] = impacts[list] || (ceilings[list] ?? 0);
        isKnown &&= best[list] === impacts[list];
      }
      if (isKnown) {
        result.least = result.most = low.hasWords() && !low.isExcluded() ? low.score() : NO_MATCH;
        return;
      }
      scoreWords(words, best, high.all);
      result.least = low.hasWords() && !high.isExcluded() ? low.score() : NO_MATCH;
      result.most = high.hasWords() && !low.isExcluded() ? high.score() : NO_MATCH;
    },
    raiseDoubts(doubts, score) {
      const a = low.all;
      const b = high.all;
      for (let at = 0; at < words.length; at++) {
        if (a.has[at] === b.has[at] && a.scores[at] === b.scores[at] && a.marks[at] === b.marks[at]) continue;
        for (const list of words[at]?.lists ?? []) {
          if (known[list] !== best[list] && score > (doubts[list] ?? 0)) doubts[list] = score;
        }
      }
    },
  };
  return result;
}
