/** Registry and store to a static site. It uses no network. */
import { resolve } from "node:path";
import { buildIndex } from "../index/build.ts";
import { WORDS_PER_SITE } from "../index/write/word-budget.ts";
import { formatProblem, type Problem } from "../registry/problems.ts";
import type { Registry } from "../registry/registry.ts";
import { readSynonyms, shippedSynonyms } from "../registry/synonyms.ts";
import { damagedFiles, eraseUnlessCrawling } from "../removal/erase.ts";
import { counted } from "../text.ts";
import { checkWording } from "./check-wording.ts";
import { TAGS_WITH_PAGES } from "./content.ts";
import { DETAILS_FILES } from "./details.ts";
import { hostingWarnings, measure, type SiteSize, writeBuildStamp } from "./hosting.ts";
import { writeMedia } from "./images.ts";
import { draftFor, writeInto } from "./out-folder.ts";
import { writePagefindBundle } from "./pagefind-bundle.ts";
import { buildPages } from "./pages.ts";
import { writeStemmerScripts } from "./stemmer-scripts.ts";

/** `problems` are those of texts, messages, images and stored data. The site was built without these files. */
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
  const tags = Math.min(new Set(sites.flatMap(({ tags }) => tags)).size, TAGS_WITH_PAGES);
  const inOneLanguage = FIXED_PAGE_FILES + sites.length + 2 * tags;
  return inOneLanguage * config.languages.length + tags + Math.min(sites.length, DETAILS_FILES);
}

export async function build(registry: Registry, outDir: string): Promise<Built> {
  using draft = draftFor(resolve(outDir));
  const erased = eraseUnlessCrawling(registry) ?? 0;
  const [pagesDir, indexDir] = [draft.folder("pages"), draft.folder("index")];
  // Problems in the texts must not hold up a removal. They are named once the site is written.
  const wording = await checkWording(registry.dataDir, registry.config);
  for (const [path, image] of wording.files) writeInto(indexDir, path, image);
  // Before the index, so that the two do not need their memory at once.
  const bundleWarnings = await writePagefindBundle(registry, indexDir);

  const badSynonyms: Problem[] = [];
  const shipped = registry.config.builtInSynonyms ? shippedSynonyms(badSynonyms) : [];
  const synonyms = [...readSynonyms(registry.dataDir, badSynonyms), ...shipped];
  const otherFiles = expectedPageFiles(registry) + measure([indexDir]).files;
  const writingPages = buildPages(registry, wording.languages, pagesDir);
  const indexing = buildIndex({ sites: registry, synonyms, otherFiles, outDir: indexDir });
  // Both have to end before the draft may be deleted.
  await Promise.allSettled([writingPages, indexing]);
  const { pages, sites, fields } = await indexing;
  await writingPages;

  writeStemmerScripts(fields, indexDir);
  const badImages = await writeMedia(registry, sites, indexDir);
  writeBuildStamp(indexDir);
  const measured = measure([pagesDir, indexDir]);
  draft.publish([indexDir, pagesDir]);

  const overBudget = sites
    .filter((site) => site.overBudget)
    .map(({ id }) => `${id} has more than ${counted(WORDS_PER_SITE, "different word")}. The rest cannot be found.`);
  const problems = [...badImages, ...wording.problems, ...damagedFiles(registry.dataDir)];
  const warnings = [...badSynonyms.map(formatProblem), ...overBudget, ...bundleWarnings, ...hostingWarnings(measured)];
  return { ...measured, sites: sites.length, pages, erased, problems, warnings };
}
