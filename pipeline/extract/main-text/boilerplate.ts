/** Which of the signals in a page's markup are to be believed. */
import {
  type Box,
  closest,
  holds,
  isProse,
  type Layout,
  likeness,
  type MeasuredLayout,
  size,
  substance,
} from "../layout.ts";
import { gist, wordsOf } from "../wording.ts";
import { PRICE } from "./phrases.ts";
import { isMainLandmark, type KnownSignal, markOf, type SignalName } from "./signals.ts";

type Signals = Map<Box, KnownSignal>;

/** The boxes that surround the main text, each with its signal, and those that are marked as content. */
export type Boilerplate = { signals: Signals; content: Set<Box> };

const NOTICE_SIGNALS: (SignalName | undefined)[] = ["consent", "dialog", "overlay"];

export function findBoilerplate(page: MeasuredLayout): Boilerplate {
  const { signals, content } = readMarks(page);

  // Dialogs bring a `main` of their own, and unlike a wrapper with a misleading class they hold a part of the page.
  const isNotice = (box: Box): boolean =>
    NOTICE_SIGNALS.includes(signals.get(box)?.name) && size(box) < page.blocks.length / 2;
  liftSignals(
    content.values().find((box) => isMainLandmark(box) && !closest(box, isNotice)),
    signals,
  );
  for (const box of findCore(page, signals)) liftSignals(box, signals);
  return { signals, content };
}

function readMarks(page: MeasuredLayout): Boilerplate {
  const boilerplate: Boilerplate = { signals: new Map(), content: new Set() };
  let menuEnd = 0;
  for (const box of page.boxes) {
    // The items of a menu bring many class names, and have nothing to add.
    if (box.start < menuEnd) continue;
    const { signal, content } = markOf(box);
    if (content) boilerplate.content.add(box);
    if (!signal || !applies(signal, box, page)) continue;
    boilerplate.signals.set(box, signal);
    if (page.links(box) === size(box)) menuEnd = box.end;
  }
  return boilerplate;
}

/** Takes the signals off a box and off all around it. */
function liftSignals(inner: Box | undefined, signals: Signals): void {
  for (let box = inner; box; box = box.parent) signals.delete(box);
}

/** For each block, the outermost signal that it stands under. */
export function signalsOfBlocks({ blocks, boxes }: Layout, { signals }: Boilerplate): (SignalName | undefined)[] {
  const names: (SignalName | undefined)[] = blocks.map(() => undefined);
  for (const box of boxes) {
    const signal = names[box.start] ? undefined : signals.get(box);
    if (signal) names.fill(signal.name, box.start, box.end);
  }
  return names;
}

/** Signals trusted this little stand even around the headline: a site's name is often the page's only `h1`. */
const FIRM = 0.03;
const MOSTLY = 0.7;
const MIN_INSET_PROSE = 200;
/** The first price of a restaurant's menu is among this many blocks. */
const BLOCKS_TO_FIRST_PRICE = 6;

/** The places in which a signal means something else. */
const EXCEPTIONS: Partial<Record<SignalName, (box: Box, page: MeasuredLayout) => boolean>> = {
  comments: (_, { kind }) => kind === "thread",
  "page-header": headsPartOfPage,
  branding: headsCard,
  form: wrapsProduct,
  menu: listsDishes,
  control: opensAnswer,
  sidebar: isInset,
};

/** Whether the signal in a box's markup is to be believed. */
function applies({ name, trust, maxProse }: KnownSignal, box: Box, page: MeasuredLayout): boolean {
  if (EXCEPTIONS[name]?.(box, page)) return false;
  if (maxProse !== undefined && isMostlyProse(box, page, maxProse)) return false;
  const isFirm = trust <= FIRM || (name === "branding" && box.attribs.id === "header");
  return isFirm || !(box.inCode || holds(box, page.headline) || isSubject(box, page));
}

/** Right below the headline "Newsletter", a box with the class `newsletter` is what the page is about. */
function isSubject({ start, attribs }: Box, { blocks, headline }: MeasuredLayout): boolean {
  if (start !== headline + 1) return false;
  const subject = gist(blocks[headline]?.text ?? "");
  return subject !== "" && wordsOf(`${attribs.id ?? ""} ${attribs.class ?? ""}`).includes(subject);
}

function isMostlyProse(box: Box, { length, prose }: MeasuredLayout, atLeast: number): boolean {
  return prose(box) > Math.max(atLeast, MOSTLY * length(box));
}

function headsPartOfPage(box: Box): boolean {
  return closest(box, ({ tag }) => /^(?:article|main|section|li)$/.test(tag)) !== undefined;
}

function headsCard({ start, attribs }: Box, { headline }: MeasuredLayout): boolean {
  return headline >= 0 && start > headline && attribs.class === "header";
}

/** Shops put the whole description of a product inside the form that buys it. */
function wrapsProduct({ attribs }: Box): boolean {
  const names = `${attribs.id} ${attribs.class}`;
  return /produ[ck]t/i.test(names) && !/review|search|filter/i.test(names);
}

function listsDishes(box: Box, { blocks, links }: MeasuredLayout): boolean {
  if (size(box) < 2 || links(box) > 0) return false;
  const first = blocks.slice(box.start, Math.min(box.end, box.start + BLOCKS_TO_FIRST_PRICE));
  return first.some(({ text }) => PRICE.test(text));
}

/** The question of an accordion is a button. */
function opensAnswer({ parent, start, attribs }: Box, { blocks }: MeasuredLayout): boolean {
  return /^h\d$/.test(parent?.tag ?? "") || ("aria-expanded" in attribs && /\?$/.test(blocks[start]?.text ?? ""));
}

/** A book's sidebar is a box of prose between the paragraphs of its text. */
function isInset(box: Box, page: MeasuredLayout): boolean {
  const before = page.blocks[box.start - 1];
  if (!before || box.tag !== "div" || box.parent?.tag === "body" || page.headline < 0) return false;
  return before.box.parent === box.parent && isProse(before) && isMostlyProse(box, page, MIN_INSET_PROSE);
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
