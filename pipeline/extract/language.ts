import { eld } from "eld/extrasmall";
import { isProse, type TextBlock } from "./layout.ts";
import type { ParsedPage } from "./types.ts";

/** A few lines are enough for the detector, whose cost grows with the sample. */
const SAMPLE_LENGTH = 280;
const PIECE_LENGTH = SAMPLE_LENGTH / 4;
const MAX_PASSAGES = 12;
/** Below this, a few names or loan words mislead the detector more often than a template's `lang` is wrong. */
const MIN_SAMPLE_LENGTH = 40;
/** By how much the detected language has to outscore the declared one, on the detector's scale from 0 to 1. */
const MIN_LEAD = 0.02;

/** A word of a sentence, as a name or a number is not: it has no capital. Another script is told by its letters alone. */
const RUNNING_WORD = /(?<!\S)\p{Ll}{2,}[ ,.]|[^\P{L}\p{sc=Latin}]{2}/gu;
const WORDS_TO_BE_SURE = 8;

const KNOWN = new Set(Object.values(eld.info().Languages));

/** Preformatted text with more of these than one in fifty characters is source code or a table. */
const CODE_SIGNS = /[{}[\]=;_$<|/\\]/g;

/** The parts of the main text that are in a human language. */
export function passagesOf(blocks: TextBlock[]): string[] {
  const isPlainText = ({ text, box }: TextBlock): boolean =>
    box.tag === "pre" && !box.attribs.class && (text.match(CODE_SIGNS)?.length ?? 0) < text.length / 50;
  const hasProse = blocks.some((block) => !block.box.inCode && isProse(block));
  return blocks.filter((block) => !block.box.inCode || (!hasProse && isPlainText(block))).map(({ text }) => text);
}

/** The ISO 639-1 code in a tag such as "de-AT". */
export function languageCode(tag: string): string | undefined {
  return /^([a-z]{2})(?![a-z])/.exec(tag.trim().toLowerCase())?.[1]?.replace(/^n[bn]$/, "no");
}

/** `passages` are the paragraphs of the page, and `declared` is its `lang`, which only settles a doubt. */
export function detectLanguage(passages: string[], declared = ""): Pick<ParsedPage, "language" | "languageSigns"> {
  const stated = languageCode(declared);
  const longest = passages.toSorted((a, b) => b.length - a.length).slice(0, MAX_PASSAGES);
  const language = languageOf(sampleOf(longest), stated);
  const runningWords = longest.join(" ").slice(0, SAMPLE_LENGTH).match(RUNNING_WORD)?.length ?? 0;
  return {
    language,
    languageSigns: { stated: stated ?? "", isSure: language !== "und" && runningWords >= WORDS_TO_BE_SURE },
  };
}

function languageOf(sample: string, stated: string | undefined): string {
  const result = eld.detect(sample);
  if (!result.language) return stated ?? "und";
  if (!stated || stated === result.language) return result.language;

  const scores = result.getScores();
  const lead = (scores[result.language] ?? 0) - (scores[stated] ?? 0);
  if (sample.length < MIN_SAMPLE_LENGTH || !result.isReliable() || lead < MIN_LEAD) return stated;
  // A language that the detector does not know looks like one of its neighbours, but hardly like these two.
  return KNOWN.has(stated) || result.language === "en" || result.language === "de" ? result.language : stated;
}

/** Takes from several passages, or from all along a few, so that no quotation or list of names decides alone. */
function sampleOf(passages: string[]): string {
  // A title or a caption does not fill a piece, and leaves its share to the paragraphs.
  const paragraphs = passages.filter(({ length }) => length >= PIECE_LENGTH).length;
  const each = Math.ceil(SAMPLE_LENGTH / PIECE_LENGTH / Math.max(paragraphs, 1));
  return passages
    .flatMap((passage) => {
      if (passage.length <= each * PIECE_LENGTH) return passage;
      const starts = Array.from({ length: each }, (_, number) => (number * passage.length) / each);
      return starts.map((start) => passage.slice(start, start + PIECE_LENGTH));
    })
    .join(" ")
    .slice(0, SAMPLE_LENGTH);
}
