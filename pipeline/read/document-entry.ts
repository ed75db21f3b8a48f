/** The entry of a PDF or office file, which is never downloaded. Its own words are those of its name. */
import { toWordSet } from "../analysis/words.ts";
import { tidy } from "../extract/wording.ts";
import { inWords, unescaped } from "../policy/address-words.ts";
import { withoutContactData } from "../policy/contact-data.ts";
import { type DocumentType, fileNameOf } from "../policy/documents.ts";
import { cutExcerpt } from "../policy/excerpt.ts";
import { SHOW } from "../policy/limits.ts";
import type { Entry } from "../store/types.ts";

/** The catalog adds what the links to it say. */
export function documentEntry(url: string, type: DocumentType, excerptLimit: number): Entry {
  const file = tidy(withoutContactData(unescaped(fileNameOf(new URL(url)))));
  const name = inWords(file);
  const parts = file.replace(/_|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu, " ");
  return {
    title: cutExcerpt(name || url.replace(/^https?:\/\//, ""), SHOW.titleLength),
    untitled: true,
    excerpt: "",
    language: "und",
    type,
    words: toWordSet({ description: "", headings: [], text: [...new Set([name, parts])].join("\n") }),
    excerptLimit,
  };
}
