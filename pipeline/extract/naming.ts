import { ownText, type PageDocument } from "./document.ts";
import { type Block, type Box, closest } from "./layout.ts";
import type { Declared } from "./meta.ts";
import { anyOf, gist, tidy, whole } from "./wording.ts";

/** The wordings in which a page names itself and its site. */
export type Naming = {
  /** The `<title>` first, then the titles for social media. */
  titles: string[];
  isSiteName(text: string): boolean;
};

const PLACEHOLDER = whole(anyOf`
  untitled(?: document| page)? | unbenannt(?:es dokument)? | ohne titel | (?:new|neue) (?:page|seite)(?: \d+)? | document`);
const MAX_SOURCE_LENGTH = 1000;
/** The logo is among the first blocks of a page. */
const MASTHEAD_BLOCKS = 15;
/** A name this long that is part of another is no coincidence. */
const MIN_PARTIAL_NAME = 5;
/** The share of the title that a heading has to make up to be the same wording. */
const MIN_OVERLAP = 0.2;

export function readNaming({ $, all }: PageDocument, declared: Declared, blocks: Block[], url: string): Naming {
  const isInDrawing = (ancestors: { name: string }[]): boolean => ancestors.some(({ name }) => name === "svg");
  const element = all("title")
    .slice(0, 20)
    .find((title) => !isInDrawing($(title).parents().toArray()));
  const titles = [tidy(element ? ownText(element) : ""), ...declared("og:title", "twitter:title")]
    .map((title) => title.slice(0, MAX_SOURCE_LENGTH))
    .filter((title) => title && !PLACEHOLDER.test(title));

  const host = URL.parse(url)?.hostname.replace(/^www\./, "") ?? "";
  const logos = blocks.slice(0, MASTHEAD_BLOCKS).filter(({ box }) => closest(box, (outer) => isLogo(outer, host)));
  const stated = [...declared("og:site_name", "application-name"), ...logos.map(({ text }) => text)];
  const domain = asHostLabel(host.split(".").at(-2) ?? "");
  const names = new Set([...stated, host, host.split(".")[0] ?? "", domain].map(asHostLabel));
  names.delete("");
  return { titles, isSiteName: (text) => names.has(asHostLabel(text)) };
}

function isLogo({ tag, attribs, start, end }: Box, host: string): boolean {
  if (end - start > 2) return false;
  if (tag === "a" && attribs.href?.replace(/^https?:\/\/(?:www\.)?/, "").replace(host, "") === "/") return true;
  return /(?:^|\s)(?:(?:site|blog)[-_]?(?:title|name)|logo)(?:$|\s)/i.test(`${attribs.id} ${attribs.class}`);
}

function asHostLabel(name: string): string {
  return gist(name).replace(/[äöüß]/g, (letter) => ({ ä: "ae", ö: "oe", ü: "ue" })[letter] ?? "ss");
}

/** Where a block stands, by the nearest element that tells. */
export function placeOf({ box }: Block): "content" | "header" | "margin" | undefined {
  const landmark = closest(box, ({ tag }) => /^(?:article|main|nav|aside|footer|dialog)$/.test(tag));
  if (landmark) return /^(?:article|main)$/.test(landmark.tag) ? "content" : "margin";
  return closest(box, ({ tag, attribs }) => tag === "header" || attribs.id === "header") && "header";
}

const PLACE_FACTOR = { content: 1.3, header: 0.4, margin: 0.2 };

/** The index of the block that shows the title to the visitor, or -1. */
export function findHeadline(blocks: Block[], { titles, isSiteName }: Naming): number {
  const gists = titles.map(gist);
  let best = { index: -1, score: 0 };
  blocks.forEach((block, index) => {
    const { text, level, linked } = block;
    // Without heading tags, a line that repeats the title is the headline.
    if (!level && (linked > 0 || text.length < 8 || !titles.some((title) => title.includes(text)))) return;
    const wording = gist(text);
    const match = Math.max(0, ...gists.map((title) => overlapOf(title, wording)));
    if (match === 0 && level !== 1) return;
    const place = placeOf(block);
    if (match === 0 && place === "margin") return;
    const score =
      (match * (level ? 1 : 0.3) + (level === 1 ? 0.3 : 0)) *
      (place ? PLACE_FACTOR[place] : 1) *
      (isSiteName(text) ? 0.1 : 1);
    if (score > best.score && !(isSiteName(text) && place !== "content")) best = { index, score };
  });
  return best.index;
}

function overlapOf(title: string, heading: string): number {
  const [short, long] = title.length < heading.length ? [title, heading] : [heading, title];
  if (!short || !long.includes(short)) return 0;
  // A title starts with what the page is about, and goes on with the site's name, which may be the longer part.
  const share = short.length / long.length;
  if (long.startsWith(short) && short.length >= MIN_PARTIAL_NAME) return (1 + share) / 2;
  return share > MIN_OVERLAP ? share : 0;
}
