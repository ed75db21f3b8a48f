/** Turns a page into its terms, each with its level and marks. */
import { domainToUnicode } from "node:url";
import { MARK, type Occurrences, scoreOf, shortnessMark, toLevel } from "../../analysis/score.ts";
import { camelPieces, isWhole, plainText } from "../../analysis/spellings.ts";
import { BUILT_IN_STEMMERS, germanStemOf, importStemmers, stemmerGroups } from "../../analysis/stemmers.ts";
import { stopLanguages } from "../../analysis/stop-words.ts";
import { FIELD, fieldOf, fold, type Stemmers, siteNameTerm, toTerm } from "../../analysis/terms.ts";
import { SCORE, SITE_SCORE, WORD_WEIGHT } from "../../analysis/weights.ts";
import { IN_HEADING, splitWords, WORD_LIMIT, wordsAndWholes, wordsOf } from "../../analysis/words.ts";
import type { PublishedPage, PublishedSite } from "../../catalog/types.ts";
import { bareHost } from "../../policy/address.ts";
import { grown } from "../bytes.ts";
import { toImpact } from "../postings.ts";
import { createVocabulary, type FieldTally, type NumberTerm, partsOf, type Vocabulary } from "./vocabulary.ts";

// The terms that stand for a site as a whole: its names, and each of their words.

/** What people leave out when they name a club or a firm: its article, its legal form and its year. */
const ARTICLE = /^(der|die|das|the) /;
const FORMALITIES = /( (e v|ev|e g|eg|g?gmbh|ag|ug|kg|ohg|gbr|co|ltd|inc|llc|von|seit|(1[6-9]|20)\d\d))+$/;

/** A site's name in full and as people say it, each as its words. The last is the shortest. */
function waysToSay(name: string): string[][] {
  const full = splitWords(name).join(" ");
  const short = full.replace(FORMALITIES, "");
  return [...new Set([full, short, short.replace(ARTICLE, "")])].map((text) => text.split(" "));
}

/** The words of a site's address, and of the title and the headings of its start page. */
type OwnWords = { address: string[]; title: string[]; headings: string[] };

/**
 * Whether a site calls itself by a name, which anyone may have written into its site file. One word in a heading is
 * more often a topic than a name.
 */
function bearsName(name: string[], { address, title, headings }: OwnWords): boolean {
  const joined = fold(name.join(""));
  const isAddress = address.some((_, from) =>
    address.slice(from).some((_, more) => fold(address.slice(from, from + more + 1).join("")) === joined),
  );
  const own = new Set([...address, ...title, ...(name.length > 1 ? headings : [])].map(fold));
  return isAddress || name.every((word) => own.has(fold(word)));
}

/** An address has any number of words, but a name is among its first. */
const MAX_ADDRESS_WORDS = 20;

type SiteTerms = {
  /** The level of a word of the site's own name is the percentage of that name which it makes up. */
  levels: [term: string, level: number][];
  words: string[];
  /** Those of its host and of the names that it bears. They make its start page the best of its pages for each. */
  ownWords: string[];
};

function pathWords(url: string): string[] {
  const path = new URL(url).pathname.replace(/(\/index)?\.\w{2,5}$/, "");
  // Unlike decodeURI, this accepts a broken escape.
  return splitWords(new URLSearchParams(`p=${path.replaceAll("&", " ")}`).get("p") ?? "");
}

function headingWords({ words, excerpt }: PublishedPage): string[] {
  const inHeadings = Object.entries(words).filter(([weight]) => Number(weight) >= IN_HEADING);
  return [...inHeadings.flatMap(([, text]) => text.split(" ")), ...splitWords(excerpt)];
}

