import { findCore } from "./core.ts";
import {
  type Box,
  closest,
  type Hints,
  holds,
  isLink,
  isProse,
  type Layout,
  likeness,
  type Measure,
  totals,
} from "./layout.ts";
import { isMainLandmark, type KnownSignal, markOf } from "./marks.ts";
import { PRICE } from "./phrases.ts";
import type { SignalName } from "./signals.ts";

/** The boxes that surround the main text, each with its signal, and those that are marked as content. */
export type Furniture = { signals: Map<Box, KnownSignal>; content: Set<Box> };

const TEASER: KnownSignal = { name: "teaser", trust: 0 };
const MIN_TEASERS = 3;
const MIN_LISTING_ITEMS = 6;
/** A catalogue's grid has classes such as `filter-results`, and the cards of a news page are called `promo`. */
const LISTING_SIGNALS: (SignalName | undefined)[] = ["tools", "promotion"];
const MAX_TEASER_LENGTH = 600;
/** Items with more prose than this are the entries of a "ten best" article, if they stand inside its body. */
const MAX_INSET_TEASER_PROSE = 200;
/** Signals trusted less than this stand even around the headline: a site's name is often the page's only `h1`. */
const FIRM = 0.03;
const MOSTLY = 0.7;

type Survey = Hints & { layout: Layout; length: Measure; prose: Measure; links: Measure };

/** The places in which a signal means something else. */
const EXCEPTIONS: Partial<Record<SignalName, (box: Box, survey: Survey) => boolean>> = {
  comments: (_, { kind }) => kind === "thread",
  // The header of an article, a section or an item.
  "page-header": (box) => closest(box, ({ tag }) => /^(?:article|main|section|li)$/.test(tag)) !== undefined,
  // Shops put the whole description of a product inside the form that buys it.
  form: ({ attribs }) =>
    /produ[ck]t/i.test(`${attribs.id} ${attribs.class}`) &&
    !/review|search|filter/i.test(`${attribs.id} ${attribs.class}`),
  // The menu of a restaurant.
  menu: (box, { layout, links }) =>
    box.end - box.start > 1 &&
    links(box) === 0 &&
    layout.blocks.slice(box.start, box.start + 6).some(({ text }) => PRICE.test(text)),
  // The header of a card or a table.
  branding: (box, { headline }) => headline >= 0 && box.start > headline && box.attribs.class === "header",
  // The question of an accordion.
  control: ({ parent, start, attribs }, { layout }) =>
    /^h\d$/.test(parent?.tag ?? "") || ("aria-expanded" in attribs && /\?$/.test(layout.blocks[start]?.text ?? "")),
  // A box of prose between the paragraphs of a text.
  sidebar: (box, survey) => {
    const before = survey.layout.blocks[box.start - 1];
    const followsParagraph = before !== undefined && before.box.parent === box.parent && isProse(before);
    return (
      followsParagraph &&
      survey.headline >= 0 &&
      box.tag === "div" &&
      box.parent?.tag !== "body" &&
      isMostlyProse(box, survey, 200)
    );
  },
};

export function findFurniture(layout: Layout, hints: Hints): Furniture {
  const { blocks, boxes } = layout;
  const length = totals(blocks, ({ text }) => text.length);
  const prose = totals(blocks, (block) => (isProse(block) ? block.text.length : 0));
  const links = totals(blocks, (block) => Number(isLink(block)));
  const survey: Survey = { ...hints, layout, length, prose, links };

  const signals = new Map<Box, KnownSignal>();
  const content = new Set<Box>();
  let menuEnd = 0;
  for (const box of boxes) {
    // The items of a menu are half of a page's class names, and have nothing to add.
    if (box.start < menuEnd) continue;
    const mark = markOf(box);
    if (mark.content) content.add(box);
    if (mark.signal && applies(mark.signal, box, survey)) signals.set(box, mark.signal);
    if (signals.has(box) && links(box) === box.end - box.start) menuEnd = box.end;
  }

  const acquit = (inner: Box | undefined): void => {
    for (let box = inner; box; box = box.parent) signals.delete(box);
  };
  // Dialogs bring a `main` of their own, and unlike a wrapper with a misleading class they hold a part of the page.
  const isNotice = (box: Box): boolean =>
    /^(?:consent|dialog|overlay)$/.test(signals.get(box)?.name ?? "") && box.end - box.start < blocks.length / 2;
  acquit(content.values().find((box) => isMainLandmark(box) && !closest(box, isNotice)));
  findCore(layout, signals).forEach(acquit);

  if (hints.kind !== "thread") for (const series of findTeasers(survey, content)) markTeasers(series, signals);
  return { signals, content };
}

function isMostlyProse(box: Box, { length, prose }: Survey, atLeast: number): boolean {
  return prose(box) > Math.max(atLeast, MOSTLY * length(box));
}

function applies({ name, trust, maxProse }: KnownSignal, box: Box, survey: Survey): boolean {
  if (box.inCode || EXCEPTIONS[name]?.(box, survey)) return false;
  if (maxProse !== undefined && isMostlyProse(box, survey, maxProse)) return false;
  const isFirm = trust <= FIRM || (name === "branding" && box.attribs.id === "header");
  return isFirm || !holds(box, survey.headline);
}

/** Short siblings of one kind, each led by a link: the previews of other pages. */
function findTeasers({ layout, headline, length, prose }: Survey, content: Set<Box>): Box[][] {
  const { blocks, boxes } = layout;
  const leads = totals(blocks, ({ text, linked, level }) => Number(linked > 0.9 && (level > 0 || text.length >= 15)));
  const isTeaser = (box: Box): boolean =>
    box.end - box.start > 1 &&
    !/^(?:tr|dl|dd|ul|ol)$/.test(box.tag) &&
    leads(box) > 0 &&
    length(box) < MAX_TEASER_LENGTH &&
    !holds(box, headline);
  const isPartOfArticle = (alike: Box[]): boolean =>
    alike.reduce((sum, box) => sum + prose(box), 0) > MAX_INSET_TEASER_PROSE * alike.length &&
    closest(alike[0]?.parent, (box) => content.has(box) && !isMainLandmark(box)) !== undefined;
  return boxes
    .filter(({ children }) => children.length >= MIN_TEASERS)
    .flatMap(({ children }) => [...Map.groupBy(children.filter(isTeaser), likeness).values()])
    .filter((alike) => alike.length >= MIN_TEASERS && !isPartOfArticle(alike));
}

function markTeasers(series: Box[], signals: Map<Box, KnownSignal>): void {
  const isListingClass = (box: Box): boolean => LISTING_SIGNALS.includes(signals.get(box)?.name);
  if (series.length >= MIN_LISTING_ITEMS) {
    for (let box = series[0]?.parent; box; box = box.parent) if (isListingClass(box)) signals.delete(box);
    for (const box of series.filter(isListingClass)) signals.delete(box);
  }
  for (const box of series) if (!signals.has(box)) signals.set(box, TEASER);
}

/** For each block, the outermost signal that it stands under, leaving aside the given ones. */
export function coverage(layout: Layout, { signals }: Furniture, except: SignalName[]): (SignalName | undefined)[] {
  const names = new Array<SignalName | undefined>(layout.blocks.length).fill(undefined);
  for (const box of layout.boxes) {
    const name = signals.get(box)?.name;
    if (name && !names[box.start] && !except.includes(name)) names.fill(name, box.start, box.end);
  }
  return names;
}
