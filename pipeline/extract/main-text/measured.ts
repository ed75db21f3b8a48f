import { type Hints, isLink, isProse, type Layout, type Measure, totals } from "../layout.ts";

/** A page's layout, with the measures that the rules take of its boxes. */
export type MeasuredLayout = Layout &
  Hints & {
    /** Characters. */
    length: Measure;
    /** Characters of running text. */
    prose: Measure;
    /** Blocks that are a link and little else. */
    links: Measure;
  };

export function measureLayout(layout: Layout, hints: Hints): MeasuredLayout {
  const { blocks } = layout;
  return {
    ...layout,
    ...hints,
    length: totals(blocks, ({ text }) => text.length),
    prose: totals(blocks, (block) => (isProse(block) ? block.text.length : 0)),
    links: totals(blocks, (block) => Number(isLink(block))),
  };
}
