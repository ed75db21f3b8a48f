/**
 * A teaser presents another page, and so its words belong to that one. It is found from its link: a linked heading
 * takes what stands below it, a link to read on what stands above it, and any other link the small box around it.
 */
import { isOnSameHost, isStartAddress, type Origin, postAddress } from "./addresses.ts";
import { isDateLine } from "./dates.ts";
import {
  type Box,
  closest,
  firstLink,
  holds,
  isLink,
  isProse,
  isStatement,
  lastLink,
  likeness,
  type Measure,
  type MeasuredLayout,
  type Range,
  size,
  type TextBlock,
  totals,
} from "./layout.ts";
import { hasWords } from "./loose-links.ts";
import type { ParsedPage } from "./types.ts";
import { anyOf, containing, lettersOf, starting, wordsOf } from "./wording.ts";

/** `lead` is the index of the block that links. */
export type Teaser = Range & { url: string; lead: number };

/** For each block, the teaser that it is part of. */
export type Teasers = (Teaser | undefined)[];

type Sources = MeasuredLayout & Origin & Pick<ParsedPage, "documents" | "linkTexts">;

type Search = Sources & {
  found: Teasers;
  /** The headline, if it repeats the page's title, or -1. */
  ownHeading: number;
  /** Blocks that say something, headings, and blocks that are neither a link nor a date. */
  statements: Measure;
  headings: Measure;
  unlinked: Measure;
};

/** The longest teaser, in characters: where only its form tells, and where its links say that it is one. */
const MAX_LENGTH = { title: 120, likely: 600, sure: 2500 };
/** A date, a category or a caption may stand above a teaser's heading. */
const MAX_BLOCKS_ABOVE = 4;
/** A shorter link is a name or a button. */
const MIN_TITLE_LENGTH = 15;
const MAX_BUTTON_WORDS = 4;
const MAX_CARD_LINKS = 8;

const READ_ON = containing(anyOf`
  ^\W*(?:read (?:more|on|the (?:full|rest))\b|(?:continue|keep) reading|(?:weiter|mehr) ?lesen|lesen sie (?:mehr|weiter))
  (?:weiter|artikel|beitrag|bericht) ?lesen\W*$ | ^\W*zum (?:ganzen |vollständigen )?(?:artikel|beitrag|bericht)\W*$`);
const MORE = starting(anyOf`(?:mehr|more|learn more|details|weitere info\w*)\b | (?:weiter|lesen|[»›→…]|\.\.\.)\W*$`);
const POINTS_ON = starting(anyOf`(?:hier geht\W{0,2}e?s )?zu[mr]\s | (?:go )?to the\s`);
/** The end of the line, a dash, or details such as "(3 May 2024)" and "by Anna Berg". */
const AFTER_TITLE = /^\s*(?:$|[:–—|·-]\s|\([^()]*\)\s*$|(?:von|by)(?: \p{Lu}\p{L}+){1,3}\s*$)/u;
const CUT_OFF = /(?:…|\.\.\.)\W{0,3}$/;
const ITEM_CLASS =
  /teaser|(?:^|[\s_-])(?:h?entry|post|article|news|card|item|preview)(?:$|[\s\d]|[_-](?:item|entry|preview|card|summary)\b)/i;

export function findTeasers(sources: Sources, title: string): Teasers {
  const { blocks, headline, kind, url } = sources;
  const heading = blocks[headline];
  const isOwn =
    heading && lettersOf(title).includes(lettersOf(heading.text)) && !(isStartAddress(url) && isLink(heading));
  const isDate = blocks.map(({ text }) => isDateLine(text));
  const search: Search = {
    ...sources,
    found: blocks.map(() => undefined),
    // A heading that is the site's name is no headline, but no teaser's either.
    headline: heading ? headline : blocks.findIndex(({ level, linked }) => level === 1 && !linked),
    ownHeading: isOwn ? headline : -1,
    statements: totals(blocks, (block, index) =>
      Number(isStatement(block) && block.box.tag !== "figcaption" && !isDate[index]),
    ),
    headings: totals(blocks, ({ level }) => Number(level > 0)),
    unlinked: totals(blocks, (block, index) => Number(!isLink(block) && !isDate[index])),
  };
  // In a forum, each post's heading links to another address of the thread.
  const steps = kind === "thread" ? [findByClosingLink] : [findByHeading, findByClosingLink, findByBox, findByLine];
  for (const step of steps) step(search);

  // In a list without boxes, each teaser's date may stand above it.
  const { found } = search;
  const dated = found.flatMap((teaser, index) => (teaser && isDate[index - 1] && !found[index - 1] ? teaser : []));
  if (dated.length > 1) for (const teaser of dated) found[--teaser.start] = teaser;
  return found;
}

