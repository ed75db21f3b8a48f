import { termOf } from "../analysis/terms.ts";
import { levelOf } from "../index/impact.ts";
import type { Index } from "../index/reader.ts";
import type { StoredPage } from "../index/stored-pages.ts";
import type { CountPages, SearchPlan } from "./plan.ts";
import type { Query } from "./query.ts";
import type { SearchRequest } from "./types.ts";
export async function planQuery(index: Index, query: Query, _r: SearchRequest, _c: CountPages) {
  const toWord = async (word: string, quoted = false) => {
    const terms = index.manifest.fields.map((field) => termOf(word, field, index.stemmers));
    const count = (await Promise.all(terms.map((term) => index.count(term)))).reduce((a, b) => a + b, 0);
    const weight = Math.log((index.pageCount + 1) / (count + 0.5));
    return {
      need: quoted ? ("required" as const) : ("wanted" as const),
      alternatives: terms.map((term) => ({ term, worth: (impact: number) => weight * (6 + levelOf(impact)) })),
    };
  };
  const plan: SearchPlan = {
    words: await Promise.all(query.words.filter(({ stop }) => !stop).map(({ word, quoted }) => toWord(word, quoted))),
    score: (scores) => scores.reduce((a, b) => a + b, 0),
    siteFactor: () => 1,
    leading: [],
    phrases: [],
    phraseMarks: 3,
    partialLast: true,
    excluded: await Promise.all(query.excluded.map((words) => Promise.all(words.map((word) => toWord(word))))),
  };
  const describe = async (page: StoredPage, _h: boolean[], _m: number[]) => ({
    title: [{ text: page.title, marked: false }],
    excerpt: [{ text: page.excerpt, marked: false }],
    missing: [],
    alsoOnPage: [],
  });
  return { plan, describe, remarks: { unknown: [] } };
}
