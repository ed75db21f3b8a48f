import { type Box, closest, holds, likeness, size, totals } from "../layout.ts";
import { isMainLandmark } from "./marks.ts";
import type { MeasuredLayout } from "./measured.ts";

const MIN_SERIES = 3;
const MAX_LENGTH = 600;
/** A shorter link is a name or a button, unless it is a heading. */
const MIN_LINK_LENGTH = 15;
/** Items with more prose than this are the entries of a "ten best" article, if they stand inside its body. */
const MAX_PROSE_IN_ARTICLE = 200;

/** Each series of short siblings of one kind that are led by a link: the previews of other pages. */
export function findTeasers({ blocks, boxes, headline, length, prose }: MeasuredLayout, content: Set<Box>): Box[][] {
  const leads = totals(blocks, ({ text, linked, level }) =>
    Number(linked > 0.9 && (level > 0 || text.length >= MIN_LINK_LENGTH)),
  );
  const isTeaser = (box: Box): boolean =>
    size(box) > 1 &&
    leads(box) > 0 &&
    length(box) < MAX_LENGTH &&
    !/^(?:tr|dl|dd|ul|ol)$/.test(box.tag) &&
    !holds(box, headline);
  const isPartOfArticle = (series: Box[]): boolean =>
    series.reduce((sum, box) => sum + prose(box), 0) > MAX_PROSE_IN_ARTICLE * series.length &&
    closest(series[0]?.parent, (box) => content.has(box) && !isMainLandmark(box)) !== undefined;

  return boxes
    .filter(({ children }) => children.length >= MIN_SERIES)
    .flatMap(({ children }) => [...Map.groupBy(children.filter(isTeaser), likeness).values()])
    .filter((series) => series.length >= MIN_SERIES && !isPartOfArticle(series));
}
