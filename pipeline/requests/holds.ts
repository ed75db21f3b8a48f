/** Which accepted requests wait for the operator. It goes by the files that changed, not by what the request says. */
import { bareHost, isWithin, siteKey } from "../policy/address.ts";
import { type Claimant, claimantOf } from "../policy/proof-text.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import type { Site } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import type { FileChange } from "../review/changes.ts";
import { changedKeys } from "../review/site-rules.ts";
import type { ProofSearch, Review, Sides } from "../review/types.ts";

/** A reason to wait. */
export type Hold = "newSite" | "newUrl" | "wording" | "images" | "lifting" | "endsClaim" | "nested" | "noProof" | "off";

function holdsOfEdit(before: Site, after: Site): Hold[] {
  return changedKeys(before, after).flatMap((key): Hold | Hold[] => {
    switch (key) {
      case "excerptLength":
      case "aiSummaries":
        return [];
      case "owner":
        return before.owner && claimantOf(before.owner) !== claimantOf(after.owner) ? "endsClaim" : [];
      case "exclude":
        // The operator may have written the pattern.
        return new Set(before.exclude).isSubsetOf(new Set(after.exclude)) ? [] : "lifting";
      case "url":
        return "newUrl";
      case "logo":
      case "header":
        return "images";
      default:
        return "wording";
    }
  });
}

function holdsOfRemoval(removed: URL, sites: Site[], author: Claimant): Hold[] {
  const { coversSite } = createRemovals([{ site: removed.href }]);
  const covered = sites.filter(({ url }) => coversSite(new URL(url)));
  const holds: Hold[] = [];
  if (covered.some(({ owner }) => owner && claimantOf(owner) !== author)) holds.push("endsClaim");
  if (covered.some(({ url }) => siteKey(new URL(url)) !== siteKey(removed))) holds.push("nested");
  return holds;
}

/** The proof is that of something larger than the site concerned: a folder above it, or a host that it shares. */
function reachesDown({ url, at = url, places }: ProofSearch, sites: Site[]): boolean {
  const site = createSiteLookup(sites).siteOf(new URL(url));
  if (!site) return false;
  const root = new URL(site.url);
  const isShared = sites.some((other) => other !== site && bareHost(new URL(other.url)) === bareHost(root));
  const isByHost = places[0]?.method === "dns" && root.pathname !== "/" && isShared;
  return isByHost || !isWithin(new URL(at), root);
}

export function holdsOf({ base, head }: Sides, changes: FileChange[], review: Review, author: Claimant): Hold[] {
  const listed = new Map(base.sites.map((site) => [site.id, site]));
  const standing = new Set(base.removals.map(({ id }) => id));
  const proofs = review.remarks.flatMap(({ proof }) => (proof?.at ? proof : []));
  const holds = new Set<Hold>([
    ...head.sites.flatMap((site): Hold[] => {
      const before = listed.get(site.id);
      return before ? holdsOfEdit(before, site) : ["newSite"];
    }),
    ...head.removals.flatMap(({ id, site }) =>
      site && !standing.has(id) ? holdsOfRemoval(new URL(site), base.sites, author) : [],
    ),
  ]);
  if (changes.some(({ path }) => path.startsWith("media/"))) holds.add("images");
  if (changes.some(({ path, kind }) => path.startsWith("removals/") && kind !== "added")) holds.add("lifting");
  if (proofs.some((proof) => reachesDown(proof, base.sites))) holds.add("nested");
  if (holds.size === 0 && proofs.length === 0) holds.add("noProof");
  if (holds.size === 0 && !base.config.autoMerge) holds.add("off");
  return [...holds];
}
