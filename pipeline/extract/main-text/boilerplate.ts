/** Which of the signals in a page's markup are to be believed. */
import {
  type Box,
  closest,
  holds,
  isProse,
  isStatement,
  type Layout,
  likeness,
  type MeasuredLayout,
  size,
  substance,
  type TextBlock,
} from "../layout.ts";
import { lettersOf, wordsOf } from "../wording.ts";
import { PRICE } from "./phrases.ts";
import { isMainLandmark, type KnownSignal, markOf, type SignalName } from "./signals.ts";

type Signals = Map<Box, KnownSignal>;

/** The boxes that surround the main text, each with its signal, and those that are marked as content. */
export type Boilerplate = { signals: Signals; content: Set<Box> };

const CARD_SIGNALS: SignalName[] = ["byline", "poster", "filing", "branding", "page-header", "page-footer", "footer"];

export function findBoilerplate(page: MeasuredLayout): Boilerplate {
  const { signals, content } = readMarks(page);

  liftSignals(content.values().find(isMainLandmark), signals);
  for (const box of findCore(page, signals)) liftSignals(box, signals);
  if (page.kind === "other") for (const box of partsOfCards(page, signals)) signals.delete(box);
  return { signals, content };
}

function readMarks(page: MeasuredLayout): Boilerplate {
  const boilerplate: Boilerplate = { signals: new Map(), content: new Set() };
  let menuEnd = 0;
  let section: { name: SignalName; end: number } | undefined;
  for (const box of page.boxes) {
    // The items of a menu bring many class names, and have nothing to add.
    if (box.start < menuEnd) continue;
    const { signal, content, word } = markOf(box);
    if (content) boilerplate.content.add(box);
    if (!signal || (signal.name === section?.name && box.start < section.end)) continue;
    if (!applies(signal, box, page) || namesTopic(word, signal, box, page)) {
      // The parts of a section "sponsors" are called "sponsors-text".
      if (isSection(box, page) && !holds(box, page.headline)) section = { name: signal.name, end: box.end };
      continue;
    }
    boilerplate.signals.set(box, signal);
    if (page.links(box) > MOSTLY * size(box) && page.prose(box) === 0 && !holds(box, page.headline)) menuEnd = box.end;
  }
  return boilerplate;
}

/** A page has one byline, header and footer. Where each of several like boxes has one, it is a card's. */
function partsOfCards({ blocks, headline }: MeasuredLayout, signals: Signals): Box[] {
  const parts = [...signals].flatMap(([box, { name }]) =>
    CARD_SIGNALS.includes(name) && box.start > headline ? box : [],
  );
  const groups = Map.groupBy(parts, (box) => [box, box.parent].map((part) => part && likeness(part)).join());
  const isCard = (box: Box): boolean => size(box) > 1 && Boolean(blocks[box.start]?.level);
  return [...groups.values()]
    .filter((group) => new Set(group.map((box) => (isCard(box) ? box : box.parent))).size > 1)
    .flat();
}

/** Takes the signals off a box and off all around it. */
function liftSignals(inner: Box | undefined, signals: Signals): void {
  for (let box = inner; box; box = box.parent) signals.delete(box);
}

/** For each block, the outermost signal that it stands under. Of a form, only what is no prose is left out. */
export function signalsOfBlocks(
  { blocks, boxes, passwords }: Layout,
  { signals }: Boilerplate,
): (SignalName | undefined)[] {
  const names: (SignalName | undefined)[] = blocks.map(() => undefined);
  const logins = new Set(passwords.map((box) => closest(box, ({ tag }) => tag === "form")));
  let formEnd = 0;
  for (const box of boxes) {
    const name = names[box.start] && names[box.start] !== "form" ? undefined : signals.get(box)?.name;
    if (name && name !== "form") names.fill(name, box.start, box.end);
    if (name !== "form" || box.start < formEnd) continue;
    formEnd = box.end;
    const inside = blocks.slice(box.start, box.end);
    const isText = (block: TextBlock): boolean =>
      isProse(block) || (block.box.tag === "p" && isStatement(block) && block.text.endsWith("."));
    const hasProse = !logins.has(box) && inside.some(isText);
    for (const [offset, block] of inside.entries()) {
      if (!hasProse || !(block.level || isText(block))) names[box.start + offset] = "form";
    }
  }
  return names;
}

