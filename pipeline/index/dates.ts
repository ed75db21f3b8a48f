/**
 * All pages' dates, for putting results in order. A date is a number that grows with time, or 0 for none. A site's
 * pages are numbered from the newest, so the file lists runs of equal dates.
 */
import { countUpTo, createByteReader, createByteWriter, startsOf } from "./bytes.ts";

export type DateOf = (page: number) => number;

/** The length of a month and of a year in a date's number. */
export const DATE_UNIT = { day: 1, month: 32, year: 32 * 13 } as const;

export function toDateNumber(date: string | undefined): number {
  const [year = 0, month = 0, day = 0] = date?.split("-").map(Number) ?? [];
  return year * DATE_UNIT.year + month * DATE_UNIT.month + day;
}

export function encodeDates(dates: Iterable<number>, unit: number): Uint8Array[] {
  const runs: { date: number; length: number }[] = [];
  for (const exact of dates) {
    const [date, last] = [Math.floor(exact / unit), runs[runs.length - 1]];
    if (last?.date === date) last.length++;
    else runs.push({ date, length: 1 });
  }
  const [lengths, values] = [createByteWriter(), createByteWriter()];
  lengths.number(runs.length);
  for (const { date, length } of runs) {
    lengths.number(length);
    values.number(date);
  }
  return [lengths.bytes(), values.bytes()];
}

export function decodeDates(bytes: Uint8Array): DateOf {
  const reader = createByteReader(bytes);
  const length = reader.number();
  const starts = startsOf(Array.from({ length }, reader.number));
  const dates = Array.from({ length }, reader.number);
  return (page) => dates[countUpTo(starts, page) - 1] ?? 0;
}
