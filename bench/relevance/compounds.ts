/** How many parts of everyday German compounds find them, and how many words that they hold only by accident do. */
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Search } from "../../pipeline/search/types.ts";
import { type BenchSite, toSite } from "./pages.ts";

const HOST = "compounds.example";

const lines = readFileSync(new URL("compounds.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => line !== "" && !line.startsWith("#"))
  .map((line) => line.split(" "));

/** A page for each word. */
export function compoundSite(): BenchSite {
  const page = (word = ""): Buffer =>
    Buffer.from(`<html lang="de"><title>Notiz</title><p>Hier ist etwas über ${word}, und das ist alles.</p>`);
  return toSite(
    HOST,
    lines.map(([word], number) => [`${number}`, page(word)]),
  );
}

/** Rows of a table. A third of the words, chosen by a hash, was left out while the rules were chosen. */
export async function measureCompounds(search: Search): Promise<string[][]> {
  const outcomes: { group: string; isFound: boolean }[] = [];
  for (const [number, [word = "", ...queries]] of lines.entries()) {
    const use = hash("sha256", word.toLowerCase(), "buffer").readUInt8() % 3 === 0 ? "held out" : "tuned on";
    for (const query of queries) {
      const { results } = await search({ query: query.replace("!", ""), site: HOST, limit: lines.length });
      const isFound = results.some(({ url }) => url === `https://${HOST}/${number}`);
      outcomes.push({ group: `${query.startsWith("!") ? "Accidental" : "Real"} parts, ${use}`, isFound });
    }
  }
  const rows = Array.from(
    Map.groupBy(outcomes, ({ group }) => group),
    ([group, ofGroup]) => [group, `${ofGroup.filter(({ isFound }) => isFound).length} of ${ofGroup.length}`],
  );
  return rows.sort();
}
