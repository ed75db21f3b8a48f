import { type Box, closest, holds, isProse, size } from "../layout.ts";
import { gist, wordsOf } from "../wording.ts";
import type { KnownSignal } from "./marks.ts";
import type { MeasuredLayout } from "./measured.ts";
import { PRICE } from "./phrases.ts";
import type { SignalName } from "./signals.ts";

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
export function applies({ name, trust, maxProse }: KnownSignal, box: Box, page: MeasuredLayout): boolean {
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
