/** An ordinary Pagefind bundle, for Pagefind's own interfaces and for `mergeIndex` on other sites. */
import { join } from "node:path";
import { type CustomRecord, close, createIndex } from "pagefind";
import { wordsOf } from "../analysis/words.ts";
import { publishedSites } from "../catalog/catalog.ts";
import type { PublishedPage, PublishedSite } from "../catalog/types.ts";
import type { Registry } from "../registry/registry.ts";
import { counted } from "../text.ts";
import { primaryOf } from "../wording/languages.ts";
import { openMessages, type Say } from "../wording/messages.ts";

/** "pagefind" holds Findling's own index. */
const BUNDLE_FOLDER = "pagefind-bundle";

/** Pagefind takes about 3 GB of memory for these. A build that ran out of it would hold up every removal. */
const MAX_WORDS = 4_000_000;
/** In each language. Beyond this, pages share a file, which keeps the site within its host's limit on files. */
const MAX_FRAGMENTS = 1000;

type Language = { code: string; say: Say };

function recordOf(page: PublishedPage, site: PublishedSite, words: string[], languages: Language[]): CustomRecord {
  // Pagefind searches one language at a time, so a page in a language without an interface joins the main one.
  const { code, say } = languages.find(({ code }) => primaryOf(code) === page.language) ?? (languages[0] as Language);
  const label = page.machineWritten ? ` (${say("search.machineWritten")})` : "";
  return {
    url: page.url,
    language: code,
    // Pagefind publishes the content in full, and quotes from it.
    content: page.excerpt ? `${page.title} – ${page.excerpt}${label}` : page.title,
    // It searches every meta field, and its interface prints all but this one, which it needs only beside an image.
    meta: { title: page.title, site: site.name, image_alt: words.join(" ") },
    filters: { site: [site.name] },
  };
}

function check({ errors }: { errors: string[] }): void {
  if (errors.length > 0) throw new Error(`Pagefind could not write the bundle: ${errors.join("; ")}`);
}

/** Writes the bundle if the config asks for it and it is not too large. Returns the warnings. */
export async function writePagefindBundle(registry: Registry, outDir: string, maxWords = MAX_WORDS): Promise<string[]> {
  if (!registry.config.pagefindBundle) return [];
  const languages = registry.config.languages.map((code) => ({ code, say: openMessages(code, registry.dataDir) }));
  try {
    const { index, errors } = await createIndex({ maxFragments: MAX_FRAGMENTS });
    if (!index) throw new Error(`Pagefind could not start: ${errors.join("; ")}`);
    let total = 0;
    for await (const site of publishedSites(registry)) {
      const pages = site.pages.map((page) => ({ page, words: wordsOf(page.words).sort() }));
      total += pages.reduce((sum, { words }) => sum + words.length, 0);
      if (total > maxWords) {
        return [
          `The Pagefind bundle was left out, since the pages have more than ${counted(maxWords, "word")} together. Turn "pagefindBundle" off.`,
        ];
      }
      const added = pages.map(({ page, words }) => index.addCustomRecord(recordOf(page, site, words, languages)));
      (await Promise.all(added)).forEach(check);
    }
    check(await index.writeFiles({ outputPath: join(outDir, BUNDLE_FOLDER) }));
    return [];
  } finally {
    await close();
  }
}