/** Signals trusted this little stand even around the headline: a site's name is often the page's only `h1`. */
const FIRM = 0.03;
const MOSTLY = 0.7;
const MIN_INSET_PROSE = 200;
const MAX_TABS = 20;
const PANEL = /tab-?(?:pan|content)|tabs|accordion|collaps|toggle|answer|faq|spoiler|panel|until-found|\bS:\d/i;
const NOTE = /note|admonition|callout|\btip\b|warning|caution/i;
/** The first price is among this many blocks. */
const BLOCKS_TO_FIRST_PRICE = 6;

/** The places in which a signal means something else. */
const EXCEPTIONS: Partial<Record<SignalName, (box: Box, page: MeasuredLayout) => boolean>> = {
  comments: (_, { kind }) => kind === "thread",
  "page-header": headsPartOfPage,
  navigation: isRowOfTabs,
  menu: (box, page) =>
    isRowOfTabs(box, page) ||
    (page.links(box) < size(box) / 10 && (size(box) > MAX_TABS || listsPrices(box, page) || isSection(box, page))),
  form: listsPrices,
  hidden: isPanel,
  aside: isInset,
  sidebar: isInset,
  promotion: (box, page) => page.kind === "other" && isSection(box, page) && closest(box, isMainLandmark) !== undefined,
  caption: (box, { blocks }) => Boolean(blocks[box.start]?.level) && size(box) > 1,
  sharing: (box, page) => page.kind === "other" && isSection(box, page),
  tools: isSection,
};

/** Whether the signal in a box's markup is to be believed. */
function applies({ name, trust, maxProse }: KnownSignal, box: Box, page: MeasuredLayout): boolean {
  if (box.opensPanel || EXCEPTIONS[name]?.(box, page)) return false;
  if (maxProse !== undefined && isMostlyProse(box, page, maxProse)) return false;
  const isFirm = trust <= FIRM || (name === "branding" && box.attribs.id === "header");
  return isFirm || !(box.inCode || holds(box, page.headline) || isSubject(box, page));
}

/** Right below the headline "Newsletter", a box with the class `newsletter` is what the page is about. */
function isSubject({ start, attribs }: Box, { blocks, headline }: MeasuredLayout): boolean {
  if (start !== headline + 1) return false;
  const subject = lettersOf(blocks[headline]?.text ?? "");
  return subject !== "" && wordsOf(`${attribs.id ?? ""} ${attribs.class ?? ""}`).includes(subject);
}

function isMostlyProse(box: Box, { length, prose }: MeasuredLayout, atLeast: number): boolean {
  return prose(box) > Math.max(atLeast, MOSTLY * length(box));
}

function headsPartOfPage(box: Box): boolean {
  return closest(box, ({ tag }) => /^(?:article|main|section|li)$/.test(tag)) !== undefined;
}

/** A heading with text below it. Buttons for sharing and other tools have none. */
function isSection(box: Box, { blocks, links }: MeasuredLayout): boolean {
  const [heading, next] = [blocks[box.start], blocks[box.start + 1]];
  return (
    size(box) > 1 && Boolean(heading?.level) && next !== undefined && isStatement(next) && links(box) < size(box) / 2
  );
}

/** The section `id="pop-up-cafe"` has the heading "Pop-up-Café". */
function namesTopic(word: string | undefined, { name }: KnownSignal, box: Box, page: MeasuredLayout): boolean {
  if (!word || ["consent", "comments", "related"].includes(name) || !isSection(box, page)) return false;
  const heading = lettersOf((page.blocks[box.start]?.text ?? "").normalize("NFKD").replace(/\p{M}/gu, ""));
  const words = wordsOf(word);
  return words.length > 1 && words.every((part) => heading.includes(part));
}

function isRowOfTabs(box: Box, { blocks }: MeasuredLayout): boolean {
  return (
    (size(box) > 1 || box.tag === "li") &&
    size(box) <= MAX_TABS &&
    blocks.slice(box.start, box.end).every((block) => block.box.opensPanel)
  );
}

