/** The terms that stand for a site as a whole: its names, and each of their words. */

import { domainToUnicode } from "node:url";
import { toLevel } from "../../analysis/score.ts";
import { stopLanguages } from "../../analysis/stop-words.ts";
import { fold, siteNameTerm, siteWordTerm } from "../../analysis/terms.ts";
import { WORD_WEIGHT } from "../../analysis/weights.ts";
import { IN_HEADING, splitWords, WORD_LIMIT } from "../../analysis/words.ts";
import type { PublishedPage, PublishedSite } from "../../catalog/types.ts";
import { bareHost } from "../../policy/address.ts";
import { toImpact } from "../postings.ts";

/** What people leave out when they name a club or a firm: its article, its legal form and its year. */
const ARTICLE = /^(der|die|das|the) /;
const FORMALITIES = /( (e v|ev|e g|eg|g?gmbh|ag|ug|kg|ohg|gbr|co|ltd|inc|llc|von|seit|(1[6-9]|20)\d\d))+$/;

/** A site's name in full and as people say it, each as its words. The last is the shortest. */
export function waysToSay(name: string): string[][] {
  const full = splitWords(name).join(" ");
  const short = full.replace(FORMALITIES, "");
  return [...new Set([full, short, short.replace(ARTICLE, "")])].map((text) => text.split(" "));
}

/** The words of a site's address, and of the title and the headings of its start page. */
export type OwnWords = { address: string[]; title: string[]; headings: string[] };

/**
 * Whether a site calls itself by a name, which anyone may have written into its site file. One word in a heading is
 * more often a topic than a name.
 */
export function bearsName(name: string[], { address, title, headings }: OwnWords): boolean {
  const joined = fold(name.join(""));
  const isAddress = address.some((_, from) =>
    address.slice(from).some((_, more) => fold(address.slice(from, from + more + 1).join("")) === joined),
  );
  const own = new Set([...address, ...title, ...(name.length > 1 ? headings : [])].map(fold));
  return isAddress || name.every((word) => own.has(fold(word)));
}

/** An address has any number of words, but a name is among its first. */
const MAX_ADDRESS_WORDS = 20;

export type SiteTerms = {
  /** The start page or, where that is not indexed, another one. */
  holder: PublishedPage | undefined;
  impacts: [term: string, impact: number][];
  /** The words of the names that the site bears. They make its start page the best of its pages for each of them. */
  startPageWords: string[];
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

export function siteTerms(site: PublishedSite): SiteTerms {
  const start = site.pages.find(({ isStartPage }) => isStartPage);
  const asciiHost = bareHost(new URL(site.url));
  const host = splitWords(domainToUnicode(asciiHost) || asciiHost);
  const names = waysToSay(site.name);
  const shortName = names.at(-1) ?? [];
  const isBorne = bearsName(shortName, {
    address: [...host, ...pathWords(site.url)].slice(0, MAX_ADDRESS_WORDS),
    title: splitWords(start?.title ?? ""),
    headings: start ? headingWords(start) : [],
  });

  // The ending of the host, which a site without a name has in its name too, says nothing about it.
  const isTelling = (word: string): boolean =>
    word !== "" && word !== host.at(-1) && word.length <= WORD_LIMIT.length && stopLanguages(word).length === 0;
  const ownWords = [...new Set([...host, ...(isBorne ? shortName : [])])].filter(isTelling);
  const withWeight = (term: string, weight: number): [string, number] => [term, toImpact(toLevel(weight, 0), 0)];
  const leading = start ? [host, splitWords(asciiHost), ...(isBorne ? names : [])] : [];
  return {
    holder: start ?? site.pages[0],
    impacts: [
      ...leading.map((words) => withWeight(siteNameTerm(words), 1)),
      // A name that only the site file gives is worth less than one mention.
      ...shortName.filter(isTelling).map((word) => withWeight(siteWordTerm(word), 0)),
      ...ownWords.map((word) => withWeight(siteWordTerm(word), WORD_WEIGHT.siteName)),
    ],
    startPageWords: ownWords,
  };
}
