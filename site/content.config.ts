import { defineCollection } from "astro:content";
import { fileURLToPath } from "node:url";
import type { Loader, LoaderContext } from "astro/loaders";
import { z } from "astro/zod";
import { loadRegistry, type Registry } from "../pipeline/registry/registry.ts";
import { type Catalog, readCatalog } from "./content/catalog.ts";
import { textValues } from "./content/text-values.ts";
import { fillText, ownTexts } from "./content/texts.ts";
import { type Overview, type SiteCard, TEXT_PAGES, type Text } from "./content/types.ts";

type Source = Catalog & { registry: Registry };
type Entries<T> = Iterable<[id: string, data: T]> | AsyncIterable<[id: string, data: T]>;

let source: Promise<Source> | undefined;

async function readSource(dataDir: string): Promise<Source> {
  const registry = loadRegistry(dataDir);
  return { registry, ...(await readCatalog(registry)) };
}

/** A collection over the data folder, which is read once for all of them. Without a folder it is empty. */
function collection<T extends Record<string, unknown>>(
  entries: (source: Source, context: LoaderContext) => Entries<T>,
) {
  const loader: Loader = {
    name: "findling",
    async load(context) {
      context.store.clear();
      if (!process.env.FINDLING_DATA) return;
      source ??= readSource(process.env.FINDLING_DATA);
      for await (const [id, data] of entries(await source, context)) context.store.set({ id, data });
    },
  };
  return defineCollection({ loader, schema: z.custom<T>() });
}

async function* texts({ registry }: Source, { config, renderMarkdown }: LoaderContext): AsyncIterable<[string, Text]> {
  const own = ownTexts(registry.dataDir);
  for (const language of registry.config.languages) {
    const values = textValues(registry.config, language);
    for (const page of TEXT_PAGES) {
      const name = `${page}.${language}.md`;
      const file = own.get(name) ?? fileURLToPath(new URL(`texts/${name}`, config.srcDir));
      const { title, markdown } = fillText(file, values);
      yield [`${page}.${language}`, { title, html: (await renderMarkdown(markdown)).html }];
    }
  }
}

export const collections = {
  overview: collection<Overview>(({ overview }) => [["overview", overview]]),
  sites: collection<SiteCard>(({ sites }) => sites.map((site) => [site.id, site])),
  listings: collection<{ json: string }>(({ listings }) => [...listings].map(([id, json]) => [id, { json }])),
  texts: collection<Text>(texts),
};
