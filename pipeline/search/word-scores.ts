/** Works out what the words of a plan are worth on one page, from the page's impact in each posting list. */
import { marksOf } from "../index/impact.ts";
import type { OpenList, OpenLists } from "./lists.ts";
import type { PlannedTerm, PlannedWord } from "./plan.ts";

/** A term that the index has, with the position of its list among all lists of the words. */
type BoundTerm = Required<Pick<PlannedTerm, "worth" | "needsMarks" | "scoreOnly">> & { list: number };
export type BoundWord = { terms: BoundTerm[]; combinations: BoundTerm[][][]; lists: number[] };

/** For each word: whether the page has it, its score and its marks. */
export type WordScores = { has: Uint8Array; scores: Float64Array; marks: Uint8Array };

export async function bindWords(
  words: PlannedWord[],
  open: OpenLists,
): Promise<{ words: BoundWord[]; lists: OpenList[] }> {
  const termsOf = ({ alternatives }: PlannedWord): PlannedTerm[] =>
    alternatives.flatMap((alternative) => ("groups" in alternative ? alternative.groups.flat() : alternative));
  const listsOf = new Map(
    await Promise.all(words.flatMap(termsOf).map(async (term) => [term, await open(term)] as const)),
  );
  const lists = [...new Set([...listsOf.values()].flat())];

  const bind = (term: PlannedTerm): BoundTerm[] =>
    (listsOf.get(term) ?? []).map((list) => ({
      list: lists.indexOf(list),
      worth: term.worth,
      needsMarks: term.needsMarks ?? 0,
      scoreOnly: term.scoreOnly ?? false,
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

export function createWordScores(words: number): WordScores {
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
export function scoreWords(words: BoundWord[], impacts: Uint16Array, result: WordScores): void {
  for (let at = 0; at < words.length; at++) {
    const { terms, combinations } = words[at] as BoundWord;
    let has = 0;
    let score = 0;
    let marks = 0;
    for (const term of terms) {
      const impact = impacts[term.list] ?? 0;
      if (!counts(term, impact)) continue;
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
    result.scores[at] = score;
    result.marks[at] = marks;
  }
}
