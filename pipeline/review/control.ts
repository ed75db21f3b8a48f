/** Judges by the live sites whether the author controls what a request touches, and how suggested sites look. */

import { bareHost, enclosingSiteKeys, siteKey } from "../policy/address.ts";
import { describePlace, placeName } from "../proofs/proof.ts";
import type { Site } from "../registry/registry.ts";
import { english } from "../wording/messages.ts";
import type { SiteChecks } from "./site-checks.ts";
import { lineOfKey } from "./site-rules.ts";
import type { Assessment, NeededProof, ProofSearch, Remark } from "./types.ts";

const MAX_PROVEN_SITES = 20;
/** In one review, beyond the likeliest folder of each address. */
const MAX_FURTHER_FOLDERS = 20;
const MAX_VISITED_SUGGESTIONS = 20;
/** Folders that are no listed site are tried too, but a request with a long address must not become a crawl. */
const MAX_FOLDERS_PER_ADDRESS = 4;

/** The sites and folders whose proof covers an address. The first is the likeliest, and is always tried. */
type FoldersOf = (address: string) => string[][];

/**
 * Gives one list of folders, of which any one will do, or two where a new address spells a listed host differently:
 * whoever holds only its `www.` name or its plain http port does not thereby control what is listed.
 */
function foldersAmong(sites: Site[], newUrls: Set<string>): FoldersOf {
  const urlByKey = new Map(sites.map(({ url }) => [siteKey(new URL(url)), url]));
  const originByHost = new Map(sites.map(({ url }) => [bareHost(new URL(url)), new URL(url).origin]));
  return (address) => {
    const url = new URL(address);
    const host = bareHost(url);
    const keys = enclosingSiteKeys(new URL(".", url));
    const listed = enclosingSiteKeys(url).flatMap((key) => urlByKey.get(key) ?? []);
    const origin = listed[0] ? new URL(listed[0]).origin : (originByHost.get(host) ?? url.origin);
    const below = (root: string): string[] => {
      const folders = keys.filter((key) => !urlByKey.has(key)).map((key) => root + key.slice(host.length));
      return folders.reverse().slice(0, MAX_FOLDERS_PER_ADDRESS);
    };
    const own = url.pathname.endsWith("/") && !urlByKey.has(siteKey(url)) ? [origin + url.pathname] : [];
    const isNew = newUrls.has(address);
    const asListed = [...new Set([...(isNew ? own : []), ...listed, ...below(origin), ...own])];
    return isNew && origin !== url.origin ? [asListed, [...new Set([address, ...below(url.origin)])]] : [asListed];
  };
}

/** Gives a function that tries the folders in turn, and stops at the first that shows the proof. */
function proofSearcher({ proofAt }: SiteChecks): (url: string, folders: string[]) => Promise<ProofSearch> {
  const asked = new Set<string>();
  let furtherFolders = 0;
  return async (url, folders) => {
    const search: ProofSearch = { url, wanted: "", places: [] };
    for (const [index, folder] of folders.entries()) {
      if (index > 0 && !asked.has(folder) && ++furtherFolders > MAX_FURTHER_FOLDERS) {
        search.places.push({ method: "file", location: folder, state: "absent", obstacle: { code: "notLookedAt" } });
        continue;
      }
      asked.add(folder);
      const { state, wanted, places } = await proofAt(folder);
      if (state === "live") return { url, wanted, at: folder, places: places.slice(-1) };
      search.wanted = wanted;
      search.places.push(...places);
    }
    return search;
  };
}

export async function checkProofs({ base, head, needed }: Assessment, checks: SiteChecks): Promise<Remark[]> {
  const listedUrls = new Set(base.sites.map(({ url }) => url));
  const foldersOf = foldersAmong(base.sites, new Set(head.sites.map(({ url }) => url)).difference(listedUrls));
  const count = new Set(needed.flatMap(({ url }) => foldersOf(url).map(([first]) => first))).size;
  if (count > MAX_PROVEN_SITES) {
    const message = `The request needs proofs for ${count} sites, and the limit is ${MAX_PROVEN_SITES}. Split it.`;
    return [{ file: head.dataDir, kind: "refused", message }];
  }
  const search = proofSearcher(checks);

  async function check({ what, url, movedTo, maybeMovedTo, isClaim, ...place }: NeededProof): Promise<Remark[]> {
    const searches = await Promise.all(foldersOf(url).map((folders) => search(url, folders)));
    const proof = searches.find(({ at }) => !at) ?? (searches.at(-1) as ProofSearch);
    if (proof.at) {
      const message = `${what} is allowed: found your proof for ${url} in ${proof.places.map((place) => placeName(place, english))}.`;
      const remarks: Remark[] = [{ ...place, kind: "accepted", message, proof }];
      if (isClaim && proof.at !== url) {
        const message = `A crawl looks for the proof on the site itself. Publish it at ${url} too, to get the privileges.`;
        remarks.push({ ...place, kind: "note", message });
      }
      return remarks;
    }

    const details = new Set(proof.places.map((place) => describePlace(place, english)));
    const target = movedTo ?? maybeMovedTo;
    if (target) {
      const fault = await checks.redirectFault(url, target);
      if (!fault) {
        const moved: Remark = { ...place, kind: "accepted", message: `${url} redirects permanently to ${target}.` };
        if (!maybeMovedTo) return [moved];
        // Only the redirect shows that this is a move, so nothing else has asked for the new site's proof.
        return [moved, ...(await check({ ...place, what: "Moving the site", url: maybeMovedTo }))];
      }
      details.add(`a permanent redirect from ${url} to ${target}, which would do as well: ${fault}`);
    }
    if (proof.places.some(({ state }) => state === "unknown")) {
      details.add("Not every place could be read. If the proof is there, run the review again later.");
    }
    const message = `${what} needs your proof for ${url}. Looked for ${proof.wanted} in:`;
    return [{ ...place, kind: "refused", message, details: [...details], proof }];
  }

  return (await Promise.all(needed.map(check))).flat();
}

export function describeSuggestions(suggestions: Site[], checks: SiteChecks): Promise<Remark[]> {
  const described = suggestions.map(async (site, index): Promise<Remark> => {
    const seen =
      index < MAX_VISITED_SUGGESTIONS
        ? await checks.describe(site)
        : `It was not visited, since a review visits only the first ${MAX_VISITED_SUGGESTIONS}.`;
    const message = `Suggests ${site.url}. ${seen} Admission is the operator's decision.`;
    return { ...lineOfKey(site, "url"), kind: "accepted", message };
  });
  return Promise.all(described);
}
