import { type Box, closest, size } from "../layout.ts";
import { findCore } from "./core.ts";
import { applies } from "./exceptions.ts";
import { isMainLandmark, type KnownSignal, markOf } from "./marks.ts";
import type { MeasuredLayout } from "./measured.ts";
import type { BlockExclusions } from "./rules.ts";
import type { SignalName } from "./signals.ts";
import { findTeasers } from "./teasers.ts";

type Signals = Map<Box, KnownSignal>;

/** The boxes that surround the main text, each with its signal, and those that are marked as content. */
export type Boilerplate = { signals: Signals; content: Set<Box> };

const TEASER: KnownSignal = { name: "teaser", trust: 0 };
const MIN_OVERVIEW_ITEMS = 6;
/** A catalogue's grid has classes such as `filter-results`, and the cards of a news page are called `promo`. */
const OVERVIEW_SIGNALS: (SignalName | undefined)[] = ["tools", "promotion"];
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

  for (const series of page.kind === "thread" ? [] : findTeasers(page, content)) {
    for (const box of series) {
      if (series.length >= MIN_OVERVIEW_ITEMS) liftSignals(box, signals, OVERVIEW_SIGNALS);
      if (!signals.has(box)) signals.set(box, TEASER);
    }
  }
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

/** Takes the signals, or only the named ones, off a box and off all around it. */
function liftSignals(inner: Box | undefined, signals: Signals, only?: (SignalName | undefined)[]): void {
  for (let box = inner; box; box = box.parent) {
    if (!only || only.includes(signals.get(box)?.name)) signals.delete(box);
  }
}

/** For each block, the outermost signal that it stands under, leaving aside the given ones. */
export function signalsOfBlocks(
  { blocks, boxes }: MeasuredLayout,
  { signals }: Boilerplate,
  except: SignalName[],
): BlockExclusions {
  const excluded: BlockExclusions = blocks.map(() => undefined);
  for (const box of boxes) {
    if (excluded[box.start]) continue;
    const name = signals.get(box)?.name;
    if (name && !except.includes(name)) excluded.fill(name, box.start, box.end);
  }
  return excluded;
}
