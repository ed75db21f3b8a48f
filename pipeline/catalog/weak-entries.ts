/** What makes an entry a poor result, for the operator in `findling pages` and for the owner on the site's page. */
import { wordsOf } from "../analysis/words.ts";
import { isOptOut, type SkipReason } from "../policy/reasons.ts";
import type { PublishedPage, PublishedSite } from "./types.ts";

export const WEAKNESSES = ["no-title", "shared-title", "no-excerpt", "few-words"] as const;
export type Weakness = (typeof WEAKNESSES)[number];

export type JudgedPage = PublishedPage & { weak: Weakness[] };

export type JudgedSite = {
  pages: JudgedPage[];
  /** The addresses that were known and could have been entries, the entries included. */
  addresses: number;
  hasFewEntries: boolean;
  /** From 0 to 1: the share of a sound site's entries that are weak or missing. */
  need: number;
};

const EXAMPLES = 10;
const FEW_WORDS = 15;
const ADDRESSES_PER_ENTRY = 3;
/** These are no pages, or other addresses of one. */
const NEVER_ENTRIES: SkipReason[] = ["not-html", "redirect", "canonical"];

export function judgeEntries({ pages, skipped }: Pick<PublishedSite, "pages" | "skipped">): JudgedSite {
  // A translation or a file may well have the title of its page.
  const titleKey = ({ title, language, type }: PublishedPage): string => `${language} ${type} ${title}`;
  const byTitle = Map.groupBy(pages, titleKey);
  const judged = pages.map((page) => {
    const applies: Record<Weakness, unknown> = {
      "no-title": page.untitled,
      "shared-title": !page.untitled && byTitle.get(titleKey(page))?.length !== 1,
      "no-excerpt": !page.type && !page.excerpt,
      "few-words": !page.type && wordsOf(page.words).length < FEW_WORDS,
    };
    return { ...page, weak: WEAKNESSES.filter((weakness) => applies[weakness]) };
  });

  const addresses = (Object.entries(skipped) as [SkipReason, number][])
    .filter(([reason]) => !NEVER_ENTRIES.includes(reason) && !isOptOut(reason))
    .reduce((sum, [, count]) => sum + count, pages.length);
  const hasFewEntries = pages.length === 0 || addresses > ADDRESSES_PER_ENTRY * pages.length;
  const sound = judged.filter(({ weak }) => weak.length === 0).length;
  return {
    pages: judged,
    addresses,
    hasFewEntries,
    need: 1 - sound / Math.max(hasFewEntries ? addresses : pages.length, 1),
  };
}

export type WeakExamples = {
  hasFewEntries: boolean;
  groups: { weakness: Weakness; pages: Pick<PublishedPage, "url" | "title" | "excerpt">[]; more: number }[];
};

/** The first few entries with each weakness. */
export function weakExamplesOf(site: PublishedSite): WeakExamples {
  const { pages, hasFewEntries } = judgeEntries(site);
  const groups = WEAKNESSES.flatMap((weakness) => {
    const all = pages.filter(({ weak }) => weak.includes(weakness)).sort((a, b) => a.title.localeCompare(b.title));
    const shown = all.slice(0, EXAMPLES).map(({ url, title, excerpt }) => ({ url, title, excerpt }));
    return all.length > 0 ? { weakness, pages: shown, more: all.length - shown.length } : [];
  });
  return { hasFewEntries: hasFewEntries && pages.length > 0, groups };
}
