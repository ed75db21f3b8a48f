/**
 * What repeats on a site is its template. A page offers several titles and passages, and shows those that set it apart.
 * Its record keeps only marks of them: short hashes, by which the pages that share a text are counted.
 */
import { crc32 } from "node:zlib";
import { splitWords } from "../analysis/words.ts";
import { findDate } from "../extract/dates.ts";
import { partsOfTitle, SEPARATOR } from "../extract/naming.ts";
import { openingOf } from "../extract/quotable.ts";
import { remembering } from "../extract/remembering.ts";
import { START_PAGE } from "../extract/title.ts";
import type { ParsedPage, Passage } from "../extract/types.ts";
import { inWords, namesInAddress, shareInText } from "../policy/address-words.ts";
import { cutExcerpt } from "../policy/excerpt.ts";
import { SHOW } from "../policy/limits.ts";
import type { Entry } from "../store/types.ts";

/** How many of a site's pages have each mark. */
export type Template = { pages: number; count: (mark: string) => number; languages: Iterable<string> };

/** All that a page could show. It is running text, and is never stored. */
export type Candidates = Pick<ParsedPage, "title" | "naming" | "language" | "languageSigns"> & {
  url: string;
  description: string;
  passages: (Passage & { mark: string })[];
  /** The marks of all that a short page says. Missing for a longer one. */
  wholeText?: string[];
  /** It says nothing but its title, and lists nothing. */
  isTitleOnly: boolean;
  marks: string[];
};

export type Choice = {
  shown: Pick<Entry, "title" | "excerpt" | "language" | "untitled" | "siteName" | "describesSite">;
  /** All of the page's marks, sorted. */
  marks: string;
  /** The marks of what is shown because no other page has it. Without words of its own, those of all that it says. */
  shownMarks: string;
  hasOwnWords: boolean;
};

export const NO_TEMPLATE: Template = { pages: 0, count: () => 0, languages: [] };

/** A mark begins with the letter of its kind. */
const KIND = {
  title: "t",
  wholeTitle: "w",
  titlePart: "p",
  startTitlePart: "s",
  description: "d",
  text: "x",
  address: "a",
};
const LANGUAGE_MARK = "@";
/** On so many pages a text is no longer one page's own. A post's first paragraph may well stand on the start page too. */
const SHARED_FROM = { declared: 2, text: 3 };
const SITE_WIDE_SHARE = 1 / 3;
const SHORT_PAGE = { lines: 30, length: 2000 };
/** "Bild 3", "3 von 40", "(3)", or the name of an image file. */
const PHOTO_NUMBER =
  /\b(?:bild|[fp]h?oto|image|img|dsc\w?)[ _-]?\d|^\d{1,3} ?(?:von|of|\/) ?\d{1,3}$|\(\d{1,3}(?:\/\d+)?\)$|\.(?:jpe?g|png)\b/i;
/** A heading such as "17" or "Fest007". */
const BARE_NUMBER = /^\d{1,3}$|^\p{L}+0\d\d+$/u;
const MAX_NAME_LENGTH = 60;
const MAX_NAME_WORDS = 10;
const GREETING =
  /^(?:herzlich )?(?:willkommen|welcome) (?:beim?|im|in|auf|to|at)(?: de[rmn]| the)?(?: \w*(?:seite|site|page) (?:de[rs]|vo[nm]|of))? /i;
const WORDS_OF_A_DESCRIPTION = 5;
const WE = /\b(?:wir|unser\w*|we|our)\b/i;
/** A day, a time, a recent year, or "next Saturday". */
const OF_THE_DAY =
  /\d[.:] ?\d|\b\d\d?\. \p{Lu}|\b20[2-9]\d\b|\b(?:kommende|nächste|diese|letzte|vergangene|next|this|last)[nmrs]? (?:\w+(?:tag|day)|[Ww](?:oche|eek)|Mittwoch)/u;

const hashOf = remembering((text) => crc32(splitWords(text).join(" ")).toString(36));
const markOf = (kind: keyof typeof KIND, text: string): string => KIND[kind] + hashOf(text);

