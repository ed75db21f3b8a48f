/** The files that hold what a result shows. Every value of a published page reaches its result by way of them. */
import type { PublishedPage, PublishedSite } from "../catalog/types.ts";
import { countUpTo, startsOf } from "./bytes.ts";
import { DATA_FILE } from "./files.ts";

export type StoredPage = Omit<PublishedPage, "words" | "isStartPage" | "addressWithheld" | "unlinked" | "untitled"> & {
  /** Only a start page has the site's main pages, and its description where that is not the page's excerpt. */
  site: Pick<PublishedSite, "id" | "name" | "claimed" | "logo" | "description" | "mainPages">;
};

/** Pages come in batches, one for each thread that wrote them. A batch is cut into groups, and a group into files. */
export type ResultFiles = { pagesPerGroup: number; batches: { pages: number; filesOfGroups: number[] }[] };

export const pagesPerFile = (pagesPerGroup: number, files: number): number => Math.ceil(pagesPerGroup / files);

/** The file that holds a page, and the page's position in it. */
export function placeOfPage({ pagesPerGroup, batches }: ResultFiles, page: number): [file: string, position: number] {
  const starts = startsOf(batches.map(({ pages }) => pages));
  const number = countUpTo(starts, page) - 1;
  const inBatch = page - (starts[number] ?? 0);
  const [group, inGroup] = [Math.floor(inBatch / pagesPerGroup), inBatch % pagesPerGroup];
  const size = pagesPerFile(pagesPerGroup, batches[number]?.filesOfGroups[group] ?? 1);
  return [DATA_FILE.pages(number, group, Math.floor(inGroup / size)), inGroup % size];
}

export function toStoredPage(page: PublishedPage, site: PublishedSite): StoredPage {
  const {
    words: _words,
    addressWithheld: _withheld,
    unlinked: _unlinked,
    untitled: _untitled,
    isStartPage,
    ...shown
  } = page;
  const { id, name, claimed, logo, description, mainPages } = site;
  const forCard = isStartPage && { description: description === page.excerpt ? undefined : description, mainPages };
  return { ...shown, site: { id, name, claimed, logo, ...forCard } };
}
