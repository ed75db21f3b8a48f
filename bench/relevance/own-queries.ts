/** Scores a built site on a file of queries, each with the pages that would be right. */
import { readFileSync } from "node:fs";
import { z } from "zod";
import { messageOf, UserError } from "../../pipeline/errors.ts";
import { pageKey, parseAddress } from "../../pipeline/policy/address.ts";
import { openBuiltSite } from "../../pipeline/publish/open.ts";

/** Many servers give one page for /verein, /verein/ and /verein.html. */
const keyOf = (url: URL): string => pageKey(url).replace(/(?:\.html?|\/)$/, "");

const page = z.string().transform((text, context) => {
  const url = parseAddress(text);
  if (!url) context.addIssue({ code: "custom", message: "is not a web address" });
  return url ? keyOf(url) : text;
});
const queriesSchema = z
  .array(z.object({ query: z.string(), right: z.array(page).min(1), kind: z.string().optional() }))
  .min(1);

function readQueries(file: string): z.infer<typeof queriesSchema> {
  try {
    return queriesSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(file))));
  } catch (error) {
    const cause = error instanceof z.ZodError ? `\n${z.prettifyError(error)}` : ` ${messageOf(error)}`;
    throw new UserError(`${file}: must be UTF-8 JSON such as [{"query": "Vorstand", "right": ["https://…"]}].${cause}`);
  }
}

/** Rows of a table. Each query whose right page is not among the first three goes to standard error. */
export async function scoreOwnQueries(outDir: string, file: string): Promise<string[][]> {
  const [queries, search] = [readQueries(file), await openBuiltSite(outDir)];
  const outcomes: { kind?: string; place: number; found: number }[] = [];
  for (const { query, right, kind } of queries) {
    const { results } = await search({ query });
    const place = 1 + results.findIndex(({ url }) => right.includes(keyOf(new URL(url))));
    if (place === 0 || place > 3) console.error(`${query}: ${place ? `place ${place}` : "not among the first ten"}`);
    outcomes.push({ kind, place, found: results.length });
  }
  const kinds = [...Map.groupBy(outcomes, ({ kind }) => kind ?? "")].filter(([kind]) => kind);
  const rows = [...kinds, ["All", outcomes] as const].map(([kind, own]) => {
    const mean = (value: (outcome: (typeof own)[number]) => number | boolean): string =>
      (own.reduce((sum, outcome) => sum + Number(value(outcome)), 0) / own.length).toFixed(3);
    const figures = [
      mean(({ place }) => place && 1 / place),
      mean(({ place }) => place === 1),
      mean(({ found }) => !found),
    ];
    return [kind, `${own.length}`, ...figures];
  });
  return [["Kind", "Queries", "MRR at 10", "Right page first", "No result"], ...rows];
}
