/** The files that hold what a result shows. Every value of a published page reaches its result by way of them. */
import type { PublishedPage, PublishedSite } from "../catalog/types.ts";

export type StoredPage = Omit<PublishedPage, "words" | "isStartPage" | "addressWithheld"> & {
  site: Pick<PublishedSite, "id" | "name" | "claimed" | "logo">;
};

export const pagesFile = (series: number, number: number): string => `pages/${series}-${number}`;

export function toStoredPage(page: PublishedPage, { id, name, claimed, logo }: PublishedSite): StoredPage {
  const { words: _words, isStartPage: _isStartPage, addressWithheld: _addressWithheld, ...shown } = page;
  return { ...shown, site: { id, name, claimed, logo } };
}