export const isLanguageMark = (mark: string): boolean => mark.startsWith(LANGUAGE_MARK);

export function isShared(mark: string, { count }: Template): boolean {
  const isDeclared = mark.startsWith(KIND.title) || mark.startsWith(KIND.description);
  return count(mark) >= (isDeclared ? SHARED_FROM.declared : SHARED_FROM.text);
}

/** The marks of all that a short page says. Only in a photo's view do numbers set nothing apart. */
function wholeTextOf({ title, naming, text, minorText, paywalled }: ParsedPage, url: string): Candidates["wholeText"] {
  if (paywalled || text.length + minorText.length > SHORT_PAGE.length) return undefined;
  const shown = [...naming.headings, ...text.split("\n")];
  const lines = [...naming.titles.slice(1), ...shown, ...minorText.split("\n")];
  if (lines.length > SHORT_PAGE.lines) return undefined;
  const isPhoto =
    [url, title, ...shown].some((line) => PHOTO_NUMBER.test(line)) ||
    [title, ...naming.headings].some((name) => BARE_NUMBER.test(name));
  const bare = (line: string): string => (isPhoto && !/\p{L}[.!?]$/u.test(line) ? line.replace(/\d+/g, " ") : line);
  return [markOf("wholeTitle", bare(title)), ...lines.filter(Boolean).map((line) => markOf("text", bare(line)))];
}

const isSame = (a: string, b: string): boolean => hashOf(a) === hashOf(b);
/** Many systems make a description from the title and one sentence for all pages, so it has a mark without the title too. */
function descriptionMarks({ title, description }: Pick<Candidates, "title" | "description">): string[] {
  return description ? [description, description.replace(title, "")].map((text) => markOf("description", text)) : [];
}

function hasOwnDescription(candidates: Candidates, template: Template): boolean {
  return candidates.description !== "" && !descriptionMarks(candidates).some((mark) => isShared(mark, template));
}

/** `page` is free of contact data. */
export function candidatesOf(page: ParsedPage, url: string): Candidates {
  const { title, naming, language, languageSigns, quotable } = page;
  const passages = quotable.passages.map((passage) => ({ ...passage, mark: markOf("text", passage.text) }));
  const wholeText = wholeTextOf(page, url);
  const marks = [
    ...[title, ...naming.titles].map((text) => markOf("title", text)),
    ...naming.titles.flatMap(partsOfTitle).map((part) => markOf("titlePart", part)),
    ...naming.headings.map((text) => markOf("text", text)),
    ...passages.map(({ mark }) => mark),
    ...(wholeText ?? []),
    ...descriptionMarks({ title, ...quotable }),
    ...namesInAddress(url)
      .slice(0, 1)
      .map((name) => markOf("address", name)),
    ...(languageSigns.isSure ? [`${LANGUAGE_MARK}${languageSigns.stated}:${language}`] : []),
  ];
  return {
    ...{ url, title, naming, language, languageSigns, wholeText, marks },
    description: quotable.description,
    passages,
    isTitleOnly:
      passages.length === 0 && !(quotable.description || page.minorText || page.listedText || page.paywalled),
  };
}

export function marksOf({ marks, naming }: Candidates, isStartPage: boolean): string {
  const ofStart = isStartPage ? naming.titles.flatMap(partsOfTitle).map((part) => markOf("startTitlePart", part)) : [];
  return [...new Set([...marks, ...ofStart])].sort().join(" ");
}

/** The site's name or slogan: it stands in a large share of the titles, or in the start page's and another. */
function isSiteWide(part: string, { pages, count }: Template): boolean {
  const isInStartTitle = count(markOf("startTitlePart", part)) > 0;
  const needed = isInStartTitle ? SHARED_FROM.declared : Math.max(SHARED_FROM.text, SITE_WIDE_SHARE * pages);
  return count(markOf("titlePart", part)) >= needed;
}

function withoutSiteWideParts(title: string, template: Template): string {
  // Parts stand at the even places, and the separators between them at the odd ones.
  const pieces = title.split(SEPARATOR);
  while (pieces.length > 0 && isSiteWide(pieces.at(-1) ?? "", template)) pieces.splice(-2);
  while (pieces.length > 0 && isSiteWide(pieces[0] ?? "", template)) pieces.splice(0, 2);
  return pieces.join("");
}

