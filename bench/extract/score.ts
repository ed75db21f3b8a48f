import { lettersOf } from "../../pipeline/extract/wording.ts";
import type { LabelledPage } from "./dataset.ts";

export type Extracted = { text: string; title: string; date?: string };
export type Outcome = { page: LabelledPage; extracted: Extracted };

const collapse = (text: string): string => text.replace(/\s+/g, " ").trim();
const round = (value: number): number => Number(value.toFixed(3));

/** Counts the labelled passages that are found in the main text, pooled over all pages. */
export function score(outcomes: Outcome[]): Record<string, number> {
  let [wanted, hits, intruders] = [0, 0, 0];
  for (const { page, extracted } of outcomes) {
    const text = collapse(extracted.text);
    const found = (passages: string[]): number => passages.filter((passage) => text.includes(collapse(passage))).length;
    wanted += page.with.length;
    hits += found(page.with);
    intruders += found(page.without);
  }
  const titled = outcomes.filter(({ page }) => page.title);
  const dated = outcomes.filter(({ page }) => page.date);
  const share = (among: Outcome[], test: (outcome: Outcome) => unknown): number =>
    round(among.filter(test).length / among.length);
  return {
    pages: outcomes.length,
    precision: round(hits / (hits + intruders)),
    recall: round(hits / wanted),
    F1: round((2 * hits) / (wanted + hits + intruders)),
    "title right": share(titled, ({ page, extracted }) => lettersOf(page.title ?? "") === lettersOf(extracted.title)),
    "date right": share(dated, ({ page, extracted }) => page.date === extracted.date),
    "date wrong": share(dated, ({ page, extracted }) => extracted.date && page.date !== extracted.date),
  };
}
