/** Which accepted requests wait for the operator. It goes by the files that changed, not by what the request says. */
import { bareHost, isWithin, siteKey } from "../policy/address.ts";
import { type Claimant, claimantOf } from "../policy/proof-text.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import type { Site } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import type { FileChange } from "../review/changes.ts";
import { changedKeys } from "../review/site-rules.ts";
import type { ProofSearch, Review, Sides } from "../review/types.ts";

/** A key under "waitsBecause" in answers.json. */
export type WaitReason =
  "newSite" | "newUrl" | "wording" | "images" | "lifting" | "endsClaim" | "nested" | "noProof" | "off";

function reasonsOfEdit(before: Site, after: Site): WaitReason[] {
  return changedKeys(before, after).flatMap((key): WaitReason | WaitReason[] => {
    switch (key) {
      case "start":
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

function reasonsOfRemoval(removed: URL, sites: Site[], author: Claimant): WaitReason[] {
  const { coversSite } = createRemovals([{ site: removed.href }]);
  const covered = sites.filter(({ url }) => coversSite(new URL(url)));
  const reasons: WaitReason[] = [];
  if (covered.some(({ owner }) => owner && claimantOf(owner) !== author)) reasons.push("endsClaim");
  if (covered.some(({ url }) => siteKey(new URL(url)) !== siteKey(removed))) reasons.push("nested");
  return reasons;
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

export function reasonsToWait(
  { base, head }: Sides,
  changes: FileChange[],
  review: Review,
  author: Claimant,
): WaitReason[] {
  const listed = new Map(base.sites.map((site) => [site.id, site]));
  const standing = new Set(base.removals.map(({ id }) => id));
  const proofs = review.remarks.flatMap(({ proof }) => (proof?.at ? proof : []));
  const reasons = new Set<WaitReason>([
    ...head.sites.flatMap((site): WaitReason[] => {
      const before = listed.get(site.id);
      return before ? reasonsOfEdit(before, site) : ["newSite"];
    }),
    ...head.removals.flatMap(({ id, site }) =>
      site && !standing.has(id) ? reasonsOfRemoval(new URL(site), base.sites, author) : [],
    ),
  ]);
  if (changes.some(({ path }) => path.startsWith("media/"))) reasons.add("images");
  if (changes.some(({ path, kind }) => path.startsWith("removals/") && kind !== "added")) reasons.add("lifting");
  if (proofs.some((proof) => reachesDown(proof, base.sites))) reasons.add("nested");
  if (reasons.size === 0 && proofs.length === 0) reasons.add("noProof");
  if (reasons.size === 0 && !base.config.autoMerge) reasons.add("off");
  return [...reasons];
}
