import { fileURLToPath } from "node:url";
// With "astro:content", Vite would compile all of Astro's renderer in order to read this file.
import { defineCollection } from "astro/content/config";
import type { Loader } from "astro/loaders";
import { z } from "astro/zod";
import type { LanguageWording } from "../pipeline/wording/languages.ts";
import { readSource, type Source } from "./content/source.ts";
import type { Overview, SiteCard } from "./content/types.ts";

let source: Source | undefined;

/** A collection over the data folder, which is read once for all of them. Outside a build it is empty. */
function collection<T extends Record<string, unknown>>(entries: (source: Source) => [id: string, data: T][]) {
  const loader: Loader = {
    name: "findling",
    async load({ store, config }) {
      store.clear();
      if (!process.env.FINDLING_INPUT) return;
      source ??= readSource(process.env.FINDLING_INPUT, fileURLToPath(config.outDir));
      for (const [id, data] of entries(source)) store.set({ id, data });
    },
  };
  return defineCollection({ loader, schema: z.custom<T>() });
}

export const collections = {
  overview: collection<Overview>(({ overview }) => [["overview", overview]]),
  sites: collection<SiteCard>(({ sites }) => sites.map((site) => [site.id, site])),
  wordings: collection<LanguageWording>(({ wordings }) => wordings.map((wording) => [wording.language, wording])),
};
