/** Tells an owner when a removal or an exclusion may not do what they mean it to. It needs the stored pages. */
import { existsSync } from "node:fs";
import { exclusionFinder } from "../policy/exclusions.ts";
import type { Registry } from "../registry/registry.ts";
import { previewExclusion, previewRemoval } from "../removal/preview.ts";
import { openStore } from "../store/store.ts";
import { siteOfRequest } from "./apply.ts";
import type { OwnerRequest } from "./request.ts";

export type Effects = {
  /** The removal takes no stored page. */
  matchesNothing?: boolean;
  /** The page that the removed address redirects to, which stays. */
  leadsTo?: string;
  /** The first of the new exclusions that match no indexed page. */
  idlePatterns?: string[];
  /** The copies and documents that go although the request does not name them. */
  alsoLost?: string[];
};

const MAX_PATTERNS = 10;

/** `lost` has the pages that the patterns take together. */
function idlePatterns(patterns: string[], lost: string[]): string[] {
  const pages = lost.map((url) => new URL(url));
  // A page names only the first pattern that matches it, so the others are tried singly.
  const matching = new Set(pages.map(exclusionFinder(patterns)));
  const isIdle = (pattern: string): boolean => !matching.has(pattern) && !pages.some(exclusionFinder([pattern]));
  return patterns.values().filter(isIdle).take(MAX_PATTERNS).toArray();
}

export function takesPages({ task, exclude }: OwnerRequest): boolean {
  return task === "remove" || exclude.length > 0;
}

export function effectsOf(request: OwnerRequest, base: Registry): Effects {
  if (!takesPages(request)) return {};
  if (request.task !== "remove") {
    const site = siteOfRequest(request, base);
    // Before the first crawl there is nothing to compare with.
    if (!site || !existsSync(openStore(base.dataDir).fileOf(site.id))) return {};
    const added = [...new Set(request.exclude).difference(new Set(site.exclude))];
    const { pages, documents } = previewExclusion(site, added, base);
    return { idlePatterns: idlePatterns(added, pages), alsoLost: documents };
  }
  const url = new URL(request.address);
  const { isStored, matches, leadsTo, copies, documents } = previewRemoval(url, !request.isPage, base);
  return { matchesNothing: isStored && !matches, leadsTo, alsoLost: [...copies, ...documents] };
}
