import { defineCollection } from "astro:content";
import { fileURLToPath } from "node:url";
import type { Loader } from "astro/loaders";
import { z } from "astro/zod";
import type { LanguageWording } from "../pipeline/wording/types.ts";
import { readSource, type Source } from "./content/source.ts";
import type { Overview, SiteCard } from "./content/types.ts";

let source: Promise<Source> | undefined;

/** A collection over the data folder, which is read once for all of them. Without a folder it is empty. */
function collection<T extends Record<string, unknown>>(entries: (source: Source) => [id: string, data: T][]) {
  const loader: Loader = {
    name: "findling",
    async load({ store, config }) {
      store.clear();
      if (!process.env.FINDLING_DATA) return;
      source ??= readSource(process.env.FINDLING_DATA, fileURLToPath(config.publicDir));
      for (const [id, data] of entries(await source)) store.set({ id, data });
    },
  };
  return defineCollection({ loader, schema: z.custom<T>() });
}

export const collections = {
  overview: collection<Overview>(({ overview }) => [["overview", overview]]),
  sites: collection<SiteCard>(({ sites }) => sites.map((site) => [site.id, site])),
  wordings: collection<LanguageWording>(({ wordings }) => wordings.map((wording) => [wording.language, wording])),
};
