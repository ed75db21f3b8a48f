/**
 * An impact says what a term is worth on a page, in two bytes. The level, from 1 to 255, orders a term's pages from the
 * best to the worst. The marks are eight flags, such as "the title has it".
 */
import { MARK } from "../analysis/score.ts";

export const toImpact = (level: number, marks: number): number => (level << 8) | marks;
export const levelOf = (impact: number): number => impact >> 8;
export const marksOf = (impact: number): number => impact & 255;

/** The least impact that is below neither of the two, in its level or in any mark. */
export function mergeImpacts(a: number, b: number): number {
  return toImpact(Math.max(levelOf(a), levelOf(b)), marksOf(a | b));
}

/** A page has the same class in all its impacts, from 0 for the longest pages to 3 for the shortest. */
export const lengthClassOf = (impact: number): number => (impact & MARK.shortness) >> 2;
export const LENGTH_CLASSES = [0, 1, 2, 3];
