/**
 * Decides about one page while lists are only partly read. It scores the page twice: with the postings that are known,
 * and as if every unread block held the page with the best impact that it can. The truth lies between the two.
 */
import type { OpenList, OpenLists } from "./lists.ts";
import type { SearchPlan } from "./plan.ts";
import { bindWords, createWordScores, scoreWords, type WordScores } from "./word-scores.ts";

export type Criteria = Pick<SearchPlan, "words" | "excluded" | "score"> & {
  /** One of the words that are not optional is enough. Required words are still required. */
  partial?: boolean;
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
  /** What is known of the words on the page. */
  known: WordScores;
  /** `ceilings` is the best that the unread blocks of each list can hold for the page. It is missing if all are read. */
  judge(impacts: Uint16Array, ceilings?: Uint16Array): void;
  /** Calls `visit` for each list whose unread blocks leave the last page in doubt. */
  forEachDoubt(visit: (list: number) => void): void;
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
    known: low.all,
    judge(impacts, ceilings) {
      known = impacts;
      scoreWords(words, impacts, low.all);
      if (!ceilings) {
        result.least = result.most = low.hasWords() && !low.isExcluded() ? low.score() : NO_MATCH;
        return;
      }
      for (let list = 0; list < best.length; list++) best[list] = impacts[list] || (ceilings[list] ?? 0);
      scoreWords(words, best, high.all);
      result.least = low.hasWords() && !high.isExcluded() ? low.score() : NO_MATCH;
      result.most = high.hasWords() && !low.isExcluded() ? high.score() : NO_MATCH;
    },
    forEachDoubt(visit) {
      const [a, b] = [low.all, high.all];
      for (let at = 0; at < words.length; at++) {
        if (a.has[at] === b.has[at] && a.scores[at] === b.scores[at] && a.marks[at] === b.marks[at]) continue;
        for (const list of words[at]?.lists ?? []) if (known[list] !== best[list]) visit(list);
      }
    },
  };
  return result;
}
