/** Small tools for strings, shared by the rules of extraction. */
import { decodeHTMLStrict } from "entities/decode";
import { remembering } from "./remembering.ts";

export function wordList(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Joins alternatives, written one or more to a line and separated by " | ", into the source of a pattern. */
export function anyOf(alternatives: TemplateStringsArray): string {
  const listed = alternatives.raw.join("").trim();
  return `(?:${listed.split(/\s*\n\s*| \| /).join("|")})`;
}

/** Soft hyphens, zero-width spaces, control characters and bidirectional overrides. */
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff\u202a-\u202e]|[^\P{Cc}\s]/gu;
const UNTIDY = /[^ -~\u00a1-\u00ac\u00ae-\u1fff\u2010-\u2027]| {2}/;

export function tidy(text: string): string {
  const trimmed = text.trim();
  if (!UNTIDY.test(trimmed)) return trimmed;
  return trimmed
    .replace(INVISIBLE, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** Some systems escape a text twice, so that parsing leaves "&amp;" or "&#252;" in it. */
export function decodedAgain(text: string): string {
  return text.includes("&") ? decodeHTMLStrict(text) : text;
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The letters and digits, by which two wordings are equal if they differ only in case, spacing and punctuation. */
export const lettersOf = remembering((text) => wordsOf(text).join(""));

/** Up to four characters that are no letter or digit. Unicode properties would cost milliseconds to compile. */
const PUNCTUATION = "[^\\w\\u00c0-\\u1fff\\u3040-\\ud7ff]{0,4}";

/** Matches a text that consists of the wording, give or take punctuation. */
export function whole(wording: string): RegExp {
  return new RegExp(`^${PUNCTUATION}(?:${wording})${PUNCTUATION}$`, "i");
}

export function starting(wording: string): RegExp {
  return new RegExp(`^${PUNCTUATION}(?:${wording})`, "i");
}

export function containing(wording: string): RegExp {
  return new RegExp(wording, "i");
}
