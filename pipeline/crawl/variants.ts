/** A further view of a page, or a sheet of a calendar, gets no entry unless it has words of its own. */
import { splitWords, wordsOf } from "../analysis/words.ts";
import { remembering } from "../extract/remembering.ts";
import type { Entry } from "../store/types.ts";
import type { Node } from "./graph.ts";
import type { RecordView } from "./records.ts";

/** What an address looks like. */
export type Guess = "view" | "calendar";

/** The parts of an address that commonly show a page once more, or act on it; last, folders that repeat themselves. */
export const VIEW = new RegExp(
  `[?&;](${[
    "(\\w{0,30}(_|%5B|\\[))?(sort(_?(by|order|dir|field|key)|ierung|ing)?|order_?by)(%5D|])?=",
    "order=(?!\\d+(&|$))|dir(ection)?=(asc|desc)\\b|C=[NMSD]\\b|O=[AD]$",
    "(replytocom|share|like_comment|add-to-cart|add_to_wishlist|(outlook-)?ical|print(able)?|oldid|diff|attachment_id|filter_\\w+)=",
    "(action|do|view|tmpl|format)=(edit|history|log(in|out)|register|print|diff|revisions|raw|component|feed|pdf)(?=&|$)",
  ].join(
    "|",
  )})[^&]*|/(wp-(login|admin|json)|xmlrpc|cdn-cgi)\\b.*|/trackback/?$|(?<again>(/[^/?]{1,60}){1,3}?)\\k<again>{2,}(?=/|$)`,
  "gi",
);
/** The share of a view's words that may be new, as in "sorted by name" or "this is an old version". */
const VIEW_OWN_WORDS = 0.2;
/** A day, a week, a minute or a year, also as "3rd" and "19h". */
const DATE_NUMBER = /^([0-5]?\d[a-z]{0,2}|[12]\d{3})$/;
/** A page is compared with so many others whose address differs only in view or date. */
const MAX_COMPARED = 20;
/** Behind so many pages that each link to the next number, a page may be the sheet of a calendar. */
const MIN_CHAIN = 3;

/** The names of months and weekdays, by which one empty sheet of a calendar differs from the next. */
const dateWordsIn = remembering((language) => {
  const days = Array.from({ length: 12 }, (_, step) => new Date(2024, 0, 1 + step * 32));
  const formats = (["long", "short"] as const).flatMap((style) =>
    [{ month: style }, { weekday: style }].map((fields) => new Intl.DateTimeFormat(language, fields)),
  );
  return new Set(formats.flatMap((format) => days.flatMap((day) => splitWords(format.format(day)))));
});

/** Equal for a page and its views, and for the sheets of one calendar. */
export function groupOf({ key, undated }: Node): string {
  return (undated ?? key).replace(VIEW, "").replace(/^([^?&]*)&/, "$1?");
}

/** The entry's words without those of a date, a time and its own address. */
function tellingWords({ words, language }: Entry, { key }: Node): string[] {
  const inAddress = new Set(key.match(/\d+/g));
  const isDateName = (word: string): boolean => [language, "de", "en"].some((code) => dateWordsIn(code).has(word));
  const parts = wordsOf(words).flatMap((word) => word.split("-"));
  return parts.filter((word) => !DATE_NUMBER.test(word) && !inAddress.has(word) && !isDateName(word));
}

/** The nearest entry in the chain of links that led here, where their addresses differ only in numbers. */
function earlierInChain(node: Node, records: RecordView): string | undefined {
  const withoutNumbers = ({ key }: Node): string => key.replace(/-?\d+/g, "0");
  const chain = new Set<Node>();
  let nearest: string | undefined;
  for (let page = node.parent; page && !chain.has(page); page = page.parent) {
    if (withoutNumbers(page) !== withoutNumbers(node)) break;
    if (records.get(page.key)?.entry) nearest ??= page.key;
    if (chain.add(page).size >= MIN_CHAIN && nearest) return nearest;
  }
  return undefined;
}

export type Variants = {
  /** Takes note of a view or sheet that has an entry. */
  note: (node: Node) => void;
  isVariant: (entry: Entry, node: Node, guess?: Guess) => boolean;
};

export function createVariants(records: RecordView): Variants {
  const groups = new Map<string, Set<string>>();
  const keysIn = (group: string): Set<string> => groups.get(group) ?? new Set();
  return {
    note: (node) => groups.set(groupOf(node), keysIn(groupOf(node)).add(node.key)),
    isVariant(entry, node, guess) {
      const group = groupOf(node);
      const keys = guess ? [group, ...[...keysIn(group)].slice(-MAX_COMPARED)] : [earlierInChain(node, records)];
      const others = keys.flatMap((key) => (key && key !== node.key && records.get(key)?.entry) || []);
      const words = others.length > 0 ? tellingWords(entry, node) : [];
      const allowed = guess === "view" ? VIEW_OWN_WORDS * words.length : 0;
      return others.some((other) => new Set(words).difference(new Set(wordsOf(other.words))).size <= allowed);
    },
  };
}
