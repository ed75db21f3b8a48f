/** A list as people type it: addresses line by line, perhaps with bullets, names, headings and # comments. */
import { quote } from "../../registry/problems.ts";
import { type Row, type Rows, webAddress } from "./wish.ts";

const BULLET = /^(?:[-*+•–·]|\d+[.)])\s+/;
const MARKDOWN_LINK = /^\[([^\]]*)\]\((\S+)\)/;
const HEADING_OR_RULE = /:$|^[-=_*]+$/;
const BETWEEN_FIELDS = /[\t;|]|,(?=\s|$|https?:|www\.)|:\s|\s[-–—]\s/;
const CLEARLY_AN_ADDRESS = /^[<("']?(https?:\/\/|www\.)/i;

const unwrapped = (word: string): string => word.replace(/^\((.*)\)$/, "$1");

/** The addresses in one field of a line. A bare domain among other words may as well be half of a mistyped one. */
function addressesIn(field: string): string[] {
  const words = field.split(/\s+/).filter(Boolean);
  const bare = words.flatMap((word) => (CLEARLY_AN_ADDRESS.test(word) ? word : word.split(",")));
  return bare.every((word) => webAddress(unwrapped(word)))
    ? bare
    : words.filter((word) => CLEARLY_AN_ADDRESS.test(word));
}

function rowsOf(text: string): Row[] {
  const [, label, target] = MARKDOWN_LINK.exec(text) ?? [];
  if (target) return [{ address: target, name: label && webAddress(label) ? undefined : label }];
  const found = text.split(BETWEEN_FIELDS).flatMap(addressesIn);
  const rest = found.reduce((left, address) => left.replace(address, ""), text).replace(/^[\s,;:|–—-]+/, "");
  const name = rest.slice(0, rest.split("").findLastIndex((character) => !/[\s,;:|–—-]/.test(character)) + 1);
  if (found.length > 1 && name) return [];
  return found.map((address) => ({ address: unwrapped(address), name: name.replace(/^\((.*)\)$|^"(.*)"$/, "$1$2") }));
}

export function parseTextList(source: string): Rows {
  const result: Rows = { rows: [], problems: [], passedOver: [] };
  for (const [index, written] of source.split("\n").entries()) {
    const line = index + 1;
    const text = (written.split(/(?:^|\s)#/, 1)[0] ?? "").trim().replace(BULLET, "");
    const rows = text ? rowsOf(text) : [];
    for (const row of rows) result.rows.push({ ...row, line });
    if (rows.length > 0 || !text || HEADING_OR_RULE.test(text)) continue;
    result.problems.push({
      line,
      message: `${quote(text)} is not one web address, with or without a name. Mend the line, or put # before it.`,
    });
  }
  return result;
}