function isItemBox(box: Box): boolean {
  if (/^(?:li|article|figure)$/.test(box.tag)) return true;
  return size(box) > 1 && (box.tag === "a" || ITEM_CLASS.test(box.attribs.class ?? ""));
}

/** Adds a teaser, together with the dates, labels and links that share a box with it alone. */
function add(range: Range, url: string, lead: number, search: Search): void {
  const { blocks, statements, headings, unlinked, found, headline } = search;
  const isFree = ({ start, end }: Range): boolean => !found.slice(start, end).some(Boolean);
  const isAlone = (box: Box): boolean =>
    size(box) <= size(range) + MAX_BLOCKS_ABOVE &&
    statements(box) + headings(box) === statements(range) + headings(range);
  if (!isFree(range)) return;
  let { start, end } = range;
  const around = closest(blocks[lead]?.box, (box) => box.start <= start && box.end >= end);
  for (let box = around; box && !holds(box, headline) && isAlone(box) && isFree(box); box = box.parent) {
    if (isItemBox(box) || unlinked(box) === unlinked(range)) ({ start, end } = box);
  }
  found.fill({ start, end, url, lead }, start, end);
}

/** Whether a date stands by itself near the start or the end of a range. */
export function hasDate({ start, end }: Range, blocks: TextBlock[]): boolean {
  const shown = blocks.slice(start, end);
  return [...shown.slice(0, MAX_BLOCKS_ABOVE), ...shown.slice(-MAX_BLOCKS_ABOVE)].some(
    ({ text, datetime }) => datetime || isDateLine(text),
  );
}

/** A heading that links to another page, with what stands below it. */
function findByHeading(search: Search): void {
  const { blocks, found, ownHeading, length, prose, statements, headings, kind, url } = search;
  const links = blocks.flatMap((block, index) => {
    const isLinked = block.level && block.linked > 0.5 && !block.box.inMenu && index !== ownHeading;
    const target = isLinked && postAddress(firstLink(block)?.href, search, "other-host");
    return target ? { index, block, target } : [];
  });
  let hasLongLeads = false;
  for (const [place, { index, block, target }] of links.entries()) {
    if (found[index]) continue;
    const next = links[place + 1];
    const others = [
      ownHeading,
      links[place - 1]?.index ?? -1,
      next && next.block.level <= block.level ? next.index : -1,
    ];
    const opens = (box: Box): boolean =>
      index - box.start <= MAX_BLOCKS_ABOVE && !others.some((other) => holds(box, other));
    const item = closest(block.box, isItemBox);
    const box = closest(block.box, ({ end }) => statements({ start: index, end }) > 0) ?? search.root;
    let range: Range = { start: index, end: index + 1 };
    while (range.end < box.end && (blocks[range.end]?.level || 7) > block.level) range.end++;
    const above = { start: box.start, end: index };

    if (item && opens(item) && prose({ start: item.start, end: index }) <= MAX_LENGTH.title) range = item;
    else if (range.end === box.end && opens(box) && statements(above) + headings(above) === 0) range = box;
    else if (range.end === next?.index) hasLongLeads ||= statements(range) > 1;
    // Without a box or a next teaser to end it, the page's own text may follow the lead.
    else while (!hasLongLeads && statements(range) > (kind === "single" ? 0 : 1)) range.end--;

    const isBesideTeaser = found[range.start - 1] || (next && next.index - range.end <= MAX_BLOCKS_ABOVE);
    const isShort = length(range) <= (kind === "single" ? MAX_LENGTH.likely : MAX_LENGTH.sure);
    // A page that reviews other sites links its headings too. A feed of their posts has dates or says "read on".
    const isPost = (): boolean => hasDate(range, blocks) || READ_ON.test(blocks[range.end - 1]?.text ?? "");
    const isTeaser = isOnSameHost(target, url) ? isShort || isBesideTeaser || isStartAddress(url) : isShort && isPost();
    if (isTeaser) add(range, target, index, search);
  }
}

