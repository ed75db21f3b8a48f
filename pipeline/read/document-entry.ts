/** The entry of a PDF or office file, which is never downloaded: it is made of the link's text and the file's name. */
import { toWordSet } from "../analysis/words.ts";
import type { DocumentLink } from "../extract/types.ts";
import { tidy } from "../extract/wording.ts";
import { withoutContactData } from "../policy/contact-data.ts";
import { fileNameOf } from "../policy/documents.ts";
import { cutExcerpt } from "../policy/excerpt.ts";
import { SHOW } from "../policy/limits.ts";
import type { Entry } from "../store/types.ts";

/** Old servers name their files in Latin-1, which is no valid UTF-8. */
function unescaped(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return unescape(name);
  }
}

/** "Satzung_2024-final" reads "Satzung 2024 final". A hyphen between digits stays, as in a date. */
function asWords(name: string): string {
  return tidy(name.replace(/[_+]|(?<!\d)[-.]|[-.](?!\d)/g, " ")).normalize();
}

/** `language` is that of the page that links to the file. */
export function documentEntry(
  { url, type, text }: DocumentLink,
  { language, excerptLimit }: Pick<Entry, "language" | "excerptLimit">,
): Entry {
  const named = /^(\S+)\.[a-z]{3,4}$/i.exec(text)?.[1];
  const file = unescaped(fileNameOf(new URL(url)));
  const name = asWords(withoutContactData(named ?? file));
  const parts = name.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu, " ");
  return {
    title: cutExcerpt((!named && text) || name || url.replace(/^https?:\/\//, ""), SHOW.titleLength),
    excerpt: "",
    language,
    type,
    words: toWordSet({
      description: "",
      headings: [],
      text: [...new Set([named ? "" : text, name, parts])].join("\n"),
    }),
    excerptLimit,
  };
}
