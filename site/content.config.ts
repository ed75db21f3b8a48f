import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { defineCollection } from "astro/content/config";
import type { Loader } from "astro/loaders";
import { z } from "astro/zod";
import type { Content, Overview, SiteCard } from "../pipeline/publish/content.ts";
import type { LanguageWording } from "../pipeline/wording/languages.ts";

type Source = Content & { wordings: LanguageWording[] };

const file = process.env.FINDLING_CONTENT;
const source: Source | undefined = file ? deserialize(readFileSync(file)) : undefined;

/** A collection over what the build has read from the data folder. Outside a build it is empty. */
function collection<T extends Record<string, unknown>>(entries: (source: Source) => [id: string, data: T][]) {
  const loader: Loader = {
    name: "findling",
    async load({ store }) {
      for (const [id, data] of source ? entries(source) : []) store.set({ id, data });
    },
  };
  return defineCollection({ loader, schema: z.custom<T>() });
}

export const collections = {
  overview: collection<Overview>(({ overview }) => [["overview", overview]]),
  sites: collection<SiteCard>(({ sites }) => sites.map((site) => [site.id, site])),
  wordings: collection<LanguageWording>(({ wordings }) => wordings.map((wording) => [wording.language, wording])),
};