/** A title or excerpt. `mark` is missing where it is known to be shared. */
type Chosen = { text: string; mark?: string; untitled?: true };

/** The page's first heading that is its own, or else one of its other titles. */
function ownTitleOf({ title, naming }: Candidates, template: Template): Chosen | undefined {
  const headings = naming.headings.map((text) => ({ text, mark: markOf("text", text) }));
  const others = naming.titles.map((text) => ({
    text: withoutSiteWideParts(text, template),
    mark: markOf("title", text),
  }));
  return [...headings, ...others].find(
    ({ text, mark }) => text && !isSame(text, title) && !isShared(mark, template) && !isSiteWide(text, template),
  );
}

/** The last part of the address that names one page, as "view.html" does not. */
function nameInAddress(url: string, template: Template): string {
  return namesInAddress(url).find((name) => !isShared(markOf("address", name), template)) ?? "";
}

function chooseTitle(candidates: Candidates, template: Template): Chosen {
  const { url, title, naming } = candidates;
  const mark = markOf("title", title);
  const isHeadline = isSame(title, naming.headings[0] ?? "");
  const text = isHeadline && !isShared(mark, template) ? title : withoutSiteWideParts(title, template);
  if (text && !isShared(mark, template)) return { text, mark };

  const own = ownTitleOf(candidates, template);
  const isOnFew = text !== "" && template.count(mark) < SHARED_FROM.text;
  const inAddress = (words = ""): number => shareInText(namesInAddress(url)[0] ?? "", words);
  // Each year's "Sommerfest" has the same title, and means it: the headline or the address says so too.
  if (text && (isHeadline || inAddress(text) > inAddress(own?.text))) {
    return own && !isOnFew ? { text: `${text}: ${own.text}`, mark: own.mark } : { text };
  }
  if (own || isOnFew) return own ?? { text };
  const name = inWords(nameInAddress(url, template));
  const fromAddress = /\p{L}{3}/u.test(name) ? name.charAt(0).toUpperCase() + name.slice(1) : "";
  return { text: fromAddress || title || url.replace(/^https?:\/\/|\/$/g, ""), untitled: true };
}

/** A theme's default title yields to a heading that spells the site's host. */
function startTitleOf({ url, title, naming }: Candidates): string {
  const host = new URL(url).hostname.replace(/^www\.|\.\w+$/g, "");
  const heading = shareInText(host, title) === 0 && naming.headings.find((text) => shareInText(host, text) === 1);
  return heading || title;
}

/** What the site declares, or else the piece of the start page's title or headings that most other titles repeat. */
function siteNameOf(candidates: Candidates, { count }: Template): string | undefined {
  const { naming } = candidates;
  const parts = partsOfTitle(startTitleOf(candidates)).map((part) => part.replace(GREETING, ""));
  const repeated = [...parts, ...naming.headings]
    .flatMap((text) =>
      text.split(" ", MAX_NAME_WORDS).map((_, end, words) =>
        words
          .slice(0, end + 1)
          .join(" ")
          .replace(/[:,]$/, ""),
      ),
    )
    .map((text) => ({ text, pages: count(markOf("titlePart", text)) }))
    .filter(({ pages }) => pages >= SHARED_FROM.declared)
    .sort((a, b) => b.pages - a.pages || b.text.length - a.text.length);
  const greeted = naming.headings.flatMap((text) => (GREETING.test(text) ? text.replace(GREETING, "") : []));
  const logos = naming.headings.filter((text) => count(markOf("text", text)) >= SHARED_FROM.text);
  const names = [naming.siteName, ...repeated.map(({ text }) => text), ...parts, ...greeted, ...logos];
  return names.find((name) => name && name.length <= MAX_NAME_LENGTH && !START_PAGE.test(name));
}

