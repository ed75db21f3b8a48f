/** How list pages name themselves, and the bare label in such a name. */
import { partsOfTitle } from "../naming.ts";
import { anyOf, gist, whole } from "../wording.ts";
import type { ListAddress } from "./address.ts";

/** "sorted" is an index of a mailing list. */
export type ListKind = ListAddress["kind"] | "sorted";

const POSTS = "(?:all |alle )?(?:posts?|articles?|entries|pages|beiträge|artikel|einträge|seiten)";
const TERM = anyOf`
  tags? | [ck]at[eé]gor(?:y|ies?|ien|ía) | schlagw(?:ort|örter|orte) | stichwort | label | auth?or(?:in|s|en)? | étiquette`;
/** "Category: Sport", "Posts tagged with Sport", "Artikel von Anna". */
const BEFORE_LABEL = new RegExp(
  `^${anyOf`
    TERM(?:[- ]?archive?s?)? ?: ? | (?:archives? (?:for|of)|archiv (?:der|des|für)) (?:the |d\w\w )?TERM:?\s
    POSTS (?:tagged(?: with| as)?|filed (?:under|in)|by|about|von|über|zum thema|getaggt mit):?\s
    POSTS (?:in|with|mit|zum?) (?:the |de[rm] )?TERM:?\s | tagged(?: with)?:?\s`
    .replaceAll("TERM", TERM)
    .replaceAll("POSTS", POSTS)}`,
  "i",
);
/** "Sport category", "Sport Archives". A capital "Tag" is the German for day. */
const AFTER_LABEL = /(?<=[\p{L}\d]) (?:tag|[Cc]ategory|Archives?|Kategorie)$/u;
const ONLY_TERM = whole(TERM);
const PAGE_NUMBER = whole("(?:page|seite) \\d+(?: (?:of|von) \\d+)?");
const PERIOD = whole(anyOf`(?:blog ?|news ?|monats|jahres|monthly |yearly )?archiv(?:es?)?(?: (?:for|für) .+)?`);
const SORTED = /\b(?:date|thread|subject|author) index\b|\barchives? by (?:date|thread|subject|author)\b/i;
const NO_LABEL = whole(anyOf`uncategori[sz]ed | allgemein | unkategorisiert | ohne kategorie | misc | admin | \d+`);

/** What the title or a heading of a page says that it lists. */
export function listKindOf(names: string[]): ListKind | undefined {
  const parts = names.flatMap(partsOfTitle);
  if (names.some((name) => bareLabels(name).length > 0)) return "term";
  if (names.some((name) => SORTED.test(name))) return "sorted";
  if (parts.some((part) => PAGE_NUMBER.test(part) && !/\D1\b/.test(part))) return "numbered";
  if (parts.some((part) => PERIOD.test(part))) return "period";
  return parts.some((part) => ONLY_TERM.test(part)) ? "terms" : undefined;
}

function unquoted(label: string): string {
  return label.replace(/^[\s"'„“‘«»#]+|(?:["“”«»]\.|[\s"'“”’«»]|\(\d+\))+$/g, "");
}

/** The labels in a name that says that it holds one. */
function bareLabels(name: string): string[] {
  return [name, ...partsOfTitle(name)].flatMap((part) => {
    const bare = BEFORE_LABEL.test(part) ? part.replace(BEFORE_LABEL, "") : part.replace(AFTER_LABEL, "");
    const [label = ""] = partsOfTitle(bare);
    return bare !== part && label && (bare === label || BEFORE_LABEL.test(part)) ? [unquoted(label)] : [];
  });
}

/** Addresses spell "Fußball" as fussball, fusball or fuball, so only the start is compared, and without vowels. */
function startOf(name: string): string {
  const letters = gist(name.normalize("NFKD").replace(/\p{M}|ß/gu, ""));
  return (
    letters.charAt(0) +
    letters
      .slice(1)
      .replace(/[aeious]/g, "")
      .slice(0, 3)
  );
}

/** `names` are the page's title and its own headings, without the site's name. "" where the label says nothing. */
export function chooseLabel(names: string[], slug: string | undefined): string {
  const stated = names.flatMap(bareLabels);
  const parts = names
    .flatMap(partsOfTitle)
    .map(unquoted)
    .filter((part) => ![ONLY_TERM, PAGE_NUMBER, PERIOD].some((wording) => wording.test(part)));
  const words = slug && /\p{L}/u.test(slug) ? slug.replace(/[-_+]+/g, " ") : undefined;
  // Some generators number the later pages by a digit behind the slug.
  const isSlug = (name: string): boolean =>
    [words, words?.replace(/\d+$/, "")].some((spelt) => spelt && startOf(spelt) === startOf(name));
  const label = [...stated, ...parts].find(isSlug) ?? stated[0] ?? words ?? parts[0];
  return label && !NO_LABEL.test(label) ? label : "";
}