/** `isSure`: it says "read on". `saysMore`: it says at least "more", where another says "Zum Nachruf". */
type ClosingLink = { href: string; text: string; isSure: boolean; saysMore: boolean };

/** The link at the end of a block, if it is short and no part of a sentence. */
function closingLink(block: TextBlock): ClosingLink | undefined {
  const link = block.level || block.box.inMenu ? undefined : lastLink(block);
  if (!link || /[\p{L}\d]/u.test(link.after)) return undefined;
  const { href, text, before, after, attribs } = link;
  const followsWord = /\p{L}\s*$/u.test(before);
  if (followsWord && after.trim() === ".") return undefined;
  const isButton = wordsOf(text).length <= MAX_BUTTON_WORDS;
  const isMarked = CUT_OFF.test(before) || /read-?more|more-link/i.test(attribs.class ?? "");
  const isSure = READ_ON.test(text) || (isMarked && isButton);
  // A long lead may break off in the middle of a sentence.
  const standsApart = !followsWord || before.length > MAX_LENGTH.title / 2;
  const saysMore = isSure || (isButton && standsApart && MORE.test(text));
  const pointsOn = !followsWord && wordsOf(text).length <= 2 * MAX_BUTTON_WORDS && POINTS_ON.test(text);
  return saysMore || pointsOn ? { href, text, isSure, saysMore } : undefined;
}

/** A date, or a short line that does the work of a heading. */
function isShortLine(block: TextBlock | undefined): boolean {
  return block !== undefined && !isLink(block) && block.text.length <= MAX_LENGTH.title && !/[.…]$/.test(block.text);
}