/** A start page's description or first sentence that tells of the site, and not of this week. */
function aboutSite({ description, passages }: Candidates, name = ""): string | undefined {
  // In a list of keywords, every other word ends in a comma.
  const needed = Math.max(WORDS_OF_A_DESCRIPTION, 1.5 * description.split(",").length);
  if (splitWords(description).length >= needed && !findDate(description)) return description;
  const speaksOfSite = (shown: string): boolean => shareInText(name, shown) > 0 || WE.test(shown);
  const isAboutSite = (text: string): boolean =>
    /\p{L}[.!…]$/u.test(text) &&
    splitWords(text).length > WORDS_OF_A_DESCRIPTION &&
    !OF_THE_DAY.test(text) &&
    speaksOfSite(cutExcerpt(text, SHOW.excerptLength));
  return passages.find(({ text, kind }) => kind === "sentence" && isAboutSite(text))?.text;
}

function chooseExcerpt(candidates: Candidates, template: Template, title: string, isStartPage: boolean): Chosen {
  const { description, passages } = candidates;
  // A description that several pages share is about the site, and so is the start page.
  if (description && isStartPage) return { text: description };
  if (hasOwnDescription(candidates, template))
    return { text: description, mark: descriptionMarks(candidates).join(" ") };

  const own = passages.filter((passage) => !isShared(passage.mark, template));
  const besideTitle = own.filter((passage) => !isSame(passage.text, title));
  const text = openingOf(besideTitle);
  if (text) return { text, mark: own.find((passage) => text.startsWith(passage.text))?.mark };
  // A headline or a date, and what some pages have in common, say more than nothing. What the whole site has does not.
  const isOfSomePages = ({ mark }: { mark: string }): boolean =>
    template.count(mark) < SITE_WIDE_SHARE * template.pages;
  const ofSomePages = openingOf(
    passages.filter((passage) => !own.includes(passage) && (isStartPage || isOfSomePages(passage))),
  );
  const lines = [...besideTitle.map((passage) => passage.text), ofSomePages].filter(Boolean);
  return { text: lines.join(" · ") || openingOf(own) };
}

/** Where detection is unsure, the language is that of the site's other pages with the same `lang`. */
function chooseLanguage({ language, languageSigns }: Candidates, { languages, count }: Template): string {
  if (languageSigns.isSure) return language;
  const prefix = `${LANGUAGE_MARK}${languageSigns.stated}:`;
  const alike = [...languages].filter((mark) => mark.startsWith(prefix) && count(mark) > 0);
  return alike.sort((a, b) => count(b) - count(a))[0]?.slice(prefix.length) ?? language;
}

function hasOwnWords(candidates: Candidates, template: Template): boolean {
  const isOwn = (mark: string): boolean => !isShared(mark, template);
  return (candidates.wholeText?.some(isOwn) ?? true) || hasOwnDescription(candidates, template);
}

/** `template` counts this page too. */
export function choose(
  candidates: Candidates,
  template: Template,
  { isStartPage, excerptLimit }: { isStartPage: boolean; excerptLimit: number },
): Choice {
  const siteName = isStartPage ? siteNameOf(candidates, template) : undefined;
  // A start page is about the site, so its title may well be the site's name.
  const ofStart = isStartPage && (START_PAGE.test(candidates.title) ? siteName : startTitleOf(candidates) || siteName);
  const title: Chosen = ofStart ? { text: ofStart } : chooseTitle(candidates, template);
  const about = isStartPage ? aboutSite(candidates, siteName) : undefined;
  const excerpt: Chosen = about ? { text: about } : chooseExcerpt(candidates, template, title.text, isStartPage);
  const hasWords = isStartPage || hasOwnWords(candidates, template);
  return {
    shown: {
      title: cutExcerpt(title.text, SHOW.titleLength) || "…",
      untitled: title.untitled,
      excerpt: cutExcerpt(excerpt.text, excerptLimit),
      language: chooseLanguage(candidates, template),
      siteName,
      describesSite: isStartPage ? about !== undefined : undefined,
    },
    marks: marksOf(candidates, isStartPage),
    shownMarks: (hasWords ? [title.mark, excerpt.mark] : (candidates.wholeText ?? [])).filter(Boolean).join(" "),
    hasOwnWords: hasWords,
  };
}
