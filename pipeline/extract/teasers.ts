/**
 * The parts of a page that present another page, and so belong to that one: teasers, lists of links, and links to the
 * next or previous post. A link within a sentence is part of what the page itself says.
 */
import { bareHost, pageKey } from "../policy/address.ts";
import { documentTypeOf } from "../policy/documents.ts";
import { isDateLine, withoutDate } from "./dates.ts";
import {
  type Box,
  closest,
  type Hints,
  holds,
  isLink,
  isProse,
  isStatement,
  type Layout,
  type Line,
  type Link,
  likeness,
  type Measure,
  type Range,
  size,
  type TextBlock,
  totals,
} from "./layout.ts";
import { isStartAddress, readListAddress } from "./lists/address.ts";
import { remembering } from "./remembering.ts";
import type { Resolver } from "./resolve.ts";
import type { ParsedPage } from "./types.ts";
import { anyOf, containing, gist, starting, tidy, wordsOf } from "./wording.ts";

/** A heading, a lead, a picture and a link to read on, or some of these. `lead` is the index of the block that links. */
export type Teaser = Range & { url: string; lead: number };

export type Presented = {
  teasers: Teaser[];
  /** For each block, the teaser that it is part of. */
  teaserAt: (Teaser | undefined)[];
  /** The block without its links that stand by themselves, or undefined if it has nothing else to say. */
  withoutLinks(block: TextBlock): TextBlock | undefined;
};

type Sources = Layout &
  Hints &
  Pick<ParsedPage, "documents" | "linkTexts"> & { url: string; title: string; resolve: Resolver };

/** What the steps of the search share. */
type Search = Sources &
  Pick<Presented, "teasers" | "teaserAt"> & {
    /** The index of the heading that repeats the page's title, or -1. */
    ownHeading: number;
    length: Measure;
    statements: Measure;
    headings: Measure;
    /** Blocks that are neither a link nor a date. */
    unlinked: Measure;
  };

/** The longest teaser, in characters: where only its form tells, and where its links say that it is one. */
const MAX_LENGTH = { likely: 600, sure: 2500 };
/** A date, a category or a caption may stand above a teaser's heading. */
const MAX_BLOCKS_ABOVE = 4;
/** A shorter link is a name or a button. */
const MIN_TITLE_LENGTH = 15;
const MAX_BUTTON_WORDS = 4;
const MAX_TITLE_LENGTH = 120;
/** A line that has this many words beside its links is a sentence, even without a full stop. */
const SENTENCE_WORDS = 6;
/** A description that agrees with a teaser for this many letters was made from it. */
const COPIED_LETTERS = { lead: 24, title: 10 };

const READ_ON = containing(anyOf`
  ^\W*(?:read (?:more|on|the (?:full|rest))\b|(?:continue|keep) reading|(?:weiter|mehr) ?lesen|lesen sie (?:mehr|weiter))
  (?:weiter|artikel|beitrag|bericht) ?lesen\W*$ | ^\W*zum (?:ganzen |vollständigen )?(?:artikel|beitrag|bericht)\W*$`);
const MORE = starting(anyOf`(?:mehr|more|learn more|details|weitere info\w*)\b | (?:weiter|lesen)\W*$`);
const NEIGHBOUR = starting(
  anyOf`(?:next|prev|previous|older|newer|nächste|vorherige|vorige|ältere|neuere|zurück|weiter)[rs]?\b`,
);
const CUT_OFF = /(?:…|\.\.\.)\W{0,3}$/;
const ITEM_CLASS =
  /teaser|(?:^|[\s_-])(?:h?entry|post|article|news|card|item|preview)(?:$|[\s\d]|[_-](?:item|entry|preview|card|summary)\b)/i;
