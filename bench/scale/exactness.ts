/** Compares the first ten results with those of a search that reads every posting. */
import { openBuiltIndex } from "../../pipeline/publish/open.ts";
import { answer } from "../../pipeline/search/engine.ts";
import { exhaustive } from "../../test/search/exhaustive.ts";
import type { RealPage } from "./real-pages.ts";
import { createRandom } from "./stored-data.ts";

/** One to three words from the excerpts of random pages, so that common words are as common as in real text. */
export function drawQueries(real: RealPage[], count: number): string[] {
  const random = createRandom();
  const excerpts = real.map(({ entry }) => entry.excerpt.match(/\p{L}{3,}/gu) ?? []).filter(({ length }) => length > 0);
  return Array.from({ length: count }, (_, at) => {
    const words = excerpts[random(excerpts.length)] ?? [];
    return Array.from({ length: 1 + (at % 3) }, () => words[random(words.length)]).join(" ");
  });
}

/** The queries for which the two searches differ in a result, or for which the total claims too much. */
export async function inexactQueries(outDir: string, queries: string[]): Promise<string[]> {
  const index = openBuiltIndex(outDir);
  const everything = exhaustive(index);
  const inexact: string[] = [];
  for (const query of queries) {
    const [quick, whole] = [await answer(index, { query }), await answer(everything, { query })];
    const [shown, right] = [quick, whole].map(({ results }) => results.map(({ url }) => url).join());
    const isHonest = quick.totalIsMinimum ? quick.total <= whole.total : quick.total === whole.total;
    if (shown !== right || !isHonest) inexact.push(query);
  }
  return inexact;
}
