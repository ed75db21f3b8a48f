/** German leaves out the part that neighbouring compounds share. This writes such words out, with no trace of the neighbour. */
import { dictionary } from "@zxcvbn-ts/language-de";

const BETWEEN = "(?: (?:und|oder|sowie|bzw\\.|u\\.|&) |, ?| ?/ ?)";
// Both patterns start at the hyphen, which is quick to find.
/** "Auf- und Abbau", "Auf-, Um- und Abbau" */
const WITHOUT_END = new RegExp(
  `-(?=(?:, ?\\p{L}{2,40}-){0,5}${BETWEEN}([\\p{L}-]{4,48})(?<!-)(?![\\p{L}-]))(?<=(\\p{L}{2,40})-)`,
  "gu",
);
/** "Gartenplanung und -pflege" */
const WITHOUT_BEGINNING = new RegExp(
  `-(?<=(\\p{Lu}\\p{L}{4,48})(?:, -\\p{L}{3,40}){0,5}${BETWEEN}-)(?!innen)(\\p{Ll}{3,40})`,
  "gu",
);

const MIN_LENGTH = { beginning: 2, end: 3 };

let known: Set<string> | undefined;

/** Cuts before the longest known end, and behind a known beginning if it can. The full dictionary is too large for a crawl. */
function cutInTwo(word: string): [string, string] | undefined {
  known ??= new Set([...dictionary["commonWords-de"], ...dictionary["wikipedia-de"]]);
  const cuts = Array.from(word, (_, at): [string, string] => [word.slice(0, at), word.slice(at)]).filter(
    ([first, last]) => first.length >= MIN_LENGTH.beginning && last.length >= MIN_LENGTH.end && known?.has(last),
  );
  const isBeginning = (first: string): boolean =>
    [first, first.replace(/s$/, ""), `${first}e`, `${first}en`].some((form) => known?.has(form));
  return cuts.find(([first]) => isBeginning(first)) ?? cuts[0];
}

/** "aufbau" for "Auf- und Abbau", and "gartenpflege" for "Gartenplanung und -pflege". */
export function shortenedWords(plain: string): string[] {
  const words: string[] = [];
  for (const [, neighbour = "", first] of plain.matchAll(WITHOUT_END)) {
    const last = neighbour.includes("-") ? neighbour.split("-").at(-1) : cutInTwo(neighbour.toLowerCase())?.[1];
    if (last) words.push((first + last).toLowerCase());
  }
  for (const [, neighbour = "", last] of plain.matchAll(WITHOUT_BEGINNING)) {
    const first = cutInTwo(neighbour.toLowerCase())?.[0];
    if (first) words.push(first + last);
  }
  return words;
}
