/** Tells an owner when a removal or an exclusion may not do what they mean it to. It needs the stored pages. */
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

function idlePatterns(request: OwnerRequest, base: Registry): string[] {
  const site = siteOfRequest(request, base);
  const records = site ? openStore(base.dataDir).read(site.id).records : [];
  // Before the first crawl there is nothing to compare with.
  if (records.length === 0) return [];
  const pages = records.flatMap(({ url, entry }) => (entry ? new URL(url) : []));
  // Each page names only the first pattern that matches it, so the others are tried singly, on the matched pages.
  const byPattern = Map.groupBy(pages, exclusionFinder(request.exclude));
  byPattern.delete(undefined);
  const matched = [...byPattern.values()].flat();
  const isIdle = (pattern: string): boolean =>
    !byPattern.has(pattern) && !site?.exclude.includes(pattern) && !matched.some(exclusionFinder([pattern]));
  return request.exclude.values().filter(isIdle).take(MAX_PATTERNS).toArray();
}

export function takesPages({ task, exclude }: OwnerRequest): boolean {
  return task === "remove" || exclude.length > 0;
}

export function effectsOf(request: OwnerRequest, base: Registry): Effects {
  if (!takesPages(request)) return {};
  if (request.task !== "remove") {
    const site = siteOfRequest(request, base);
    const alsoLost = site && previewExclusion(site, request.exclude, base).documents;
    return { idlePatterns: idlePatterns(request, base), alsoLost };
  }
  const { isStored, matches, leadsTo, copies, documents } = previewRemoval(
    new URL(request.address),
    !request.isPage,
    base,
  );
  return { matchesNothing: isStored && !matches, leadsTo, alsoLost: [...copies, ...documents] };
}
