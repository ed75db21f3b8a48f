import { type Box, closest, size } from "../layout.ts";
import { findCore } from "./core.ts";
import { applies } from "./exceptions.ts";
import { isMainLandmark, type KnownSignal, markOf } from "./marks.ts";
import type { Exclusions } from "./rules.ts";
import type { SignalName } from "./signals.ts";
import type { Survey } from "./survey.ts";
import { findTeasers } from "./teasers.ts";

type Signals = Map<Box, KnownSignal>;

/** The boxes that surround the main text, each with its signal, and those that are marked as content. */
export type Furniture = { signals: Signals; content: Set<Box> };

const TEASER: KnownSignal = { name: "teaser", trust: 0 };
const MIN_LISTING_ITEMS = 6;
/** A catalogue's grid has classes such as `filter-results`, and the cards of a news page are called `promo`. */
const LISTING_SIGNALS: (SignalName | undefined)[] = ["tools", "promotion"];
const NOTICE_SIGNALS: (SignalName | undefined)[] = ["consent", "dialog", "overlay"];

export function findFurniture(page: Survey): Furniture {
  const { signals, content } = readMarks(page);

  // Dialogs bring a `main` of their own, and unlike a wrapper with a misleading class they hold a part of the page.
  const isNotice = (box: Box): boolean =>
    NOTICE_SIGNALS.includes(signals.get(box)?.name) && size(box) < page.blocks.length / 2;
  acquit(
    content.values().find((box) => isMainLandmark(box) && !closest(box, isNotice)),
    signals,
  );
  for (const box of findCore(page, signals)) acquit(box, signals);

  for (const series of page.kind === "thread" ? [] : findTeasers(page, content)) {
    for (const box of series) {
      if (series.length >= MIN_LISTING_ITEMS) acquit(box, signals, LISTING_SIGNALS);
      if (!signals.has(box)) signals.set(box, TEASER);
    }
  }
  return { signals, content };
}

function readMarks(page: Survey): Furniture {
  const furniture: Furniture = { signals: new Map(), content: new Set() };
  let menuEnd = 0;
  for (const box of page.boxes) {
    // The items of a menu bring many class names, and have nothing to add.
    if (box.start < menuEnd) continue;
    const { signal, content } = markOf(box);
    if (content) furniture.content.add(box);
    if (!signal || !applies(signal, box, page)) continue;
    furniture.signals.set(box, signal);
    if (page.links(box) === size(box)) menuEnd = box.end;
  }
  return furniture;
}

/** Takes the signals, or only the named ones, off a box and off all around it. */
function acquit(inner: Box | undefined, signals: Signals, only?: (SignalName | undefined)[]): void {
  for (let box = inner; box; box = box.parent) {
    if (!only || only.includes(signals.get(box)?.name)) signals.delete(box);
  }
}

/** For each block, the outermost signal that it stands under, leaving aside the given ones. */
export function coverage({ blocks, boxes }: Survey, { signals }: Furniture, except: SignalName[]): Exclusions {
  const excluded: Exclusions = blocks.map(() => undefined);
  for (const box of boxes) {
    if (excluded[box.start]) continue;
    const name = signals.get(box)?.name;
    if (name && !except.includes(name)) excluded.fill(name, box.start, box.end);
  }
  return excluded;
}
