/** Shows why a page matched: marks in its title and excerpt, the words that it lacks, and those that it has elsewhere. */
import { MARK } from "../analysis/score.ts";
import { fieldOf, foldUmlauts, stemOfTerm } from "../analysis/terms.ts";
import type { Index } from "../index/reader.ts";
import type { StoredPage } from "../index/stored-pages.ts";
import { jumpTargets } from "./jump.ts";
import { longerWordsOf } from "./lexicon.ts";
import { type Marking, type Stretch, stretchesOf, toParts } from "./mark.ts";
import type { PlannedWord } from "./plan.ts";
import { type Reading, type SoughtWord, toPlannedWord } from "./readings.ts";
import type { SearchResult } from "./types.ts";

/** `has` and `marks` tell of each word of the plan whether and how the page has it. */
export type Describe = (
  page: StoredPage,
  has: boolean[],
  marks: number[],
) => Promise<Pick<SearchResult, "title" | "excerpt" | "missing" | "alsoOnPage" | "jumpTo">>;

/** Of a word's many completions, only the first are named. */
const MAX_PROBES = 5;

function stemsIn(readings: Reading[], field: string): Set<string> {
  const terms = readings
    .flatMap(({ alternatives }) => alternatives)
    .flatMap((alternative) => ("groups" in alternative ? alternative.groups.flat() : [alternative]));
  return new Set(terms.flatMap(({ term, scoreOnly }) => (scoreOnly ? [] : (stemOfTerm(term, field) ?? []))));
}

/**
 * `words` come first in the plan. The probes go into it from `firstProbe` on: they add nothing to the score, and tell
 * which of a word's readings a page has. `withLists` allows further downloads for the spelling that a link jumps to.
 */
export function describer(
  index: Index,
  words: SoughtWord[],
  firstProbe: number,
  withLists: boolean,
): { probes: PlannedWord[]; describe: Describe } {
  const probes: PlannedWord[] = [];
  const described = words.flatMap((word, at) => {
    if (word.need === "optional") return [];
    const named = word.readings.filter(({ label }) => label).slice(0, MAX_PROBES);
    const places = named.map((reading) => ({
      reading,
      at:
        word.readings.length === 1
          ? at
          : firstProbe + probes.push(toPlannedWord({ readings: [reading], need: "optional" })) - 1,
    }));
    // The lists load beside the results' own files. Without them the link only jumps less often.
    const longer = withLists && index.stemmers.de ? longerWordsOf(index, word.word).catch(() => []) : undefined;
    return { word, at, places, longer };
  });

  const describe: Describe = async (page, has, marks) => {
    const field = fieldOf(page.language, index.stemmers);
    const [inTitle, inExcerpt]: [Stretch[], Stretch[]] = [[], []];
    const [missing, alsoOnPage, jumpTo] = [[] as string[], new Set<string>(), [] as string[]];
    for (const { word, at, places, longer } of described) {
      const found = places.find((place) => has[place.at]);
      const isShown = ((marks[at] ?? 0) & MARK.shown) !== 0;
      const isSplit = found?.reading.alternatives.some((alternative) => "groups" in alternative) ?? false;
      const marking: Marking = {
        field,
        stemmers: index.stemmers,
        stems: stemsIn(word.readings, field),
        asParts: isShown || isSplit,
      };
      const before = inTitle.length + inExcerpt.length;
      inTitle.push(...stretchesOf(page.title, marking));
      inExcerpt.push(...stretchesOf(page.excerpt, marking));
      if (!has[at]) missing.push(word.correction ?? word.written);
      if (!found?.reading.label || isShown || inTitle.length + inExcerpt.length > before) continue;

      const forms = (marks[found.at] ?? 0) & MARK.forms;
      // An address sets no mark of a form, and its words are not on the page.
      if (
        !forms &&
        !isSplit &&
        foldUmlauts(`${page.url} ${page.site.name}`.toLowerCase()).includes(foldUmlauts(word.word))
      )
        continue;
      alsoOnPage.add(found.reading.label);
      if (jumpTo.length === 0) jumpTo.push(...(await jumpTargets(found.reading.label, forms, marking, longer)));
    }
    return {
      title: toParts(page.title, inTitle),
      excerpt: toParts(page.excerpt, inExcerpt),
      missing,
      alsoOnPage: [...alsoOnPage],
      jumpTo,
    };
  };
  return { probes, describe };
}
