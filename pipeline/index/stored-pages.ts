/** The files that hold what a result shows. */
import type { PublishedPage, PublishedSite } from "../catalog/types.ts";

export type StoredPage = Omit<PublishedPage, "words" | "isStartPage" | "addressWithheld"> & {
  site: Pick<PublishedSite, "id" | "name" | "claimed" | "logo">;
};

export const pagesFile = (series: number, number: number): string => `pages/${series}-${number}`;

export function toStoredPage(page: PublishedPage, { id, name, claimed, logo }: PublishedSite): StoredPage {
  const { url, title, excerpt, machineWritten, language, date, type } = page;
  return { url, title, excerpt, machineWritten, language, date, type, site: { id, name, claimed, logo } };
}