/** `holder` gets these terms: the start page or, where that is not indexed, another one. */
function siteTerms(site: PublishedSite, holder: PublishedPage): SiteTerms {
  const start = holder.isStartPage ? holder : undefined;
  const asciiHost = bareHost(new URL(site.url));
  const host = splitWords(domainToUnicode(asciiHost) || asciiHost);
  const names = waysToSay(site.name);
  const shortName = names.at(-1) ?? [];
  const own = {
    address: [...host, ...pathWords(site.url)].slice(0, MAX_ADDRESS_WORDS),
    title: splitWords(start?.title ?? ""),
    headings: start ? headingWords(start) : [],
  };
  const isBorne = bearsName(shortName, own);
  const onStartPage = [...own.title, ...own.headings, ...wordsOf(start?.words ?? {})];
  const isUsed = (word: string): boolean =>
    fold(own.address.join("")).includes(fold(word)) || onStartPage.includes(word);

  // The ending of the host, which a site without a name has in its name too, says nothing about it.
  const isTelling = (word: string): boolean =>
    word !== "" && word !== host.at(-1) && word.length <= WORD_LIMIT.length && stopLanguages(word).length === 0;
  const [hostWords, nameWords] = [host.filter(isTelling), shortName.filter(isTelling)];
  const ownWords = [...new Set([...hostWords, ...(isBorne ? nameWords : [])])];
  const usedWords = [...ownWords, ...nameWords.filter(isUsed)];
  const terms = (words: string[], field: string, level: (word: string) => number): SiteTerms["levels"] =>
    words.map((word) => [toTerm(germanStemOf(word), field), level(word)]);
  const asName = (words: string[]) =>
    terms(words, FIELD.siteWord, ({ length }) => (start ? Math.ceil((100 * length) / words.join("").length) : 1));
  const parts = usedWords.flatMap((word) => partsOf(word, holder.language));
  const wholeNames = start ? [host, splitWords(asciiHost), ...(isBorne ? names : [])] : [];
  return {
    levels: [
      ...wholeNames.map((words): [string, number] => [siteNameTerm(words), 1]),
      ...asName(hostWords),
      ...asName(isBorne ? nameWords : []),
      ...terms(usedWords, FIELD.siteWord, () => 1),
      ...terms(parts, FIELD.nearSiteWord, () => toLevel(SITE_SCORE.near)),
      ...terms(nameWords, FIELD.nearSiteWord, () => toLevel(SITE_SCORE.least)),
    ],
    words: [...hostWords, ...nameWords],
    ownWords,
  };
}

/** Takes one term of a page with its impact. Of a term that comes twice, the higher level counts, and all marks. */
type AddTerm = (term: number, impact: number) => void;

/** One is made for each worker thread, and made anew when it has met very many terms. It sees whole sites. */
type Analyser = {
  /** Prepares for the pages of a site, and gives the function that analyses each of them. */
  forSite(site: PublishedSite): Promise<(page: PublishedPage, add: AddTerm) => void>;
  /** What it has counted of the words that it met, as data that can be sent to another thread. */
  tally(): FieldTally[];
};

/** Where a word stands. With `MARK.forms` among the marks it stands there as itself, and sets the mark of its form. */
type Place = Occurrences & { marks: number };

const placeOf = ({ text = 0, heading = 0, address = 0, titleShare = 0, marks = 0 }: Partial<Place>): Place => ({
  text,
  heading,
  address,
  titleShare,
  marks,
});

const IN_EXCERPT = placeOf({ marks: MARK.forms | MARK.shown });
const IN_ADDRESS = placeOf({ address: 1 });
const IN_SITE_NAME = placeOf({ heading: 1, address: 1 });
const IN_TITLE_WORD = placeOf({ text: 1, marks: MARK.shown | MARK.heading });