/** Pictures, recordings and archives get no entry, so what a page calls them is its own. */
const NO_PAGE = /^(?:#|javascript:)|\.(?:jpe?g|png|gif|webp|svg|mp[34]|ogg|zip|gz|txt|ics)$/i;
/** Each entry of a forum or guest book has a link too, but that leads to its author. */
const PROFILE = /[/=](?:u|users?|members?|memberlist|profile?s?|benutzer)(?:[/:?&]|\.php)/i;

/** /category/sport/a-post looks like a list. */
const BELOW_CATEGORY = /\/[ck]ategor\w+\/[^/]+\/[^/]+/;

const describe = remembering((address) => {
  const url = new URL(address);
  return {
    host: bareHost(url),
    key: pageKey(url).replace(/\/$/, ""),
    isPage: !NO_PAGE.test(url.pathname) && !PROFILE.test(address) && documentTypeOf(url) === undefined,
    listKind: isStartAddress(address) ? "start" : readListAddress(address)?.kind,
  };
});

/**
 * The address of a link that can lead to a post: not to this page, a list, a file or a page further up. It has to be on
 * the same host unless `isSure`, since what a page says of other sites is mostly its own.
 */
export function postAddress(href: string, page: Pick<Sources, "url" | "resolve">, isSure = false): string | undefined {
  const address = NO_PAGE.test(href) ? undefined : page.resolve(href);
  if (!address) return undefined;
  const [own, { host, key, isPage, listKind }] = [describe(page.url), describe(address)];
  const isList = listKind !== undefined && !(isSure && BELOW_CATEGORY.test(key));
  return isPage && !isList && (isSure || host === own.host) && !`${own.key}/`.startsWith(`${key}/`)
    ? address
    : undefined;
}

export function leadsToNoPage(href: string): boolean {
  return NO_PAGE.test(href);
}

function isOnHost(address: string, { url }: Search): boolean {
  return describe(address).host === describe(url).host;
}

function isItemBox({ tag, attribs }: Box): boolean {
  return /^(?:article|li|figure|a)$/.test(tag) || ITEM_CLASS.test(attribs.class ?? "");
}

function says(block: TextBlock): boolean {
  return isStatement(block) && block.box.tag !== "figcaption" && !isDateLine(block.text);
}

function hasWords(text: string): boolean {
  return /\p{L}{2}/u.test(withoutDate(text));
}

function isCovered({ start, end }: Range, { teaserAt }: Search): boolean {
  for (let index = start; index < end; index++) if (teaserAt[index]) return true;
  return false;
}

/** Adds a teaser, together with the dates, labels and links that share a box with it alone. */
function add(range: Range, url: string, lead: number, search: Search): void {
  const { blocks, statements, headings, unlinked, teaserAt } = search;
  let { start, end } = range;
  const isAlone = (box: Box): boolean =>
    size(box) <= size(range) + MAX_BLOCKS_ABOVE &&
    statements(box) === statements(range) &&
    headings(box) === headings(range) &&
    !isCovered(box, search);
  const around = closest(blocks[lead]?.box, (box) => box.start <= start && box.end >= end);
  for (let box = around; box && !holds(box, search.headline) && isAlone(box); box = box.parent) {
    if (isItemBox(box) || unlinked(box) === unlinked(range)) ({ start, end } = box);
  }
  const teaser = { start, end, url, lead };
  search.teasers.push(teaser);
  teaserAt.fill(teaser, start, end);
}

/** A heading that links to another page, with what stands below it. */
function findByHeading(search: Search): void {
  const { blocks, ownHeading, length, statements, headings, url } = search;
  const linked = blocks.flatMap((block, index) => {
    const link = block.level && block.linked > 0.5 && index !== ownHeading ? block.lines[0]?.links[0] : undefined;
    const target = link && postAddress(link.href, search, true);
    return target ? { index, block, target } : [];
  });
  const perLevel = Map.groupBy(linked, ({ block }) => block.level);
  const leads = new Set(linked.map(({ index }) => index));
  const rivals = [...Array(7).keys()].map((level) =>
    perLevel.has(level)
      ? totals(blocks, (block, index) => Number(leads.has(index) && block.level <= level))
      : undefined,
  );
  let hasLongLeads = false;
  for (const [place, { index, block, target }] of linked.entries()) {
    if (search.teaserAt[index]) continue;
    const isOnlyOne = (box: Box): boolean =>
      index - box.start <= MAX_BLOCKS_ABOVE && rivals[block.level]?.(box) === 1 && !holds(box, ownHeading);
    const item = closest(
      block.box,
      (box) => !isOnlyOne(box) || (isItemBox(box) && (size(box) > 1 || box.tag === "li")),
    );
    let range: Range;
    if (item && isOnlyOne(item)) range = item;
    else {
      const box = closest(block.box, ({ end }) => statements({ start: index, end }) > 0) ?? search.root;
      let end = index + 1;
      while (end < box.end && (blocks[end]?.level || 7) > block.level) end++;
      const above = { start: box.start, end: index };
      const hasOwnBox = end === box.end && isOnlyOne(box) && statements(above) + headings(above) === 0;
      range = hasOwnBox ? box : { start: index, end };
      // Without a box or a next teaser to end it, the page's own text may follow the lead.
      if (leads.has(end)) hasLongLeads ||= statements(range) > 1;
      else if (!hasOwnBox && !hasLongLeads) while (statements(range) > 1) range.end--;
    }
    const follows = linked[place + 1];
    const isInSeries = search.teaserAt[range.start - 1] || (follows && follows.index - range.end <= MAX_BLOCKS_ABOVE);
    const isShort = length(range) <= (search.kind === "single" ? MAX_LENGTH.likely : MAX_LENGTH.sure);
    // A page that reviews other sites links its headings too. A feed of their posts has dates.
    if (isOnHost(target, search) ? isShort || isInSeries || isStartAddress(url) : isShort && hasDate(range, blocks))
      add(range, target, index, search);
  }
}

/** Whether a date stands by itself near the start or the end of a range. */
export function hasDate({ start, end }: Range, blocks: TextBlock[]): boolean {
  const edges = [...blocks.slice(start, Math.min(end, start + 4)), ...blocks.slice(Math.max(start, end - 4), end)];
  return edges.some(({ text, datetime }) => datetime || isDateLine(text));
}

/** The link at the end of a block, if it says no more than that there is more. */
function closingLink({ lines, level }: TextBlock): { href: string; isSure: boolean } | undefined {
  const link = level ? undefined : lines.at(-1)?.links.at(-1);
  if (!link || /[\p{L}\d]|^\.$/u.test(link.after)) return undefined;
  const { href, text, before, attribs } = link;
  const isShort = wordsOf(text).length <= MAX_BUTTON_WORDS;
  const isSure =
    READ_ON.test(text) || (isShort && (CUT_OFF.test(before) || /read-?more|more-link/i.test(attribs.class ?? "")));
  return isSure || (isShort && MORE.test(text) && !/\p{L}\s*$/u.test(before)) ? { href, isSure } : undefined;
}

/** A date, or a short line that does the work of a heading. */
function isLineAbove(block: TextBlock | undefined): boolean {
  return block !== undefined && !isLink(block) && block.text.length <= MAX_TITLE_LENGTH && !/[.…]$/.test(block.text);
}

/** A link to read on, with the lead and the heading above it. */
function findByClosingLink(search: Search): void {
  const { blocks, teaserAt, length, statements, ownHeading, headline } = search;
  const links = blocks.flatMap((block, index) => {
    const link = teaserAt[index] ? undefined : closingLink(block);
    const target = link && postAddress(link.href, search, link.isSure);
    return link && target ? { ...link, block, index, target } : [];
  });
  // Below a paragraph, a short line starts a text of its own.
  const opensLead = (index: number): boolean => {
    const [before, block, next] = blocks.slice(Math.max(index - 1, 0), index + 2);
    if (!before || !block || !isProse(before)) return false;
    return block.lines.length > 1 || (isLineAbove(block) && next !== undefined && says(next));
  };
  const isSeries = new Set(links.map(({ target }) => target)).size > 1;
  for (const { block, index, target, isSure } of links) {
    if (teaserAt[index] || !(isSeries || isOnHost(target, search))) continue;
    const end = index + 1;
    const item = closest(block.box, (box) => isItemBox(box) && (size(box) > 1 || statements(box) > 0));
    const isFree = (start: number): boolean => !teaserAt[start] && start !== (isSure && item ? ownHeading : headline);
    const fits = (start: number): boolean =>
      start >= (item?.start ?? 0) &&
      isFree(start) &&
      length({ start, end }) <= (isSure ? MAX_LENGTH.sure : MAX_LENGTH.likely);
    let first = index;
    while (!blocks[first]?.level && !(!item && opensLead(first)) && fits(first - 1)) first--;
    if (blocks[first]?.level) {
      add({ start: first, end }, target, index, search);
      continue;
    }
    // Without a heading, the lead is what shares a small box with the link, or else the last paragraph.
    const box = item && item.start >= first ? item : closest(block.box, (outer) => statements(outer) > 0);
    const hasOwnBox = box !== undefined && box.start >= first && (box === item || length(box) <= MAX_LENGTH.likely);
    let start = hasOwnBox ? box.start : index;
    while (start > first && statements({ start, end }) === 0) start--;
    const isCutOff = blocks
      .slice(start, end)
      .some(({ text, lines }) => CUT_OFF.test(lines.at(-1)?.links.at(-1)?.before || text));
    while (start > first && index - start < MAX_BLOCKS_ABOVE && isLineAbove(blocks[start - 1])) start--;
    const hasTitle = block.lines.length > 1 || (start < index && isLineAbove(blocks[start]));
    if (isSure ? isSeries || isCutOff || hasOwnBox || hasTitle : hasTitle && (isSeries || hasOwnBox))
      add({ start, end }, target, index, search);
  }
}

function isNamedIn(address: string, title: string): boolean {
  const words = wordsOf(title).filter((word) => /^[a-z]{4,}$/.test(word));
  return words.length > 0 && words.every((word) => address.toLowerCase().includes(word));
}

/** A small box whose only link stands by itself or is a picture: a card, an item of a list, a row of a table. */
function findByBox(search: Search): void {
  const { blocks, pictures, teaserAt, length, headings, unlinked, headline } = search;
  const isAround = (box: Box): boolean => unlinked(box) > 0 || (/^(?:a|tr)$/.test(box.tag) && size(box) > 1);
  const links = [
    ...blocks.flatMap((block, index) => {
      const link = isLink(block) && !teaserAt[index] ? block.lines[0]?.links[0] : undefined;
      return link ? { href: link.href, box: block.box, index, text: block.text } : [];
    }),
    ...pictures.flatMap(({ href, box, index }) => (href ? { href, box, index, text: "" } : [])),
  ];
  const cards = [...Map.groupBy(links, ({ box }) => closest(box, isAround))].flatMap(([box, inside]) => {
    if (!box || length(box) > MAX_LENGTH.likely || holds(box, headline) || isCovered(box, search)) return [];
    const [target, ...others] = new Set(inside.flatMap(({ href }) => postAddress(href, search) ?? []));
    if (!target || others.length > 0 || headings(box) > 2) return [];
    const shown = blocks.slice(box.start, box.end).filter(({ text }) => hasWords(text));
    const title = shown.find(({ level }) => level) ?? shown[0];
    if (!title) return [];
    const isNamed = isNamedIn(target, title.text);
    const isTitled = title.level > 0 || (isLink(title) && title.text.length >= MIN_TITLE_LENGTH);
    const opensWithLink = inside.some(({ index }) => index <= blocks.indexOf(title, box.start));
    const isSure =
      unlinked(box) === 0 || CUT_OFF.test(shown.at(-1)?.text ?? "") || (isItemBox(box) && (isNamed || opensWithLink));
    return isTitled || (isNamed && box.tag !== "tr") ? { box, target, isSure } : [];
  });
  for (const alike of Map.groupBy(cards, ({ box }) => likeness(box)).values()) {
    // Buttons that all lead to one form present nothing.
    const isSeries = new Set(alike.map(({ target }) => target.replace(/\?(?!(?:id|p|page_id)=).*/, ""))).size > 1;
    for (const { box, target, isSure } of alike) {
      if ((isSeries || isSure) && !isCovered(box, search)) add(box, target, box.start, search);
    }
  }
}

/** A paragraph or an item that opens with a linked title, as in "Title – lead", and a definition of a link. */
function findByOpeningLink(search: Search): void {
  const { blocks, teaserAt } = search;
  for (const [index, block] of blocks.entries()) {
    const link = block.lines[0]?.links[0];
    if (!link || teaserAt[index] || block.level || hasWords(link.before)) continue;
    const next = blocks[index + 1];
    let end = index + 1;
    if (isLink(block)) {
      const isTerm = closest(block.box, ({ tag }) => tag === "dt") !== undefined;
      const lead = isTerm ? closest(next?.box, ({ tag }) => tag === "dd") : undefined;
      if (lead) end = lead.end;
      else if (next && says(next) && CUT_OFF.test(next.text)) end++;
      else continue;
    } else {
      // A shorter link before a capital letter is often the start of a German sentence.
      const isTitle =
        /^\s*(?:$|[:–—|·-]\s)/.test(link.after) || (wordsOf(link.text).length > 2 && /^\s\p{Lu}/u.test(link.after));
      // In running text, "Anna Berg – our trainer – has won" is a sentence.
      const isRunning =
        block.lines.length === 1 &&
        block.box.tag === "p" &&
        (search.kind === "single" || /\s[–—]\s.+\s[–—]\s\p{Ll}/u.test(block.text));
      if (!isTitle || isRunning) continue;
    }
    const target = postAddress(link.href, search);
    const range = { start: index, end };
    if (target && search.length(range) <= MAX_LENGTH.likely * block.lines.length && !isCovered(range, search))
      add(range, target, index, search);
  }
}

/** A line of a list of downloads, in which the file's name stands beside a link that says "Download". */
function findFileNames(search: Search): void {
  const { blocks, documents, linkTexts, length, resolve } = search;
  const names = new Map(documents.map(({ url }) => [url, linkTexts.get(url)]));
  for (const [index, block] of names.size > 0 ? blocks.entries() : []) {
    const link = block.lines.at(-1)?.links.at(-1);
    const target = resolve(link?.href) ?? "";
    const name = names.get(target);
    if (!link || !name || tidy(link.text).includes(name)) continue;
    const row = closest(block.box, (box) => length(box) >= name.length + link.text.trim().length);
    const hasName = (box: Box): boolean => blocks.slice(box.start, box.end).some(({ text }) => text.includes(name));
    if (row && length(row) <= MAX_TITLE_LENGTH && hasName(row) && !isCovered(row, search))
      add(row, target, index, search);
  }
}

/** In a list without boxes, each teaser's date may stand above it. */
function addDatesAbove({ blocks, teasers, teaserAt }: Search): void {
  const dated = teasers.filter(({ start }) => !teaserAt[start - 1] && isDateLine(blocks[start - 1]?.text ?? ""));
  if (dated.length > 1) for (const teaser of dated) teaserAt[--teaser.start] = teaser;
}

/** A link to the root of another site names a club or a place, and one that is written out is an address to note. */
function presentsPage({ href, text }: Link, search: Search): boolean {
  if (NO_PAGE.test(href)) return false;
  const address = /^(?:https?:)?\/\//.test(href) ? search.resolve(href) : undefined;
  return !address || isOnHost(address, search) || !(isStartAddress(address) || /^\s*(?:https?:|www\.)/.test(text));
}

/** The links of a line that are no part of a sentence. */
function looseLinks({ links }: Line, search: Search): Link[] {
  const last = links.at(-1);
  if (!last) return [];
  const rest = `${links.map(({ before }) => before).join(" ")} ${last.after}`;
  const toPages = links.filter((link) => presentsPage(link, search));
  if (!hasWords(rest)) return toPages;
  const isNeighbour =
    toPages.some(({ attribs }) => /\b(?:next|prev)\b/.test(attribs.rel ?? "")) || NEIGHBOUR.test(rest.trim());
  const endsSentence = /[.!?]\W*$/.test(last.after);
  if (isNeighbour && !endsSentence && wordsOf(rest).length < SENTENCE_WORDS) return toPages;
  // "See also: …" may follow a sentence.
  const afterColon = links.findIndex(({ before }) => /[:»]\s*$/.test(before));
  const tail = links.slice(afterColon);
  if (
    afterColon >= 0 &&
    !endsSentence &&
    !hasWords([...tail.slice(1).map(({ before }) => before), last.after].join(" "))
  )
    return toPages.filter((link) => tail.includes(link));
  const continues = links.some(({ before }) => /(?:^|\s)\p{Ll}+\s+\W?$/u.test(before));
  const linkedWords = links.reduce((sum, { text }) => sum + wordsOf(text).length, 0);
  const words = wordsOf(withoutDate(rest)).length;
  return endsSentence || continues || words >= SENTENCE_WORDS || words > linkedWords ? [] : toPages;
}

function without(links: Link[], text: string): string {
  let [kept, position] = ["", 0];
  for (const link of links) {
    const part = tidy(link.text);
    const start = text.indexOf(part, position);
    if (start < 0) continue;
    kept += text.slice(position, start);
    position = start + part.length;
  }
  return tidy(kept + text.slice(position));
}

function withoutLooseLinks(block: TextBlock, search: Search): TextBlock | undefined {
  const links = block.box.inCode ? [] : block.lines.flatMap((line) => looseLinks(line, search));
  if (links.length === 0) return block;
  const text = without(links, block.text);
  const isLabel = text.length <= 2 * MIN_TITLE_LENGTH && (/:\W*$/.test(text) || NEIGHBOUR.test(text));
  if (isLabel || !hasWords(text)) return undefined;
  return { ...block, text, quotable: without(links, block.quotable), linked: 0, lines: [] };
}

export function findPresented(sources: Sources): Presented {
  const { blocks, headline, title, kind, url } = sources;
  const heading = blocks[headline];
  const repeatsTitle = heading !== undefined && gist(title).includes(gist(heading.text));
  const search: Search = {
    ...sources,
    // A heading that is the site's name is no headline, but no teaser's either.
    headline: heading ? headline : blocks.findIndex(({ level, linked }) => level === 1 && !linked),
    teasers: [],
    teaserAt: blocks.map(() => undefined),
    ownHeading: repeatsTitle && !(isStartAddress(url) && isLink(heading)) ? headline : -1,
    length: totals(blocks, ({ text }) => text.length),
    statements: totals(blocks, (block) => Number(says(block))),
    unlinked: totals(blocks, (block) => Number(!isLink(block) && !isDateLine(block.text))),
    headings: totals(blocks, ({ level }) => Number(level > 0)),
  };
  // In a forum, each post's heading links to another address of the thread.
  const steps =
    kind === "thread"
      ? [findByClosingLink]
      : [findByHeading, findByClosingLink, findByBox, findByOpeningLink, findFileNames, addDatesAbove];
  for (const step of steps) step(search);
  const { teasers, teaserAt } = search;
  const isOwn = (block: TextBlock): boolean =>
    block === heading || (block.level > 0 && !postAddress(block.lines[0]?.links[0]?.href ?? "#", sources));
  return {
    teasers: teasers.sort((a, b) => a.start - b.start),
    teaserAt,
    withoutLinks: (block) => (isOwn(block) ? block : withoutLooseLinks(block, search)),
  };
}

/** Many systems make a page's description from its first teaser, or from the titles that it lists. */
export function repeatsAny(description: string, presented: TextBlock[], ownText: string): boolean {
  if (!description || presented.length === 0) return false;
  const words = wordsOf(description).slice(0, MAX_TITLE_LENGTH);
  const wording = words.join("");
  const texts = presented.map(({ text }) => wordsOf(text.slice(0, MAX_LENGTH.likely)));
  const titles = texts.filter((text) => text.length > 1).map((text) => text.join(""));
  const all = titles.join(" ");
  const runs = words.map((_, index) =>
    words
      .slice(index, index + COPIED_LETTERS.lead)
      .join("")
      .slice(0, COPIED_LETTERS.lead),
  );
  const copied = [
    ...titles.filter((title) => title.length >= COPIED_LETTERS.title && wording.includes(title)),
    ...runs.filter((run) => run.length === COPIED_LETTERS.lead && all.includes(run)),
  ];
  const own = copied.length > 0 ? gist(ownText) : "";
  return copied.some((part) => !own.includes(part));
}
