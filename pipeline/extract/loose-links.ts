/** Links that stand by themselves, as in a list or in "Next post: …". Their text belongs to the pages that they lead to. */
import { isOnSameHost, isStartAddress, leadsToNoPage, type Origin, postAddress } from "./addresses.ts";
import { withoutDate } from "./dates.ts";
import { firstLink, type Link, type TextBlock } from "./layout.ts";
import { anyOf, starting, tidy, wordsOf } from "./wording.ts";

/** A line that has this many words beside its links is a sentence, even without a full stop. */
const SENTENCE_WORDS = 6;
const MAX_LABEL_LENGTH = 30;
const NEIGHBOUR = starting(
  anyOf`(?:next|prev|previous|older|newer|nächste|vorherige|vorige|ältere|neuere|zurück|weiter)[rs]?\b`,
);

export function hasWords(text: string): boolean {
  return /\p{L}{2}/u.test(text) && /\p{L}{2}/u.test(withoutDate(text));
}

/** A link to the root of another site names a club or a place, and one that is written out is an address to note. */
function presentsPage({ href, text }: Link, { url, resolve }: Origin): boolean {
  if (leadsToNoPage(href)) return false;
  const address = /^(?:https?:)?\/\//.test(href) ? resolve(href) : undefined;
  return !address || isOnSameHost(address, url) || !(isStartAddress(address) || /^\s*(?:https?:|www\.)/.test(text));
}

/** The links of a line that are no part of a sentence. */
function looseLinks(line: Link[]): Link[] {
  const end = line.at(-1)?.after ?? "";
  const rest = withoutDate(`${line.map(({ before }) => before).join(" ")} ${end}`).trim();
  if (!hasWords(rest)) return line;
  if (/[.!?]\W*$/.test(end) && !(NEIGHBOUR.test(rest) && /:\W*$/.test(rest))) return [];
  // "See also: …" may follow a sentence.
  const last = line.findLastIndex(({ before }) => /[\p{L}:»]/u.test(before));
  if (/[:»]\s*$/.test(line[last]?.before ?? "") && !hasWords(end)) return line.slice(last);

  const words = wordsOf(rest).length;
  if (words >= SENTENCE_WORDS) return [];
  if (NEIGHBOUR.test(rest) || line.some(({ attribs }) => /\b(?:next|prev)\b/.test(attribs.rel ?? ""))) return line;
  const continues = line.some(({ before }) => /(?:^|\s)\p{Ll}+\s+\W?$/u.test(before));
  return continues || words > wordsOf(line.map(({ text }) => text).join(" ")).length ? [] : line;
}

function without(links: Link[], text: string): string {
  let [kept, position] = ["", 0];
  for (const part of links.map((link) => tidy(link.text))) {
    const start = text.indexOf(part, position);
    if (start < 0) continue;
    kept += text.slice(position, start);
    position = start + part.length;
  }
  return tidy(kept + text.slice(position));
}

/** The block without its loose links, or undefined if it has nothing else to say. */
export function withoutLooseLinks(block: TextBlock, origin: Origin): TextBlock | undefined {
  if (block.linked === 0 || block.box.inCode) return block;
  // A heading that leads to this page or to another site still names the text below it.
  if (block.level && !postAddress(firstLink(block)?.href, origin, "document")) return block;
  const links = block.lines.flatMap(looseLinks).filter((link) => presentsPage(link, origin));
  if (links.length === 0) return block;
  const text = without(links, block.text);
  const isLabel = text.length <= MAX_LABEL_LENGTH && (/[:»]\W*$/.test(text) || NEIGHBOUR.test(text));
  if (isLabel || !hasWords(text)) return undefined;
  return { ...block, text, quotable: without(links, block.quotable), linked: 0, lines: [] };
}
