import { type Box, closest, isProse, sectionOf, substance, type TextBlock } from "../layout.ts";
import { isNamedAfterTopic } from "./marks.ts";
import type { MeasuredLayout } from "./measured.ts";
import { opensEpilogue } from "./phrases.ts";
import type { BlockExclusions } from "./rules.ts";

type Epilogue = { heading: TextBlock; end: number; hasOwnBox: boolean };

/** An article has at least this much substance before a heading can end it. */
const MIN_ARTICLE = 300;

/** Excludes each section that follows the article under a heading such as "Related posts". */
export function cutEpilogues({ blocks, headline }: MeasuredLayout, excluded: BlockExclusions): void {
  let before = 0;
  let epilogue: Epilogue | undefined;
  blocks.forEach((block, index) => {
    if (index <= headline) return;
    if (epilogue && (index >= epilogue.end || resumesArticle(block, epilogue))) epilogue = undefined;
    if (!epilogue && before > MIN_ARTICLE && (excluded[index] ?? "label") === "label" && opensEpilogue(block)) {
      const section = sectionOf(block, index);
      epilogue = {
        heading: block,
        end: section.end,
        hasOwnBox: section.start === index && !isNamedAfterTopic(section),
      };
    }
    if (epilogue) excluded[index] ??= "epilogue";
    else if (!excluded[index]) before += substance(block);
  });
}

/** A list of related links can also interrupt an article, and a manual can have a chapter on comments. */
function resumesArticle(block: TextBlock, { heading, hasOwnBox }: Epilogue): boolean {
  if (hasOwnBox) return false;
  if (block.level) return !block.linked && block.level <= (heading.level || 6);
  if (!isProse(block) || /auth?or/i.test(heading.text)) return false;
  const parent = parentOfParagraph(block);
  return parent !== undefined && parent === parentOfParagraph(heading);
}

function parentOfParagraph({ box }: TextBlock): Box | undefined {
  return closest(box, ({ tag }) => /^(?:p|h\d)$/.test(tag))?.parent;
}
