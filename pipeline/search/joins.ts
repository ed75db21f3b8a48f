/** Neighbouring words of a query that a page may write as one: "Wi-Fi" and "wifi", "B 27" and "B27". */
import { forEachWhole } from "../analysis/spellings.ts";
import { SCORE, SHARE } from "../analysis/weights.ts";
import type { Query, QueryWord } from "./query.ts";
import { isIndexed, type Planning, readingOf, termsOf, type WordReading } from "./readings.ts";

/** `factor` is what the joined word adds to the score of its pieces. */
export type Join = { pieces: QueryWord[]; reading: WordReading; factor: number };

const endOf = ({ index, written }: QueryWord): number => index + written.length;
const isNumber = ({ word }: QueryWord): boolean => /^\d/.test(word);

function mayJoin(text: string, first: QueryWord, second: QueryWord): boolean {
  if (first.quoted || isNumber(first) || !/^[ .-]?$/.test(text.slice(endOf(first), second.index))) return false;
  return isNumber(second) || !(first.stop || second.stop);
}

/** The joins that some page has. Their terms mostly lie in the same file as that of the first piece. */
export async function joinsOf(planning: Planning, { text, words }: Query): Promise<Join[]> {
  const runs: Omit<Join, "reading">[] = [];
  forEachWhole(text, (whole, start) => {
    const pieces = words.filter(({ index }) => index >= start && index < start + whole.length);
    if (pieces.length > 1) runs.push({ pieces, factor: SCORE.whole });
  });
  for (const [at, first] of words.entries()) {
    const second = words[at + 1];
    if (!second || planning.language || !mayJoin(text, first, second)) continue;
    if (runs.some(({ pieces }) => pieces.includes(first) && pieces.includes(second))) continue;
    runs.push({ pieces: [first, second], factor: SCORE.joined });
  }

  const joins = runs.map(async ({ pieces, factor }) => {
    const label = text.slice(pieces[0]?.index, Math.max(...pieces.map(endOf)));
    const terms = termsOf(planning, pieces.map(({ word }) => word).join(""), { share: SHARE.otherForm });
    return { pieces, factor: factor / SHARE.otherForm, reading: await readingOf(planning.index, terms, label) };
  });
  return (await Promise.all(joins)).filter(({ reading }) => isIndexed(reading));
}
