/** `after:` and `before:`, from the labels of years, months and days. */
import { type PageSet, union, without } from "../index/page-set.ts";
import type { Index } from "../index/reader.ts";

type Day = { year: number; month: number; day: number };

const ISO_DATE = /^(?<year>\d{4})(?:[-/](?<month>\d\d?)(?:[-/](?<day>\d\d?))?)?$/;
const GERMAN_DATE = /^(?:(?<day>\d\d?)\.)?(?<month>\d\d?)\.(?<year>\d{4})$/;

/** The first day of a year, month or day as people type it: 2024, 2024-03, 2024-03-15, 3.2024 or 15.3.2024. */
function firstDayOf(typed: string): Day | undefined {
  const fields = (ISO_DATE.exec(typed) ?? GERMAN_DATE.exec(typed))?.groups;
  const [year, month, day] = [Number(fields?.year), Number(fields?.month ?? 1), Number(fields?.day ?? 1)];
  return month >= 1 && month <= 12 && day >= 1 && day <= 31 && fields ? { year, month, day } : undefined;
}

const numbers = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);
const dateText = (...fields: number[]): string => fields.map((field) => `${field}`.padStart(2, "0")).join("-");

/** The pages of the named period or later, or those from before it. Neither holds a page without a date. */
export async function pagesByDate(index: Index, side: "after" | "before", typed: string): Promise<PageSet> {
  const [first, years] = [firstDayOf(typed), index.manifest.years];
  if (!first || !years) return [];
  const { year, month, day } = first;
  const pagesOf = async (dates: string[]): Promise<PageSet> =>
    union(await Promise.all(dates.map((date) => index.pagesWith("date", date))));
  const yearsWhere = (isWanted: (other: number) => boolean): string[] =>
    numbers(...years)
      .filter(isWanted)
      .map(String);

  const earlierInYear = [
    ...numbers(1, month - 1).map((other) => dateText(year, other)),
    ...numbers(1, day - 1).map((other) => dateText(year, month, other)),
  ];
  if (side === "before") return pagesOf([...yearsWhere((other) => other < year), ...earlierInYear]);
  return without(...(await Promise.all([pagesOf(yearsWhere((other) => other >= year)), pagesOf(earlierInYear)])));
}
