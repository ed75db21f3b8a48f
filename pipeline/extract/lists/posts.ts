/** The posts that a page lists: each is a link to another page of the host, with whatever is shown around it. */
import { bareHost, pageKey } from "../../policy/address.ts";
import { documentTypeOf } from "../../policy/documents.ts";
import { findDate } from "../dates.ts";
import { type Box, closest, holds, isLink, likeness, type Range, size, type TextBlock } from "../layout.ts";
import type { BlockExclusions, Rule } from "../main-text/rules.ts";
import { remembering } from "../remembering.ts";
import type { Resolver } from "../resolve.ts";
import { anyOf, starting } from "../wording.ts";
import { isStartAddress, readListAddress } from "./address.ts";

export type ListedPost = Range & {
  url: string;
  /** The index of the block that links to it. */
  lead: number;
  /** It has a date, a sender, a "read more" link or the markup of a post. The entries of a table of contents have none. */
  isSure: boolean;
};

export type PostSources = {
  blocks: TextBlock[];
  excluded: BlockExclusions;
  /** The index of the heading that repeats the page's title, or -1. */
  ownHeading: number;
  url: string;
  resolve: Resolver;
  links: string[];
};

type Lead = { index: number; block: TextBlock; url: string };

/** Blocks under any other rule belong to a menu, a sidebar or the like. */
const IN_BODY: (Rule | undefined)[] = [undefined, "teaser", "outside", "links", "caption", "empty-section", "label"];
const MAX_LEAD_LENGTH = 200;
/** The linked share of a line such as "12 May 2026 – Title". */
const MIN_LINKED = 0.3;
const MIN_DISTINCT = 0.8;
/** A post's date is among this many blocks at its start or end. */
const EDGE_BLOCKS = 4;
const READ_MORE = starting(
  anyOf`read (?:more|on) | continue reading | weiter ?lesen | mehr lesen | (?:artikel|beitrag) lesen`,
);
const POST_CLASS =
  /(?:^|\s)(?:h-?entry|(?:blog|news)?[-_]?(?:post|entry|article|item-?page))(?:[-_](?:item|entry|preview|card|summary))?(?:$|\s)/i;
export const SENDER = /^(?:From|Von) ?:/;
const DATED_ADDRESS = /\/(?:19|20)\d\d[/-]\d\d[/-]./;
const POST_ADDRESS = /\/(?:posts?|blog|news|aktuelles|artikel|articles?|beitr(?:ag|aege))\/./i;
const PAGE_IN_PATH = /\/(?:page|seite)\/?\d+\/?$/;
/** Each entry of a forum or guest book has a date and a link too, but that leads to its author. */
const PROFILE = /[/=](?:u|users?|members?|memberlist|profile?s?|benutzer)(?:[/:?&]|\.php)/i;
const MEDIA = /\.(?:jpe?g|png|gif|webp|svg|mp[34]|zip|gz|txt|ics)$/i;

export function isPostBox({ tag, attribs }: Box): boolean {
  return tag === "article" || POST_CLASS.test(attribs.class ?? "");
}

/** Some themes put the newest post into an `aside`. */
function isFeatured({ level, box }: TextBlock, rule: Rule | undefined): boolean {
  return rule === "aside" && level === 1 && closest(box, ({ tag }) => tag === "article") !== undefined;
}

/** `key` is equal for the spellings of one page.  */
const describeTarget = remembering((address) => {
  const url = new URL(address);
  return {
    host: bareHost(url),
    key: pageKey(url).replace(/\/$/, ""),
    isNoPost: MEDIA.test(url.pathname) || PROFILE.test(address) || documentTypeOf(url) !== undefined,
    listKind: isStartAddress(address) ? "start" : readListAddress(address)?.kind,
  };
});

function findLeads({ blocks, excluded, url, resolve }: PostSources): Lead[] {
  const page = describeTarget(url);
  const leads: Lead[] = [];
  for (const [index, block] of blocks.entries()) {
    const { text, linked, href, level } = block;
    if (linked < MIN_LINKED || text.length > MAX_LEAD_LENGTH || href?.startsWith("#")) continue;
    if (!IN_BODY.includes(excluded[index]) && !isFeatured(block, excluded[index])) continue;
    const address = isLink(block) || !/[.!]$/.test(text) ? resolve(href) : undefined;
    if (!address) continue;
    const { host, key, isNoPost, listKind } = describeTarget(address);
    // A heading may lead to /category/sport/a-post/, whereas a line that does names the post's category.
    const isList = listKind !== undefined && !(level && listKind === "term");
    if (host === page.host && key !== page.key && !isNoPost && !isList) leads.push({ index, block, url: address });
  }
  return leads;
}

