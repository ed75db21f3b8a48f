/** Turns a page into its terms, each with its level and marks. */

import { MARK, shortnessMark, toLevel } from "../../analysis/score.ts";
import { camelPieces, isWhole, plainText } from "../../analysis/spellings.ts";
import { BUILT_IN_STEMMERS, importStemmers, stemmerGroups } from "../../analysis/stemmers.ts";
import { stopLanguages } from "../../analysis/stop-words.ts";
import { fieldOf, type Stemmers } from "../../analysis/terms.ts";
import { WORD_WEIGHT } from "../../analysis/weights.ts";
import { IN_HEADING, splitWords, wordsAndWholes } from "../../analysis/words.ts";
import type { PublishedPage, PublishedSite } from "../../catalog/types.ts";
import { toImpact } from "../postings.ts";
import { pathWords, siteTerms } from "./site-terms.ts";
import { createVocabulary, type FieldTally, type Vocabulary } from "./vocabulary.ts";

// What the index's writer asks of the analysis of pages. vocabulary.ts provides it.

/** Gives a term its number, the same one each time. An analyser may keep the numbers for as long as it lives. */
export type NumberTerm = (term: string) => number;

/** Takes one term of a page with its impact. Of a term that comes twice, the higher level counts, and all marks. */
export type AddTerm = (term: number, impact: number) => void;

/** One is made for each worker thread, and made anew when it has met very many terms. It sees whole sites. */
export type Analyser<Tally> = {
  /** Prepares for the pages of a site, and gives the function that analyses each of them. */
  forSite(site: PublishedSite): Promise<(page: PublishedPage, add: AddTerm) => void>;
  /** What it has counted of the words that it met, as data that can be sent to another thread. */
  tally(): Tally;
};

export type WordTally = FieldTally[];

/** Where a word stands. With `MARK.forms` among the marks it stands there as itself, and sets the mark of its form. */
type Place = { weight: number; marks: number; titleShare: number };

/** Sums up one page at a time. Its arrays go by a term's number, so that a page allocates nothing for its terms. */
function createSums() {
  let [weights, titleShares, marks] = [new Float32Array(), new Float32Array(), new Uint16Array()];
  const seen: number[] = [];
  const SEEN = 0x100;

  function grow(term: number): void {
    const [oldWeights, oldShares, oldMarks] = [weights, titleShares, marks];
    const size = 2 * term + 1024;
    [weights, titleShares, marks] = [new Float32Array(size), new Float32Array(size), new Uint16Array(size)];
    weights.set(oldWeights);
    titleShares.set(oldShares);
    marks.set(oldMarks);
  }

  return {
    add({ firstTerm, terms, forms }: Vocabulary, word: number, place: Place): void {
      for (let at = firstTerm[word] ?? 0, end = firstTerm[word + 1] ?? 0; at < end; at++) {
        const term = terms[at] ?? 0;
        const form = forms[at] ?? 0;
        if (term >= marks.length) grow(term);
        if (!marks[term]) seen.push(term);
        marks[term] = (marks[term] ?? 0) | SEEN | (place.marks & (form | ~MARK.forms));
        weights[term] = (weights[term] ?? 0) + (form ? place.weight : place.weight * WORD_WEIGHT.part);
        if (place.titleShare > (titleShares[term] ?? 0)) titleShares[term] = place.titleShare;
      }
    },
    /** Hands over the page's terms, and forgets them. */
    flush(pageMarks: number, add: AddTerm): void {
      for (const term of seen) {
        const level = toLevel(weights[term] ?? 0, titleShares[term] ?? 0);
        add(term, toImpact(level, ((marks[term] ?? 0) & ~SEEN) | pageMarks));
        weights[term] = 0;
        titleShares[term] = 0;
        marks[term] = 0;
      }
      seen.length = 0;
    },
  };
}

const IN_EXCERPT: Place = { weight: 0, marks: MARK.forms | MARK.shown, titleShare: 0 };
const IN_ADDRESS: Place = { weight: WORD_WEIGHT.address, marks: 0, titleShare: 0 };
const IN_SITE_NAME: Place = { weight: WORD_WEIGHT.siteName, marks: 0, titleShare: 0 };

/** A chapter's number and stop words do not make a title longer. */
const isTelling = (word: string): boolean =>
  word.length > 1 && !/^\d+$/.test(word) && !isWhole(word) && stopLanguages(word).length === 0;

export function createAnalyser(numberTerm: NumberTerm): Analyser<WordTally> {
  const stemmers: Stemmers = { ...BUILT_IN_STEMMERS };
  const vocabularies = new Map<string, Vocabulary>();
  const sums = createSums();
  let siteNumber = 0;

  function vocabularyOf(language: string): Vocabulary {
    const field = fieldOf(language, stemmers);
    const vocabulary = vocabularies.get(field) ?? createVocabulary(field, stemmers, numberTerm);
    vocabularies.set(field, vocabulary);
    return vocabulary;
  }

  function analyse(page: PublishedPage, nameWords: string[], add: AddTerm): void {
    const vocabulary = vocabularyOf(page.language);
    /** Returns the number of words. */
    function addText(text: string, place: Place, isCounted = false): number {
      let count = 0;
      vocabulary.forEach(text, (word) => {
        sums.add(vocabulary, word, place);
        if (isCounted) vocabulary.count(word, siteNumber);
        count++;
      });
      return count;
    }
    const addWords = (words: string[], place: Place): number => addText(words.join(" "), place);

    let length = 0;
    for (const [key, text] of Object.entries(page.words)) {
      const weight = Number(key) % IN_HEADING;
      const marks = MARK.forms | (Number(key) >= IN_HEADING ? MARK.heading : 0);
      length += weight * addText(text, { weight, marks, titleShare: 0 }, true);
    }

    const title = plainText(page.title);
    const titleWords = [...new Set(wordsAndWholes(title))];
    const titleLength = titleWords.filter(isTelling).length || 1;
    const marks = MARK.forms | MARK.shown | MARK.heading;
    for (const word of titleWords) {
      const titleShare = Math.min((isWhole(word) ? splitWords(word).length : 1) / titleLength, 1);
      addText(word, { weight: 0, marks, titleShare }, true);
    }
    addWords(camelPieces(title), { weight: 1, marks: MARK.shown | MARK.heading, titleShare: 0 });
    addWords(wordsAndWholes(plainText(page.excerpt)), IN_EXCERPT);
    if (!page.addressWithheld) addWords([...new Set(pathWords(page.url))], IN_ADDRESS);
    addWords(nameWords, IN_SITE_NAME);
    sums.flush(shortnessMark(length), add);
  }

  return {
    async forSite(site) {
      siteNumber++;
      const groups = stemmerGroups([...new Set(site.pages.map(({ language }) => language))]);
      Object.assign(stemmers, ...(await Promise.all(groups.map(importStemmers))));
      const { holder, impacts, startPageWords } = siteTerms(site);
      return (page, add) => {
        analyse(page, page.isStartPage ? startPageWords : [], add);
        if (page.url === holder?.url) for (const [term, impact] of impacts) add(numberTerm(term), impact);
      };
    },
    tally: () => Array.from(vocabularies.values(), ({ tally }) => tally()),
  };
}