/** A link to read on, with the lead and the heading above it. */
function findByClosingLink(search: Search): void {
  const { blocks, found, length, statements, ownHeading, headline, url } = search;
  const links = blocks.flatMap((block, index) => {
    const link = found[index] ? undefined : closingLink(block);
    const target = link && postAddress(link.href, search, link.isSure ? "other-host" : undefined);
    return link && target ? { ...link, block, index, target } : [];
  });
  const wordings = Map.groupBy(links, ({ saysMore, text }) => (saysMore ? "" : lettersOf(text)));
  const repeated = new Set([...wordings.values()].filter(leadToSeveral).flat());
  const isItem = (box: Box): boolean => isItemBox(box) || (box.tag === "tr" && length(box) <= MAX_LENGTH.likely);
  // Below a paragraph, a short line starts a text of its own.
  const opensText = (index: number): boolean => {
    const [before, block] = [blocks[index - 1], blocks[index]];
    const hasLead = isShortLine(block) && statements({ start: index + 1, end: index + 2 }) > 0;
    return before !== undefined && isProse(before) && (hasLead || (block?.lines.length ?? 0) > 1);
  };
  for (const link of links) {
    const { block, index, target, text, isSure, saysMore } = link;
    const isRepeated = repeated.has(link);
    // By itself, "Weiter" turns the page.
    if (!isRepeated && (!isOnSameHost(target, url) || lettersOf(block.text) === "weiter")) continue;
    const item = closest(block.box, (box) => isItem(box) && size(box) + statements(box) > 1);
    const limit = isSure ? MAX_LENGTH.sure : MAX_LENGTH.likely;
    const fits = (start: number): boolean =>
      start >= (item?.start ?? 0) &&
      !found[start] &&
      start !== (isSure && item ? ownHeading : headline) &&
      length({ start, end: index }) <= limit;
    const range = { start: index, end: index + 1 };
    while (!blocks[range.start]?.level && (item || !opensText(range.start)) && fits(range.start - 1)) range.start--;
    let isTeaser = Boolean(blocks[range.start]?.level);
    if (!isTeaser) {
      // Without a heading, the lead is what shares a small box with the link, or else the last paragraph.
      const first = range.start;
      const box = item?.start === first ? item : closest(block.box, (outer) => statements(outer) > 0);
      const hasOwnBox = box !== undefined && box.start >= first && (box === item || length(box) <= MAX_LENGTH.likely);
      range.start = hasOwnBox ? box.start : index;
      while (range.start > first && statements(range) === 0) range.start--;
      // Many short lines are a table or a timetable of the page's own.
      if (!hasOwnBox && index - range.start > MAX_BLOCKS_ABOVE) continue;
      // A bare "mehr" behind a sentence does the work of an ellipsis, unless that sentence opens the page's own text.
      const endsInMore =
        saysMore && !isLink(block) && wordsOf(text).length <= 1 && (isRepeated || index > headline + 1);
      const isCutOff = endsInMore || CUT_OFF.test(blocks[range.start]?.text ?? "");
      while (range.start > Math.max(first, index - MAX_BLOCKS_ABOVE) && isShortLine(blocks[range.start - 1]))
        range.start--;
      const hasTitle = block.lines.length > 1 || (range.start < index && isShortLine(blocks[range.start]));
      isTeaser = [isSure, isRepeated || hasOwnBox, hasTitle || isCutOff].filter(Boolean).length > 1;
    }
    // A page's own section may end in a button too. That one leads to something else than its heading names.
    const title = blocks[range.start]?.text.slice(0, MAX_LENGTH.title).replace(text, "") ?? "";
    const isAboutTarget = (): boolean =>
      isNamedIn(target, title) || wordsOf(title).includes(wordsOf(text).at(-1) ?? "");
    if (isTeaser && (saysMore || isRepeated || isAboutTarget())) add(range, target, index, search);
  }
}

/** Buttons that all lead to one form present nothing. */
function leadToSeveral(links: { target: string; saysMore?: boolean }[]): boolean {
  const pages = links.map(({ target, saysMore }) =>
    saysMore ? target : target.replace(/\?(?!(?:id|p|page_id)=).*/, ""),
  );
  return new Set(pages).size > 1;
}

/** Whether an address has most of a title's words. */
function isNamedIn(address: string, title: string): boolean {
  const [path = ""] = address.toLowerCase().split("?", 1);
  const words = wordsOf(title).filter((word) => /^[a-z]{4,}$/.test(word));
  return words.filter((word) => path.includes(word)).length > words.length / 2;
}

/** A small box whose only link stands by itself or is a picture: a card, an item of a list, a row of a table. */
function findByBox(search: Search): void {
  const { blocks, pictures, length, headings, unlinked, headline } = search;
  const isAround = (box: Box): boolean => unlinked(box) > 0 || (size(box) > 1 && (box.tag === "a" || box.tag === "tr"));
  const lines = blocks.map((block, index) => ({
    href: isLink(block) ? firstLink(block)?.href : "",
    box: block.box,
    index,
  }));
  const candidates = [...lines, ...pictures].filter(({ href, box }) => href && !box.inMenu);
  const boxes = Map.groupBy(candidates, ({ box }) => closest(box, isAround));
  const cards = [...boxes].flatMap(([box, links]) => {
    const isSmall = box && links.length <= MAX_CARD_LINKS && length(box) <= MAX_LENGTH.likely && headings(box) <= 2;
    if (!isSmall || holds(box, headline)) return [];
    const [target, other] = new Set(links.flatMap(({ href }) => postAddress(href, search) ?? []));
    const shown = target && !other ? blocks.slice(box.start, box.end) : [];
    const title = shown.find(({ level }) => level) ?? shown.find(({ text }) => hasWords(text) && !isDateLine(text));
    const titleAt = title ? box.start + shown.indexOf(title) : -1;
    if (!target || !title || search.prose({ start: box.start, end: titleAt }) > 0) return [];
    const isNamed = box.tag !== "tr" && isNamedIn(target, title.text);
    const hasPicture = links.some((link) => "alt" in link);
    const isCaption = box.tag === "figure" || (box.tag === "tr" && hasPicture);
    const isTitled = title.level > 0 || isCaption || (isLink(title) && title.text.length >= MIN_TITLE_LENGTH);
    // A button below a text is weaker than a link on its title or its picture.
    const isLinkedWhole = hasPicture || links.some(({ index }) => index <= titleAt);
    const isCard =
      isItemBox(box) || box.tag === "tr" || (title.level > 0 && (isNamed || size(box) <= MAX_BLOCKS_ABOVE));
    const isSure = unlinked(box) === 0 || (isCard && (isNamed || isLinkedWhole));
    // An `h1` may be the page's own, where its title does not tell.
    return isNamed || isTitled ? { box, target, isSure: isSure && title.level !== 1 } : [];
  });
  for (const alike of Map.groupBy(cards, ({ box }) => likeness(box)).values()) {
    const isRepeated = leadToSeveral(alike);
    for (const { box, target, isSure } of alike) if (isRepeated || isSure) add(box, target, box.start, search);
  }
}

