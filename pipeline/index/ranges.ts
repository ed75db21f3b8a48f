/** A stretch of sorted keys that goes into one file. `start` is the shortest text that tells it from the one before. */
export type Range = { start: string; from: number; to: number };

/** Cuts sorted keys into ranges of at most `size`. Equal keys stay together; a larger key gets a range of its own. */
export function cutRanges(keys: string[], size: number, sizeOf: (index: number) => number): Range[] {
  const ranges: Range[] = [];
  let filled = 0;
  for (const [index, key] of keys.entries()) {
    const previous = keys[index - 1] ?? "";
    const current = ranges.at(-1);
    filled += sizeOf(index);
    if (current && (filled <= size || key === previous)) {
      current.to++;
      continue;
    }
    let shared = 0;
    while (shared < previous.length && key[shared] === previous[shared]) shared++;
    ranges.push({ start: current ? key.slice(0, shared + 1) : "", from: index, to: index + 1 });
    filled = sizeOf(index);
  }
  return ranges;
}
