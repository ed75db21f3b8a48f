/** Finds out on the live sites whether the author controls what a request touches. */
import { bareHost, enclosingSiteKeys, isWithin, siteKey } from "../policy/address.ts";
import { proofText } from "../policy/proof-text.ts";
import { ALLOWED, explain, refuse } from "../policy/reasons.ts";
import { checkProof, type Finding, type ProofResult, type ProofTools } from "../proofs/proof.ts";
import type { Site } from "../registry/registry.ts";
import { createScope } from "../registry/scope.ts";
import type { Demand, Remark } from "./types.ts";

export const MAX_PROVEN_SITES = 20;
/** Folders that are no listed site are tried too, but a request with many long addresses must not become a crawl. */
const MAX_FOLDERS_PER_ADDRESS = 4;
const MAX_FOLDERS = 20;

const PERMANENT = [301, 308];

/** `at` is the folder whose proof counted. */
type Search = { at?: string; findings: Finding[] };

/** Where a proof for an address may stand. The first place is the likeliest, and is always tried. */
export type Places = (address: string) => string[][];

/**
 * Gives one list of places, of which any one will do, or two where a new address spells a listed host differently:
 * whoever holds only its `www.` name or its plain http port does not thereby control what is listed.
 */
export function placesAmong(sites: Site[], newUrls: Set<string>): Places {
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

/** What is wrong with the redirect, or undefined where it leads permanently from the old site to the new one. */
async function redirectFault(old: URL, target: URL, { client }: ProofTools): Promise<string | undefined> {
  let arrived = false;
  const { outcome, hops } = await client.follow(old, {
    kind: "page",
    admit(next) {
      arrived = isWithin(next, old) ? next.href.startsWith(target.href) : isWithin(next, target);
      return !arrived && isWithin(next, old) ? ALLOWED : refuse("off-site", `it redirects to ${next.origin}`);
    },
  });
  const temporary = hops.find(({ status }) => !PERMANENT.includes(status));
  if (temporary) return `a redirect with status ${temporary.status}, which is not permanent`;
  if (arrived) return undefined;
  return outcome.allowed ? `status ${outcome.status}` : explain(outcome);
}

function remembering<T>(work: (key: string) => T): ((key: string) => T) & { has: (key: string) => boolean } {
  const known = new Map<string, T>();
  const recall = (key: string): T => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as T;
  };
  return Object.assign(recall, { has: (key: string) => known.has(key) });
}

export function createJudge(
  sites: Site[],
  placesOf: Places,
  authorId: number,
  tools: ProofTools,
): (demand: Demand) => Promise<Remark[]> {
  const wanted = proofText(authorId, tools.config.url);
  const { siteOf } = createScope(sites, []);
  const proofAt = remembering<Promise<ProofResult>>((siteUrl) =>
    checkProof({ siteUrl, githubId: authorId }, { ...tools, siteOf }),
  );
  const faultOf = remembering((move) => {
    const [old = "", target = ""] = move.split(" ");
    return redirectFault(new URL(old), new URL(target), tools);
  });
  let foldersLeft = MAX_FOLDERS;

  async function search(places: string[]): Promise<Search> {
    const findings: Finding[] = [];
    for (const [index, place] of places.entries()) {
      if (index > 0 && !proofAt.has(place) && foldersLeft-- <= 0) {
        findings.push({ method: "file", place, state: "absent", found: "not looked at; split the request" });
        continue;
      }
      const result = await proofAt(place);
      if (result.state === "live") return { at: place, findings: result.findings.slice(-1) };
      findings.push(...result.findings);
    }
    return { findings };
  }

  return async function judge({ what, url, movedTo, heir, isClaim, ...place }): Promise<Remark[]> {
    const searches = await Promise.all(placesOf(url).map(search));
    const failed = searches.find(({ at }) => !at);
    if (!failed) {
      const { at, findings: [finding] = [] } = searches.at(-1) ?? {};
      const message = `${what} is allowed: found your proof for ${url} in ${finding?.place}.`;
      const remarks: Remark[] = [{ ...place, kind: "accepted", message }];
      if (isClaim && at !== url) {
        const message = `A crawl looks for the proof on the site itself. Publish it at ${url} too, to get the privileges.`;
        remarks.push({ ...place, kind: "note", message });
      }
      return remarks;
    }

    const details = new Set(failed.findings.map(({ place, found }) => `${place}: ${found}`));
    const target = movedTo ?? heir;
    if (target) {
      const fault = await faultOf(`${url} ${target}`);
      if (!fault) {
        const moved: Remark = { ...place, kind: "accepted", message: `${url} redirects permanently to ${target}.` };
        // Only the redirect shows that this is a move, so nothing else has asked for the new site's proof.
        return heir ? [moved, ...(await judge({ ...place, what: "Moving the site", url: heir }))] : [moved];
      }
      details.add(`a permanent redirect from ${url} to ${target}, which would do as well: ${fault}`);
    }
    if (failed.findings.some(({ state }) => state === "unknown")) {
      details.add("Not every place could be read. If the proof is there, run the review again later.");
    }
    const message = `${what} needs your proof for ${url}. Looked for ${wanted} in:`;
    return [{ ...place, kind: "refused", message, details: [...details] }];
  };
}