/** What goes with the linked title that opens a block: the rest of it, as in "Title – lead", or the block below. */
function leadOf(block: TextBlock, index: number, { blocks, found, kind }: Search): Range | undefined {
  const [link, next] = [block.lines[0]?.[0], blocks[index + 1]];
  if (!link || hasWords(link.before)) return undefined;
  if (isLink(block)) {
    if (!next || isLink(next)) return undefined;
    const definition = closest(block.box, ({ tag }) => tag === "dt") && closest(next.box, ({ tag }) => tag === "dd");
    const isBesideTeaser = isBoldLink(block) && (found[index - 1] || isBoldLink(blocks[index + 2]));
    const hasLead = definition || (isStatement(next) && (isBesideTeaser || CUT_OFF.test(next.text)));
    return hasLead ? { start: index, end: definition?.end ?? index + 2 } : undefined;
  }
  // In running text, "Anna Berg – our trainer – has won" is a sentence.
  const isRunning = block.lines.length === 1 && block.box.tag === "p";
  if (isRunning && (kind === "single" || /\s[–—]\s[^–—]+\s[–—]\s\p{Ll}/u.test(block.text))) return undefined;
  // A shorter link before a capital letter is often the start of a German sentence.
  const isTitle = AFTER_TITLE.test(link.after) || (wordsOf(link.text).length > 2 && /^\s\p{Lu}/u.test(link.after));
  return isTitle ? { start: index, end: index + 1 } : undefined;
}

function isBoldLink(block: TextBlock | undefined): boolean {
  return (
    block !== undefined &&
    isLink(block) &&
    [block.box, block.box.parent].some((box) => box?.tag === "b" || box?.tag === "strong")
  );
}

/** A line that opens with a linked title, or that has a file's name beside a link that says "Download". */
function findByLine(search: Search): void {
  const { blocks, documents, linkTexts, length, prose, resolve } = search;
  const files = new Set(documents.map(({ url }) => url));
  for (const [index, block] of blocks.entries()) {
    if (block.level || !block.linked || block.box.inMenu || search.found[index]) continue;
    const range = leadOf(block, index, search);
    const target = range && postAddress(firstLink(block)?.href, search);
    if (target && length(range) <= MAX_LENGTH.likely * block.lines.length) add(range, target, index, search);

    const link = lastLink(block);
    const file = (files.size > 0 && resolve(link?.href)) || "";
    const name = files.has(file) ? lettersOf(linkTexts.get(file) ?? "") : "";
    if (!link || lettersOf(link.text).includes(name)) continue;
    const row = closest(block.box, (box) => length(box) > name.length + link.text.trim().length);
    const shown =
      row && length(row) <= MAX_LENGTH.title * (prose(row) > 0 ? 1 : 2) ? blocks.slice(row.start, row.end) : [];
    if (row && shown.some(({ text }) => lettersOf(text).includes(name))) add(row, file, index, search);
  }
}
