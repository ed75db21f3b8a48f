/** The files that hold what a result shows. Every value of a published page reaches its result by way of them. */
import type { PublishedPage, PublishedSite } from "../catalog/types.ts";
import { countUpTo, startsOf } from "./sorted.ts";

export type StoredPage = Omit<PublishedPage, "words" | "isStartPage" | "addressWithheld"> & {
  site: Pick<PublishedSite, "id" | "name" | "claimed" | "logo">;
};

/** Pages come in series, one for each thread that wrote them. A series is cut into groups, and a group into files. */
export type ResultFiles = { pagesPerGroup: number; series: { pages: number; filesOfGroups: number[] }[] };

export const pagesFile = (series: number, group: number, file: number): string => `pages/${series}-${group}-${file}`;
export const pagesPerFile = (pagesPerGroup: number, files: number): number => Math.ceil(pagesPerGroup / files);

/** The file that holds a page, and the page's position in it. */
export function placeOfPage({ pagesPerGroup, series }: ResultFiles, page: number): [file: string, position: number] {
  const starts = startsOf(series.map(({ pages }) => pages));
  const number = countUpTo(starts, page) - 1;
  const inSeries = page - (starts[number] ?? 0);
  const [group, inGroup] = [Math.floor(inSeries / pagesPerGroup), inSeries % pagesPerGroup];
  const size = pagesPerFile(pagesPerGroup, series[number]?.filesOfGroups[group] ?? 1);
  return [pagesFile(number, group, Math.floor(inGroup / size)), inGroup % size];
}

export function toStoredPage(page: PublishedPage, { id, name, claimed, logo }: PublishedSite): StoredPage {
  const { words: _words, isStartPage: _isStartPage, addressWithheld: _addressWithheld, ...shown } = page;
  return { ...shown, site: { id, name, claimed, logo } };
}
