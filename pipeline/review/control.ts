/** Judges by the live sites whether the author controls what a request touches, and how suggested sites look. */
import type { CheckedPlace } from "../proofs/proof.ts";
import type { Site } from "../registry/registry.ts";
import { foldersAmong } from "./proof-folders.ts";
import type { SiteChecks } from "./site-checks.ts";
import { lineOfKey } from "./site-rules.ts";
import type { Demand, ProofSearch, Remark, Sides } from "./types.ts";

const MAX_PROVEN_SITES = 20;
/** In one review, beyond the likeliest folder of each address. */
const MAX_FURTHER_FOLDERS = 20;
const MAX_VISITED_SUGGESTIONS = 20;

function placeName({ method, location }: CheckedPlace): string {
  return { dns: `the TXT record ${location}`, meta: `the head of ${location}`, file: location }[method];
}

function describePlace(place: CheckedPlace): string {
  const { obstacle, others = [] } = place;
  return `${placeName(place)}: ${obstacle ?? (others.length > 0 ? `only ${others.join(", ")}` : "no proof")}`;
}

/** Gives a function that tries the folders in turn, and stops at the first that shows the proof. */
function proofSearcher({ proofAt }: SiteChecks): (url: string, folders: string[]) => Promise<ProofSearch> {
  const asked = new Set<string>();
  let furtherFolders = 0;
  return async (url, folders) => {
    const search: ProofSearch = { url, wanted: "", places: [] };
    for (const [index, folder] of folders.entries()) {
      if (index > 0 && !asked.has(folder) && ++furtherFolders > MAX_FURTHER_FOLDERS) {
        const obstacle = "not looked at; split the request";
        search.places.push({ method: "file", location: folder, state: "absent", obstacle });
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

export async function checkDemands(demands: Demand[], { base, head }: Sides, checks: SiteChecks): Promise<Remark[]> {
  const listedUrls = new Set(base.sites.map(({ url }) => url));
  const foldersOf = foldersAmong(base.sites, new Set(head.sites.map(({ url }) => url)).difference(listedUrls));
  const needed = new Set(demands.flatMap(({ url }) => foldersOf(url).map(([first]) => first))).size;
  if (needed > MAX_PROVEN_SITES) {
    const message = `The request needs proofs for ${needed} sites, and the limit is ${MAX_PROVEN_SITES}. Split it.`;
    return [{ file: head.dataDir, kind: "refused", message }];
  }
  const search = proofSearcher(checks);

  async function check({ what, url, movedTo, heir, isClaim, ...place }: Demand): Promise<Remark[]> {
    const searches = await Promise.all(foldersOf(url).map((folders) => search(url, folders)));
    const proof = searches.find(({ at }) => !at) ?? (searches.at(-1) as ProofSearch);
    if (proof.at) {
      const message = `${what} is allowed: found your proof for ${url} in ${proof.places.map(placeName)}.`;
      const remarks: Remark[] = [{ ...place, kind: "accepted", message, proof }];
      if (isClaim && proof.at !== url) {
        const message = `A crawl looks for the proof on the site itself. Publish it at ${url} too, to get the privileges.`;
        remarks.push({ ...place, kind: "note", message });
      }
      return remarks;
    }

    const details = new Set(proof.places.map(describePlace));
    const target = movedTo ?? heir;
    if (target) {
      const fault = await checks.redirectFault(url, target);
      if (!fault) {
        const moved: Remark = { ...place, kind: "accepted", message: `${url} redirects permanently to ${target}.` };
        // Only the redirect shows that this is a move, so nothing else has asked for the new site's proof.
        return heir ? [moved, ...(await check({ ...place, what: "Moving the site", url: heir }))] : [moved];
      }
      details.add(`a permanent redirect from ${url} to ${target}, which would do as well: ${fault}`);
    }
    if (proof.places.some(({ state }) => state === "unknown")) {
      details.add("Not every place could be read. If the proof is there, run the review again later.");
    }
    const message = `${what} needs your proof for ${url}. Looked for ${proof.wanted} in:`;
    return [{ ...place, kind: "refused", message, details: [...details], proof }];
  }

  return (await Promise.all(demands.map(check))).flat();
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
