/** Shows why a page matched: marks in its title and excerpt, the words that it lacks, and those that it has elsewhere. */
import { MARK } from "../analysis/score.ts";
import { fieldOf, foldUmlauts, stemOf, stemOfTerm } from "../analysis/terms.ts";
import { splitWords } from "../analysis/words.ts";
import type { StoredPage } from "../index/stored-pages.ts";
import { jumpTargets, spellingsAround } from "./jump.ts";
import { type Marking, stretchesOf, toParts } from "./mark.ts";
import type { PlannedWord } from "./plan.ts";
import { type Planning, type SoughtWord, toPlannedWord, type WordReading } from "./readings.ts";
import type { SearchResult } from "./types.ts";

/** `has` and `marks` tell of each word of the plan whether and how the page has it. */
export type Describe = (
  page: StoredPage,
  has: boolean[],
  marks: number[],
) => Promise<Pick<SearchResult, "title" | "excerpt" | "missing" | "alsoOnPage" | "jumpTo">>;

/** Of a word's many completions, only the first are named. */
const MAX_PROBES = 5;

const isCombination = ({ alternatives }: WordReading): boolean =>
  alternatives.some((alternative) => "groups" in alternative);

function stemsIn(readings: WordReading[], field: string): Set<string> {
  const terms = readings
    .flatMap(({ alternatives }) => alternatives)
    .flatMap((alternative) => ("groups" in alternative ? alternative.groups.flat() : [alternative]));
  return new Set(terms.flatMap(({ term, scoreOnly }) => (scoreOnly ? [] : (stemOfTerm(term, field) ?? []))));
}

/** The words of a reading that a page has, but that the visitor does not see in the result. */
function unseenLabels(page: StoredPage, reading: WordReading, forms: number, marking: Marking): string[] {
  const { field, stemmers } = marking;
  const place = foldUmlauts(`${page.url} ${page.site.name}`.toLowerCase());
  return reading.labels.filter((label) => {
    // The address and the site's name set no mark of a form, and their words are not on the page.
    if (!forms && !isCombination(reading) && place.includes(foldUmlauts(label.toLowerCase()))) return false;
    const stems = new Set(splitWords(label).map((word) => stemOf(word, field, stemmers)));
    return stretchesOf(`${page.title}\n${page.excerpt}`, { ...marking, stems }).length === 0;
  });
}

/**
 * `words` come first in the plan, and the probes go into it from `firstProbe` on. A probe adds nothing to the score. It
 * tells whether a page has one of a word's readings.
 */
export function describer(
  planning: Planning,
  words: SoughtWord[],
  firstProbe: number,
): { probes: PlannedWord[]; describe: Describe } {
  const { stemmers } = planning.index;
  const probes: PlannedWord[] = [];
  const probeFor = (reading: WordReading): number =>
    firstProbe + probes.push(toPlannedWord({ readings: [reading], need: "optional" })) - 1;
  const described = words.flatMap((word, at) => {
    if (word.need === "optional") return [];
    const named = word.readings.filter(({ labels }) => labels.length > 0).slice(0, MAX_PROBES);
    const places = named.map((reading) => ({ reading, at: word.readings.length === 1 ? at : probeFor(reading) }));
    return { word, at, places, spellings: spellingsAround(planning, word.word) };
  });

  const describe: Describe = async (page, has, marks) => {
    const field = fieldOf(page.language, stemmers);
    const matches = described.map(({ word, at, places, spellings }) => {
      const found = places.find((place) => has[place.at]);
      const isShown = ((marks[at] ?? 0) & MARK.shown) !== 0;
      const asParts = isShown || (found !== undefined && isCombination(found.reading));
      const marking: Marking = { field, stemmers, stems: stemsIn(word.readings, field), asParts };
      const forms = found ? (marks[found.at] ?? 0) & MARK.forms : 0;
      const unseen = found && !isShown ? unseenLabels(page, found.reading, forms, marking) : [];
      return { marking, forms, unseen, spellings };
    });
    const marked = (text: string) =>
      toParts(
        text,
        matches.flatMap(({ marking }) => stretchesOf(text, marking)),
      );
    const elsewhere = matches.filter(({ unseen }) => unseen.length > 0);
    // The spelling of a whole word is surer than that of a compound around it.
    const first = elsewhere.find(({ forms }) => forms) ?? elsewhere[0];
    return {
      title: marked(page.title),
      excerpt: marked(page.excerpt),
      missing: described.filter(({ at }) => !has[at]).map(({ word }) => word.correction ?? word.written),
      alsoOnPage: [...new Set(matches.flatMap(({ unseen }) => unseen))],
      jumpTo: first?.unseen[0] ? jumpTargets(first.unseen[0], first.forms, first.marking, await first.spellings) : [],
    };
  };
  return { probes, describe };
}