/** Sums up one page at a time. Its places are used again for the next, so that a page allocates nothing for its terms. */
function createSums() {
  const [terms, places]: [number[], Place[]] = [[], []];
  /** For each term that the page has, its position among `terms` plus one. */
  let positions = new Uint32Array(1024);

  function sumOf(term: number): Place {
    if (term >= positions.length) positions = grown(positions, term);
    positions[term] ||= terms.push(term);
    if (places.length < terms.length) places.push(placeOf({}));
    return places[(positions[term] ?? 0) - 1] as Place;
  }

  return {
    add(vocabulary: Vocabulary, word: number, place: Place): void {
      for (let at = vocabulary.firstTerm[word] ?? 0, end = vocabulary.firstTerm[word + 1] ?? 0; at < end; at++) {
        const sum = sumOf(vocabulary.terms[at] ?? 0);
        const form = vocabulary.forms[at] ?? 0;
        const share = form ? 1 : WORD_WEIGHT.part;
        sum.marks |= place.marks & (form | ~MARK.forms);
        sum.text += share * place.text;
        sum.heading += share * place.heading;
        sum.address += share * place.address;
        sum.titleShare = Math.max(sum.titleShare, place.titleShare);
      }
    },
    /** Hands over the terms of a page of so many words, and forgets them. */
    flush(words: number, factor: number, add: AddTerm): void {
      const shortness = shortnessMark(words);
      for (let at = 0; at < terms.length; at++) {
        const term = terms[at] ?? 0;
        const sum = places[at] as Place;
        add(term, toImpact(toLevel(factor * scoreOf(sum, shortness)), sum.marks | shortness));
        sum.text = sum.heading = sum.address = sum.titleShare = sum.marks = positions[term] = 0;
      }
      terms.length = 0;
    },
  };
}

/** A chapter's number and stop words do not make a title longer. */
const isTelling = (word: string): boolean =>
  word.length > 1 && !/^\d+$/.test(word) && !isWhole(word) && stopLanguages(word).length === 0;

export function createAnalyser(numberTerm: NumberTerm): Analyser {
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

  function analyse(page: PublishedPage, nameWords: string[], factor: number, add: AddTerm): void {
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
    for (const [key, words] of Object.entries(page.words)) {
      const heading = Number(Number(key) >= IN_HEADING);
      const text = Math.max((Number(key) % IN_HEADING) - heading * WORD_WEIGHT.heading, 0);
      const place = placeOf({ text, heading, marks: MARK.forms | (heading * MARK.heading) });
      length += text * addText(words, place, true);
    }

    const title = plainText(page.title);
    const titleWords = [...new Set(wordsAndWholes(title))];
    const titleLength = titleWords.filter(isTelling).length || 1;
    for (const word of titleWords) {
      const titleShare = Math.min((isWhole(word) ? splitWords(word).length : 1) / titleLength, 1);
      addText(word, placeOf({ titleShare, marks: MARK.forms | MARK.shown | MARK.heading }), true);
    }
    addWords(camelPieces(title), IN_TITLE_WORD);
    addWords(wordsAndWholes(plainText(page.excerpt)), IN_EXCERPT);
    if (!page.addressWithheld) addWords([...new Set(pathWords(page.url))], IN_ADDRESS);
    addWords(nameWords, IN_SITE_NAME);
    sums.flush(length, factor, add);
  }

  return {
    async forSite(site) {
      siteNumber++;
      const groups = stemmerGroups([...new Set(site.pages.map(({ language }) => language))]);
      Object.assign(stemmers, ...(await Promise.all(groups.map(importStemmers))));
      const holder = site.pages.find(({ isStartPage }) => isStartPage) ?? site.pages[0];
      if (!holder) return () => {};
      const { levels, words, ownWords } = siteTerms(site, holder);
      for (const word of words) vocabularyOf(holder.language).indirect.add(word);
      return (page, add) => {
        const isTranslation = holder.isStartPage && page.language !== holder.language && page.language !== "und";
        const factor =
          (page.unlinked ? SCORE.unlinked : 1) *
          (isTranslation ? SCORE.secondLanguage : 1) *
          (page.isPost ? SCORE.post : 1);
        analyse(page, page.isStartPage ? ownWords : [], factor, add);
        if (page === holder) for (const [term, level] of levels) add(numberTerm(term), toImpact(level, 0));
      };
    },
    tally: () => Array.from(vocabularies.values(), ({ tally }) => tally()),
  };
}