/** A click shows what an accordion or a tab hides. */
function isPanel({ start, attribs, parent }: Box, { blocks }: MeasuredLayout): boolean {
  const names = `${attribs.class} ${attribs.id} ${attribs.role} ${attribs.hidden} ${parent?.attribs.class}`;
  return PANEL.test(names) || Boolean(blocks[start - 1]?.box.opensPanel);
}

/** A box within the text, as for a note or the meeting place, and not a column of links beside it. */
function isInset(box: Box, page: MeasuredLayout): boolean {
  const { blocks, headline, kind, links } = page;
  if (box.tag === "aside" && NOTE.test(`${box.attribs.class} ${box.attribs.role}`)) return true;
  if (headline < 0 || box.start <= headline || box.parent?.tag === "body" || links(box) > size(box) / 4) return false;
  const before = blocks[box.start - 1];
  const followsText = before !== undefined && before.box.parent === box.parent && isStatement(before);
  if (box.tag !== "aside") return followsText && isMostlyProse(box, page, MIN_INSET_PROSE);
  const article = closest(box, ({ tag }) => tag === "article");
  return followsText || (article !== undefined && holds(article, headline) && (kind === "other" || links(box) === 0));
}

/** A restaurant has a menu of dishes, and a shop puts a product inside the form that buys it. */
function listsPrices(box: Box, { blocks }: MeasuredLayout): boolean {
  if (size(box) < 2) return false;
  const first = blocks.slice(box.start, Math.min(box.end, box.start + BLOCKS_TO_FIRST_PRICE));
  return first.some(({ text }) => PRICE.test(text));
}

/** The text whose nearest signal is on boxes of one kind. Page builders spread a page over many such boxes. */
type Zone = { signal?: KnownSignal; boxes: Box[]; trust: number; substance: number; wrapsPage?: boolean };

/** Text under a signal has to be longer than a notice before it can outweigh any other. */
const NOTICE_LENGTH = 250;
/** A tag such as `form` or `footer` is chosen with more care than a class. */
const NOTICE_LENGTH_UNDER_TAG = 1500;

/** The signalled boxes, if any, whose own text outweighs all the text that is under no signal. */
function findCore({ blocks, boxes }: Layout, signals: Map<Box, KnownSignal>): Box[] {
  const open: Zone = { boxes: [], trust: 1, substance: 0 };
  const zones = new Map<string, Zone>();
  const zoneOf = new Map<Box | undefined, Zone>();
  for (const box of boxes) {
    const outer = zoneOf.get(box.parent);
    const signal = signals.get(box);
    if (signal) {
      const trust = signal === outer?.signal ? outer.trust : (outer ?? open).trust * signal.trust;
      const key = `${signal.name} ${trust} ${likeness(box)}`;
      const zone = zones.get(key) ?? { signal, boxes: [], trust, substance: 0 };
      if (outer?.signal?.name === "form" && /navigation|menu|footer/.test(signal.name)) outer.wrapsPage = true;
      zone.boxes.push(box);
      zones.set(key, zone);
      zoneOf.set(box, zone);
    } else if (outer) zoneOf.set(box, outer);
  }
  for (const block of blocks) {
    const zone = zoneOf.get(block.box);
    // Links confirm the signal.
    if (zone) zone.substance += substance(block) - (zone.wrapsPage ? 0 : block.text.length * block.linked);
    else open.substance += substance(block);
  }

  const isAllSignalled = blocks.every(({ box }) => zoneOf.has(box));
  const weigh = ({ signal, trust, substance, wrapsPage }: Zone): number => {
    if (!signal) return substance;
    // However long a discussion grows, it stays an appendix to the text that it is about.
    if (signal.name === "comments" && open.substance > NOTICE_LENGTH) return 0;
    if (wrapsPage || (isAllSignalled && (signal.name === "form" || signal.name === "sidebar")))
      return trust * substance;
    return trust * (substance - (signal.tags && open.substance > 0 ? NOTICE_LENGTH_UNDER_TAG : NOTICE_LENGTH));
  };
  return zones.values().reduce((core, zone) => (weigh(zone) > weigh(core) ? zone : core), open).boxes;
}
