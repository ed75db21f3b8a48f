/** A list as people type it: addresses line by line, perhaps with bullets, names, headings and # comments. */
import { quote } from "../../registry/problems.ts";
import { holdsContact, type Row, type Rows, webAddress } from "./rows.ts";

/** `hasMore` where the line has fields beyond the name, which are left out. */
type Named = Pick<Row, "name"> & { hasMore?: boolean };
type Found = Row & Named;

const BULLET = /^(?:[-*+•–·]|\d+[.)])\s+/;
const MARKDOWN_LINK = /(?<!!)\[([^[\]]*)\]\(((?:[^\s()]|\([^\s()]*\))+)(?:\s+"[^"]*")?\)/g;
const HEADING_OR_RULE = /:$|^[-=_*]+$/;
const BETWEEN_FIELDS = /[\t;|]|,(?=\s|$|https?:|www\.)|(?<=\/),|:\s|\s[-–—]\s/;
const BETWEEN_CELLS = /[\t;|]/;
const BETWEEN_NAME_AND_ADDRESS = /:\s|\s[-–—]\s/;
// A name may hold any of these, unless the same one sets the address apart.
const SOFT_SEPARATORS = [/,/, /:\s/, /\s[-–—]\s/];
const FILLER = /[\s,;:|–—-]/;
const CLEARLY_AN_ADDRESS = /^[<("']?(https?:\/\/|www\.)\S/i;

const unwrapped = (word: string): string => word.replace(/^\((.*)\)$/, "$1");
const isClear = (word: string): boolean => CLEARLY_AN_ADDRESS.test(word);
const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, "");
const hasText = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** The text without the separators around it, and those before and after. */
function stripped(text: string): { core: string; lead: string; trail: string } {
  const isKept = text.split("").map((character) => !FILLER.test(character));
  const [start, end] = [Math.max(0, isKept.indexOf(true)), isKept.lastIndexOf(true) + 1];
  return { core: text.slice(start, end), lead: text.slice(0, start), trail: text.slice(end) };
}

/** The addresses in one field of a line. A bare domain among other words may as well be half of a mistyped one. */
function addressesIn(field: string): string[] {
  const words = field.split(/\s+/).filter(Boolean);
  const bare = words.flatMap((word) => (isClear(word) ? word : word.split(",")));
  if (bare.every((word) => webAddress(unwrapped(word)))) return bare;
  // A domain after an address, as in "… or b.example", is a second site and no name.
  const first = words.findIndex(isClear);
  const isDomain = (word: string): boolean => !word.endsWith(".") && Boolean(webAddress(unwrapped(word)));
  return first < 0 ? [] : words.slice(first).filter((word) => isClear(word) || isDomain(word));
}

/** Only the first field is the name: the others are often a contact person and how to reach them. */
function nameAround(before: string, after: string): Named {
  const [left, right] = [stripped(before), stripped(after)];
  const [text, separator] = hasText(left.core) ? [left.core, left.trail] : [right.core, right.lead];
  const soft = SOFT_SEPARATORS.filter((pattern) => pattern.test(separator) || holdsContact(text));
  const fields = text.split(new RegExp([BETWEEN_CELLS, ...soft].map(({ source }) => source).join("|"))).filter(hasText);
  const name = fields.find((field) => /\p{L}/u.test(field)) ?? fields[0] ?? "";
  const isQuoted = /^"[^"]*"$/.test(text);
  return {
    name: (isQuoted ? text : name).trim().replace(/^\((.*)\)$|^"(.*)"$/, "$1$2"),
    hasMore: (fields.length > 1 && !isQuoted) || (hasText(left.core) && hasText(right.core)),
  };
}

/** Undefined where it is unclear which of several addresses are meant. */
function plainRowsOf(text: string): Found[] | undefined {
  const candidates = text.split(BETWEEN_FIELDS).flatMap(addressesIn);
  // In "chor.de - https://chor.example/", one of the two is a name.
  const isPair = candidates.length === 2 && BETWEEN_NAME_AND_ADDRESS.test(text);
  const isBare = lettersOf(text) === lettersOf(candidates.join(""));
  const found = isPair && isBare ? candidates.filter(isClear) : candidates;
  const [only] = found;
  if (!only) return candidates.length > 0 ? undefined : [];
  if (found.length > 1) return isBare ? found.map((address) => ({ address: unwrapped(address) })) : undefined;
  // The same letters may stand in an e-mail address too.
  const start = text.search(new RegExp(`(?<![\\w@.])${RegExp.escape(only)}(?![\\w@])`));
  const at = start < 0 ? text.indexOf(only) : start;
  return [{ address: unwrapped(only), ...nameAround(text.slice(0, at), text.slice(at + only.length)) }];
}

/** Undefined where it is unclear which addresses are meant. */
export function sitesOnLine(text: string): Found[] | undefined {
  const links = [...text.matchAll(MARKDOWN_LINK)].map(([, label = "", address = ""]) => ({
    address,
    name: webAddress(label) ? undefined : label,
  }));
  const others = plainRowsOf(text.replace(MARKDOWN_LINK, ";"));
  if (links.length === 0) return others;
  return others?.every(({ name }) => !name) ? [...links, ...others] : undefined;
}

/** Without its bullet and its comment. */
export function bareLine(line: string): string {
  return (line.split(/(?:^|\s)#/, 1)[0] ?? "").trim().replace(BULLET, "");
}

export function readText(source: string): Rows {
  return source.split("\n").flatMap((written, index): Rows => {
    const [line, text] = [index + 1, bareLine(written)];
    const rows = (sitesOnLine(text) ?? []).map((row) => ({ ...row, line }));
    if (rows[0]?.hasMore) return [...rows, { line, note: "only its first field is taken for the name." }];
    if (rows.length > 0 || !text || HEADING_OR_RULE.test(text)) return rows;
    const problem = `${quote(text)} is not one web address, with or without a name. Mend the line, or put # before it.`;
    return [{ line, problem }];
  });
}
