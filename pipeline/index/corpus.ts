import { waysToSay } from "../analysis/site-names.ts";
import { loadStemmer } from "../analysis/stemmers.ts";
import { fieldOf, folderTerm, type Stemmers } from "../analysis/terms.ts";
import { WORD_WEIGHT } from "../analysis/weights.ts";
import { splitWords, WORD_LIMIT } from "../analysis/words.ts";
import type { PublishedPage, PublishedSite } from "../catalog/types.ts";
import type { SiteFacts, StoredPage } from "./format.ts";

/** All pages with their words as numbers: four bytes a word, so that no site has to stay in memory. */

export type CorpusPage = {
  /** Each is a word's number, shifted by `WORD_SHIFT`, with a weight and the flags below. */
  words: Uint32Array;
  /** The sum of the weights of the page's word set. */
  length: number;
  titleLength: number;
  /** On a start page, the names of its site, as words. */
  siteNames: string[][];
  /** The terms of the folders below the site's own that hold the page. */
  folders: string[];
};

export const WORD_SHIFT = 6;
export const WEIGHT_MASK = 15;
export const IN_TITLE = 16;
export const IN_EXCERPT = 32;

export type CorpusWord = { word: string; field: string };

export type Corpus = {
  pages: CorpusPage[];
  /** Each page's `StoredPage` as JSON. */
  stored: string[];
  dates: number[];
  sites: (SiteFacts & { pages: number; linksTo: string[] })[];
  words: CorpusWord[];
  stemmers: Stemmers;
};

/** From this length, a piece cut from a string keeps all of that string alive in V8. */
const SHORTEST_PIECE = 13;
const detached = (text: string): string => (text.length < SHORTEST_PIECE ? text : Buffer.from(text).toString());

const hostOf = (url: string): string => new URL(url).hostname.replace(/^www\./, "");

function addressWords(url: string): string[] {
  const path = new URL(url).pathname.replace(/(\/index)?\.\w{2,5}$/, "");
  const host = hostOf(url).replace(/\.[^.]+$/, "");
  // Unlike decodeURI, this accepts a broken escape.
  return splitWords(`${host} ${new URLSearchParams(`p=${path.replaceAll("&", " ")}`).get("p")}`);
}

function foldersOf(page: PublishedPage, site: PublishedSite): string[] {
  const segments = new URL(page.url).pathname.split("/").slice(new URL(site.url).pathname.split("/").length - 1, -1);
  return segments.map((_, depth) => folderTerm(segments.slice(0, depth + 1)));
}

/** The start page leads its site, and the pages of a language lie together. */
function inOrder(pages: PublishedPage[]): PublishedPage[] {
  const start = pages.find((page) => page.isStartPage);
  const key = (page: PublishedPage): string =>
    page === start ? "" : `${page.language === start?.language ? " " : page.language} ${page.url}`;
  return pages.toSorted((a, b) => (key(a) < key(b) ? -1 : 1));
}

export async function readCorpus(sites: AsyncIterable<PublishedSite>): Promise<Corpus> {
  const corpus: Corpus = { pages: [], stored: [], dates: [], sites: [], words: [], stemmers: {} };
  const numbers = new Map<string, Map<string, number>>();

  function analyse(page: PublishedPage, site: PublishedSite): CorpusPage {
    const field = fieldOf(page.language, corpus.stemmers);
    const known = numbers.get(field) ?? new Map<string, number>();
    numbers.set(field, known);
    const entries: number[] = [];
    const add = (words: Iterable<string>, facts: number): void => {
      for (const word of words) {
        if (word.length > WORD_LIMIT.length) continue;
        let number = known.get(word);
        if (number === undefined) {
          const copy = detached(word);
          number = corpus.words.push({ word: copy, field }) - 1;
          known.set(copy, number);
        }
        entries.push((number << WORD_SHIFT) | facts);
      }
    };

    let length = 0;
    for (const [weight, text] of Object.entries(page.words)) {
      const words = text.split(" ");
      add(words, Math.min(Number(weight), WEIGHT_MASK));
      length += words.length * Number(weight);
    }
    const title = new Set(splitWords(page.title));
    const siteNames = page.isStartPage ? [...waysToSay(site.name), splitWords(hostOf(site.url))] : [];
    add(title, IN_TITLE);
    add(new Set(siteNames.flat()), WORD_WEIGHT.title);
    add(new Set(addressWords(page.url)), WORD_WEIGHT.address);
    add(new Set(splitWords(page.excerpt)), IN_EXCERPT);
    return {
      words: new Uint32Array(entries),
      length,
      titleLength: title.size,
      siteNames,
      folders: foldersOf(page, site),
    };
  }

  for await (const site of sites) {
    const { id, name, claimed, logo } = site;
    const languages: SiteFacts["languages"] = [];
    for (const page of inOrder(site.pages)) {
      const { url, title, excerpt, machineWritten, language, date } = page;
      const run = languages.at(-1);
      if (run?.[0] === language) run[1]++;
      else {
        languages.push([language, 1]);
        const stemmer = await loadStemmer(language);
        if (stemmer) corpus.stemmers[language] = stemmer;
      }
      const stored: StoredPage = {
        url,
        title,
        excerpt,
        machineWritten,
        language,
        date,
        site: { id, name, claimed, logo },
      };
      corpus.stored.push(JSON.stringify(stored));
      corpus.dates.push(Number(date?.replaceAll("-", "")) || 0);
      corpus.pages.push(analyse(page, site));
    }
    corpus.sites.push({
      id,
      url: site.url,
      tags: site.tags,
      languages,
      pages: site.pages.length,
      linksTo: site.linksTo,
    });
  }
  return corpus;
}
