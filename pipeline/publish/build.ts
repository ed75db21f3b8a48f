/** Registry and store to a static site. It uses no network. */
import { resolve } from "node:path";
import { publishedSites } from "../catalog/catalog.ts";
import type { PublishedSite } from "../catalog/types.ts";
import type { Registry } from "../registry/registry.ts";
import { eraseUnlessCrawling } from "../store/erase.ts";
import { writeBuildStamp } from "./build-id.ts";
import { measure, type SiteSize } from "./hosting.ts";
import { type ShownImages, writeMedia } from "./media.ts";
import { draftFor } from "./out-folder.ts";
import { buildPages } from "./pages.ts";

export type Built = SiteSize & { sites: number; pages: number; erased: number };

export async function build(registry: Registry, outDir: string): Promise<Built> {
  using draft = draftFor(resolve(outDir));
  const erased = eraseUnlessCrawling(registry);
  const [pagesDir, restDir] = [draft.folder("pages"), draft.folder("rest")];
  const shown: ShownImages[] = [];

  async function* sites(): AsyncIterable<PublishedSite> {
    for await (const site of publishedSites(registry)) {
      shown.push({ id: site.id, logo: site.logo, header: site.header });
      yield site;
    }
  }

  async function buildRest(): Promise<number> {
    const { buildIndex } = await import("../index/build.ts");
    const { pages } = await buildIndex({ sites: sites(), outDir: restDir });
    await writeMedia(registry, shown, restDir);
    return pages;
  }

  // The index keeps this thread busy for seconds, so Astro has to be running first.
  const started = Promise.withResolvers<void>();
  const pages = buildPages({ dataDir: registry.dataDir, outDir: pagesDir, onStart: started.resolve });
  // Both have to end before the draft may be deleted.
  const [astro, rest] = await Promise.allSettled([pages, Promise.race([started.promise, pages]).then(buildRest)]);
  if (rest.status === "rejected") throw rest.reason;
  if (astro.status === "rejected") throw astro.reason;
  writeBuildStamp(restDir);
  const measured = measure([pagesDir, restDir]);
  draft.publish([restDir, pagesDir]);
  return { ...measured, sites: shown.length, pages: rest.value, erased };
}
