/** The terms that stand for a site as a whole: its names, and each of their words. */

import { domainToUnicode } from "node:url";
import { toLevel } from "../../analysis/score.ts";
import { germanStemOf } from "../../analysis/stemmers.ts";
import { stopLanguages } from "../../analysis/stop-words.ts";
import { FIELD, fold, siteNameTerm, toTerm } from "../../analysis/terms.ts";
import { SITE_SCORE } from "../../analysis/weights.ts";
import { IN_HEADING, splitWords, WORD_LIMIT, wordsOf } from "../../analysis/words.ts";
import type { PublishedPage, PublishedSite } from "../../catalog/types.ts";
import { bareHost } from "../../policy/address.ts";
import { partsOf } from "./vocabulary.ts";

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

export function pathWords(url: string): string[] {
  const path = new URL(url).pathname.replace(/(\/index)?\.\w{2,5}$/, "");
  // Unlike decodeURI, this accepts a broken escape.
  return splitWords(new URLSearchParams(`p=${path.replaceAll("&", " ")}`).get("p") ?? "");
}

function headingWords({ words, excerpt }: PublishedPage): string[] {
  const inHeadings = Object.entries(words).filter(([weight]) => Number(weight) >= IN_HEADING);
  return [...inHeadings.flatMap(([, text]) => text.split(" ")), ...splitWords(excerpt)];
}

/** `holder` gets these terms: the start page or, where that is not indexed, another one. */
export function siteTerms(site: PublishedSite, holder: PublishedPage): SiteTerms {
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