/** The linked headings if there are any, else the largest group of linked lines that come from one template. */
function chooseSeries(leads: Lead[]): Lead[] {
  const templateOf = ({ block: { box } }: Lead): string =>
    [box, box.parent, box.parent?.parent].map((outer) => outer && likeness(outer)).join();
  const lengthOf = (series: Lead[]): number => series.reduce((sum, { block }) => sum + block.text.length, 0);
  const headings = leads.filter(({ block }) => block.level > 0);
  const groups = [...Map.groupBy(leads, templateOf).values()];
  const lengths = groups.map(lengthOf);
  const lines = groups[lengths.indexOf(lengths.reduce((a, b) => Math.max(a, b), 0))] ?? [];
  const isOneAboveList = headings.length === 1 && !closest(headings[0]?.block.box, isPostBox) && lines.length > 1;
  const series = headings.length === 0 || isOneAboveList ? lines : headings;
  const distinct = series.filter(({ url }, place) => url !== series[place - 1]?.url);
  // A list names each post once. Links that recur lead to places or people.
  return new Set(series.map(({ url }) => url)).size >= MIN_DISTINCT * distinct.length ? distinct : [];
}

/** The largest box around a lead that holds neither neighbour. A heading without a box reaches to the next one. */
function rangeOf({ index, block }: Lead, before: number, after: number, blocks: TextBlock[]): Range {
  const isAlone = before < 0 && after >= blocks.length;
  let box = (isAlone && closest(block.box, isPostBox)) || block.box;
  while (!isAlone && box.parent && !holds(box.parent, before) && !holds(box.parent, after)) box = box.parent;
  // A heading opens its post. Far down in a box, it is a pointer within some other text.
  const opens = !block.level || index - box.start <= EDGE_BLOCKS;
  if (size(box) > 1 && opens && !holds(box, before) && !holds(box, after)) return { start: box.start, end: box.end };

  const limit = block.level ? Math.min(after, closest(box, (outer) => size(outer) > 1)?.end ?? 0) : 0;
  let end = index + 1;
  while (end < limit && (blocks[end]?.level || 7) > block.level) end++;
  return { start: index, end };
}

function looksLikePost({ index, block, url }: Lead, range: Range, blocks: TextBlock[]): boolean {
  if (block.level && POST_ADDRESS.test(url)) return true;
  const marked = closest(block.box, isPostBox);
  if (DATED_ADDRESS.test(url) || (marked && size(marked) > 1 && size(marked) <= size(range))) return true;
  // In a definition list, the date stands before the box of the link.
  const shown = blocks.slice(block.level ? range.start : Math.max(0, Math.min(range.start, index - 1)), range.end);
  return [...shown.slice(0, EDGE_BLOCKS), ...shown.slice(-EDGE_BLOCKS)].some(
    ({ text, datetime }) =>
      datetime || (text.length <= MAX_LEAD_LENGTH && (READ_MORE.test(text) || SENDER.test(text) || findDate(text))),
  );
}

export function findPosts(sources: PostSources): ListedPost[] {
  const { blocks } = sources;
  const series = chooseSeries(findLeads(sources));
  // Only a list that grows is split into numbered pages.
  const areSure =
    series.length > 1 &&
    series.every(({ block }) => block.level) &&
    [sources.url, ...sources.links].some((link) => PAGE_IN_PATH.test(link));
  const posts = series.map((lead, place) => {
    const range = rangeOf(lead, series[place - 1]?.index ?? -1, series[place + 1]?.index ?? blocks.length, blocks);
    return { ...range, url: lead.url, lead: lead.index, isSure: areSure || looksLikePost(lead, range, blocks) };
  });
  // What surrounds the page's own heading is the page, even where that heading links to another of its addresses.
  return posts.filter((post) => !holds(post, sources.ownHeading));
}
