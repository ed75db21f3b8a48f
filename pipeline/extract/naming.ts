import { bareHost } from "../policy/address.ts";
import type { Declared } from "./declarations.ts";
import { ownText, type PageDocument } from "./document.ts";
import { type Box, closest, type TextBlock } from "./layout.ts";
import { anyOf, decodedAgain, lettersOf, tidy, whole } from "./wording.ts";

/** The wordings in which a page names itself and its site. */
export type Naming = {
  /** The `<title>` first, then the titles for social media. */
  titles: string[];
  /** What it declares as the name of its site. */
  siteName?: string;
  isSiteName(text: string): boolean;
  /** Weaker than `isSiteName`: "Gartenverein Nord" on garten.example. */
  startsLikeDomain(text: string): boolean;
};

export const SEPARATOR = /( (?:[-–—·•⋆»«›‹/~*>ǀ]+|:+) | ?\| ?|: )/;
const PLACEHOLDER = whole(anyOf`
  untitled(?: document| page)? | unbenannt(?:es dokument)? | ohne titel | (?:new|neue) (?:page|seite)(?: \d+)? | document
  (?:untitled|unbenannt|seite|page)[ -]?\d+ | (?:no|kein) tit(?:le|el) | (?:page )?title | (?:seiten)?titel | insert title here
  unbenannte seite | dokument ohne titel | (?:sans titre|nouvelle page)(?: \d+)?
  microsoft word - .+ | .+ by (?:html5 up|templated) | .+ (?:bootstrap|html5?|css) (?:template|theme) | (?:index|default)\.(?:html?|php)`);
const MAX_SOURCE_LENGTH = 1000;
/** The logo is among the first blocks of a page. */
const MASTHEAD_BLOCKS = 15;
const MIN_DOMAIN_LENGTH = 4;
/** The share of the title that a heading has to make up to be the same wording. */
const MIN_OVERLAP = 0.3;
/** A headline's score is its agreement with the title, from 0 to 1, plus `h1`, times whichever of the rest apply. */
const SCORE = { h1: 0.3, plainLine: 0.3, content: 1.3, header: 0.4, margin: 0.2, siteName: 0.1 };

export function readNaming({ $, all }: PageDocument, declared: Declared, blocks: TextBlock[], url: string): Naming {
  const isInDrawing = (ancestors: { name: string }[]): boolean => ancestors.some(({ name }) => name === "svg");
  const element = all("title")
    .slice(0, 20)
    .find((title) => !isInDrawing($(title).parents().toArray()));
  const titles = [tidy(element ? decodedAgain(ownText(element)) : ""), ...declared("og:title", "twitter:title")]
    .map((title) => title.slice(0, MAX_SOURCE_LENGTH))
    .filter((title) => title && !PLACEHOLDER.test(title));

  const host = bareHost(new URL(url));
  const logos = blocks.slice(0, MASTHEAD_BLOCKS).filter(({ box }) => closest(box, (outer) => isLogo(outer, host)));
  const stated = [...declared("og:site_name", "application-name"), ...logos.map(({ text }) => text)];
  const domain = asHostLabel(host.split(".").at(-2) ?? "");
  const names = new Set([...stated, host, host.split(".")[0] ?? "", domain].map(asHostLabel));
  names.delete("");
  return {
    titles,
    siteName: declared("og:site_name")[0],
    isSiteName: (text) => names.has(asHostLabel(text)),
    startsLikeDomain: (text) => domain.length >= MIN_DOMAIN_LENGTH && asHostLabel(text).startsWith(domain),
  };
}

function leadsHome(href: string, host: string): boolean {
  const target = href.startsWith("http") && href.endsWith("/") ? URL.parse(href) : null;
  return href === "/" || (target?.pathname === "/" && bareHost(target) === host);
}

function isLogo({ tag, attribs, start, end }: Box, host: string): boolean {
  if (end - start > 2) return false;
  if (tag === "a" && attribs.href && leadsHome(attribs.href, host)) return true;
  return /(?:^|\s)(?:(?:site|blog)[-_]?(?:title|name)|logo)(?:$|\s)/i.test(`${attribs.id} ${attribs.class}`);
}

function asHostLabel(name: string): string {
  return lettersOf(name).replace(/[äöüß]/g, (letter) => ({ ä: "ae", ö: "oe", ü: "ue" })[letter] ?? "ss");
}

/** Where a block stands, by the nearest element that tells. */
export function placeOf({ box }: TextBlock): "content" | "header" | "margin" | undefined {
  const landmark = closest(box, ({ tag }) => /^(?:article|main|nav|aside|footer|dialog)$/.test(tag));
  if (landmark) return /^(?:article|main)$/.test(landmark.tag) ? "content" : "margin";
  return closest(box, ({ tag, attribs }) => tag === "header" || attribs.id === "header") && "header";
}

export function partsOfTitle(title: string): string[] {
  return title.split(SEPARATOR).filter((_, index) => index % 2 === 0);
}

/** The index of the block that shows the title to the visitor, or -1. */
export function findHeadline(blocks: TextBlock[], { titles, isSiteName }: Naming): number {
  const titleLetters = titles.map(lettersOf);
  // A title starts with what the page is about, and goes on with the site's name, which may be the longer part.
  const leadingPart = lettersOf(partsOfTitle(titles[0] ?? "")[0] ?? "");

  const scoreOf = (block: TextBlock): number => {
    const { text, level, linked } = block;
    // Without heading tags, a line that repeats the title is the headline.
    if (!level && (linked > 0 || !titles.some((title) => title.includes(text)))) return 0;
    const wording = lettersOf(text);
    const overlap = Math.max(0, ...titleLetters.map((title) => overlapOf(title, wording)));
    const match = level && wording && wording === leadingPart ? (1 + overlap) / 2 : overlap;
    const agreement = match > MIN_OVERLAP ? match * (level ? 1 : SCORE.plainLine) : 0;
    if (agreement === 0 && level !== 1) return 0;

    const place = placeOf(block);
    if (place === "margin" && agreement === 0) return 0;
    const score = (agreement + (level === 1 ? SCORE.h1 : 0)) * (place ? SCORE[place] : 1);
    if (!isSiteName(text)) return score;
    return place === "content" ? score * SCORE.siteName : 0;
  };

  const scores = blocks.map(scoreOf);
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return best > 0 ? scores.indexOf(best) : -1;
}

function overlapOf(a: string, b: string): number {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short && long.includes(short) ? short.length / long.length : 0;
}
