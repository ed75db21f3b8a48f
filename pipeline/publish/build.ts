/** Registry and store to a static site. It uses no network. */
import { resolve } from "node:path";
import { formatProblem, type Problem } from "../registry/problems.ts";
import type { Registry } from "../registry/registry.ts";
import { readSynonyms } from "../registry/synonyms.ts";
import { eraseUnlessCrawling } from "../store/erase.ts";
import { counted } from "../text.ts";
import { checkWording } from "./check-wording.ts";
import { DETAILS_FILES } from "./details-files.ts";
import { hostingWarnings, measure, type SiteSize, writeBuildStamp } from "./hosting.ts";
import { writeImage, writeMedia } from "./media.ts";
import { draftFor } from "./out-folder.ts";
import { writePagefindBundle } from "./pagefind-bundle.ts";
import { type Astro, startAstro } from "./pages.ts";
import { tuneForSize } from "./small-build.ts";

/** `problems` are those of texts, messages and images. The site was built without these files. */
export type Built = SiteSize & {
  sites: number;
  pages: number;
  erased: number;
  warnings: string[];
  problems: Problem[];
};

/** The pages that every installation has in each language, with their scripts. */
const FIXED_PAGE_FILES = 40;

/** About what Astro will write. In each language, a site has one page and a tag has two. A tag also has a feed. */
function expectedPageFiles({ sites, config }: Registry): number {
  const tags = new Set(sites.flatMap(({ tags }) => tags)).size;
  const inOneLanguage = FIXED_PAGE_FILES + sites.length + 2 * tags;
  return inOneLanguage * config.languages.length + tags + Math.min(sites.length, DETAILS_FILES);
}

/** Its code is loaded late, so that Astro need not wait for that. */
async function buildIndexAndMedia(
  registry: Registry,
  outDir: string,
): Promise<Pick<Built, "sites" | "pages" | "warnings" | "problems">> {
  const [{ buildIndex }, { WORDS_PER_SITE }, { writeStemmerScripts }] = await Promise.all([
    import("../index/build.ts"),
    import("../index/write/word-budget.ts"),
    import("./stemmer-scripts.ts"),
  ]);
  const badSynonyms: Problem[] = [];
  const synonyms = readSynonyms(registry.dataDir, badSynonyms);
  const { pages, sites, fields } = await buildIndex({
    sites: registry,
    synonyms,
    otherFiles: expectedPageFiles(registry) + measure([outDir]).files,
    outDir,
  });
  writeStemmerScripts(fields, outDir);
  const problems = await writeMedia(registry, sites, outDir);
  const overBudget = sites
    .filter((site) => site.overBudget)
    .map(({ id }) => `${id} has more than ${counted(WORDS_PER_SITE, "different word")}. The rest cannot be found.`);
  return { sites: sites.length, pages, problems, warnings: [...badSynonyms.map(formatProblem), ...overBudget] };
}

/** `started` is for a caller that has started Astro before it read the registry. */
export async function build(registry: Registry, outDir: string, started?: Astro): Promise<Built> {
  await using astro = started ?? startAstro();
  using draft = draftFor(resolve(outDir));
  const erased = eraseUnlessCrawling(registry);
  tuneForSize(registry.dataDir);
  const [pagesDir, indexDir] = [draft.folder("pages"), draft.folder("index")];
  // Problems in the texts must not hold up a removal. They are named once the site is written.
  const wording = await checkWording(registry.dataDir, registry.config);
  for (const [path, image] of wording.files) await writeImage(indexDir, path, image);
  // Before the index, so that the two do not need their memory at once.
  const bundleWarnings = await writePagefindBundle(registry, indexDir);

  const pages = astro.buildPages({ registry, wordings: wording.languages }, pagesDir);
  const indexing = buildIndexAndMedia(registry, indexDir);
  // Both have to end before the draft may be deleted.
  await Promise.allSettled([pages, indexing]);
  const indexed = await indexing;
  await pages;

  writeBuildStamp(indexDir);
  const measured = measure([pagesDir, indexDir]);
  draft.publish([indexDir, pagesDir]);
  return {
    ...measured,
    ...indexed,
    erased,
    problems: [...indexed.problems, ...wording.problems],
    warnings: [...indexed.warnings, ...bundleWarnings, ...hostingWarnings(measured)],
  };
}
