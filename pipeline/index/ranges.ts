import { sharedLength } from "./sorted.ts";

/** A stretch of sorted keys that goes into one file. `start` is the shortest text that tells it from the one before. */
type KeyRange = { start: string; from: number; to: number };

/** How far from the wanted size a range may end. */
const LEEWAY = 0.3;

/** Cuts sorted keys into ranges of about `size`, each where the next start is shortest. Equal keys stay together. */
export function cutRanges(keys: string[], size: number): KeyRange[] {
  const shared = (at: number): number => sharedLength(keys[at - 1] ?? "", keys[at] ?? "");
  const ranges: KeyRange[] = [];
  for (let from = 0, to = 0; from < keys.length; from = to) {
    const last = from + Math.ceil(size * (1 + LEEWAY));
    to = Math.min(last, keys.length);
    for (let at = last; to < keys.length && at > from + size * (1 - LEEWAY); at--) if (shared(at) < shared(to)) to = at;
    while (to < keys.length && keys[to] === keys[to - 1]) to++;
    ranges.push({ start: from === 0 ? "" : (keys[from] ?? "").slice(0, shared(from) + 1), from, to });
  }
  return ranges;
}
