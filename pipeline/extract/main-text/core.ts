import { type Box, type Layout, likeness, substance } from "../layout.ts";
import type { KnownSignal } from "./marks.ts";

/** The text whose nearest signal is on boxes of one kind. Page builders spread a page over many such boxes. */
type Zone = { signal?: KnownSignal; boxes: Box[]; trust: number; substance: number; wrapsPage?: boolean };

/** Text under a signal has to be longer than a notice before it can outweigh any other. */
const NOTICE_LENGTH = 250;
/** A tag such as `form` or `footer` is chosen with more care than a class. */
const NOTICE_LENGTH_UNDER_TAG = 1500;

/** The signalled boxes, if any, whose own text outweighs all the text that is under no signal. */
export function findCore({ blocks, boxes }: Layout, signals: Map<Box, KnownSignal>): Box[] {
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
