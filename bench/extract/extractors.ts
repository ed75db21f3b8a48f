import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { toWordSet, type WordSet } from "../../pipeline/analysis/words.ts";
import { parsePage } from "../../pipeline/extract/page.ts";
import { openingOf } from "../../pipeline/extract/quotable.ts";
import type { PageSource } from "../../pipeline/extract/types.ts";
import { cutExcerpt } from "../../pipeline/policy/excerpt.ts";
import { SHOW } from "../../pipeline/policy/limits.ts";
import { decodeText } from "../../pipeline/text.ts";
import type { Extracted } from "./score.ts";

/** From bytes to everything that an entry holds. */
export function findling(source: PageSource): Extracted & { excerpt: string; words: WordSet } {
  const page = parsePage(source);
  const { text, title, date, quotable } = page;
  const excerpt = cutExcerpt(quotable.description || openingOf(quotable.passages), SHOW.excerptLength);
  return { text, title, date, excerpt, words: toWordSet(page) };
}

/** From bytes to the article alone, decoded in the same way. */
export function readability(source: PageSource): Extracted {
  const { document } = parseHTML(decodeText(source.bytes, source.charset));
  const article = document.documentElement ? new Readability(document).parse() : null;
  return {
    text: article?.textContent ?? "",
    title: article?.title ?? "",
    date: article?.publishedTime?.slice(0, 10),
  };
}
