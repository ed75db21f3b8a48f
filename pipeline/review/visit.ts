/** The part of a review that needs the network: proofs, and a look at each suggested site. */
import { inspectUrl } from "../crawl/inspect.ts";
import { createClient } from "../net/client.ts";
import type { Clock } from "../net/clock.ts";
import type { Network } from "../net/network.ts";
import { isTemporary } from "../policy/reasons.ts";
import type { ProofTools } from "../proofs/proof.ts";
import { createReader } from "../read/pool.ts";
import { quote } from "../registry/problems.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { createJudge, MAX_PROVEN_SITES, placesAmong } from "./control.ts";
import { lineOfKey } from "./site-rules.ts";
import type { Plan, Remark, Sides } from "./types.ts";

export type Access = {
  /** Asked only where something has to be fetched. */
  network: (base: Registry) => Network;
  clock?: Clock;
};

const MAX_VISITED_SUGGESTIONS = 20;

async function lookAt(site: Site, base: Registry, { client, reader }: ProofTools): Promise<string> {
  const registry = { ...base, sites: [site] };
  const { indexable, reason, why, title, url } = await inspectUrl(new URL(site.url), registry, client, reader);
  if (indexable) return `It can be reached and crawled; its start page has the title ${quote(title)}.`;
  if (reason && isTemporary(reason)) return `It cannot be reached at the moment: ${why}.`;
  if (reason === "off-site" && url !== site.url) return `It can be reached, but not crawled: it has moved to ${url}.`;
  return `It can be reached, but its start page cannot be crawled: ${why}.`;
}

export async function visitSites(
  plan: Plan,
  { base, head }: Sides,
  authorId: number,
  access: Access,
): Promise<Remark[]> {
  const { demands, suggestions } = plan;
  if (demands.length + suggestions.length === 0) return [];
  const listedUrls = new Set(base.sites.map(({ url }) => url));
  const placesOf = placesAmong(base.sites, new Set(head.sites.map(({ url }) => url)).difference(listedUrls));
  const needed = new Set(demands.flatMap(({ url }) => placesOf(url).map(([first]) => first))).size;
  if (needed > MAX_PROVEN_SITES) {
    const message = `The request needs proofs for ${needed} sites, and the limit is ${MAX_PROVEN_SITES}. Split it.`;
    return [{ file: head.dataDir, kind: "refused", message }];
  }

  const { config } = base;
  await using client = createClient({ identity: config, network: access.network(base), clock: access.clock });
  await using reader = createReader();
  const tools = { client, reader, config };
  const suggested = suggestions.map(async (site, index): Promise<Remark> => {
    const seen =
      index < MAX_VISITED_SUGGESTIONS
        ? await lookAt(site, base, tools)
        : `It was not visited, since a review visits only the first ${MAX_VISITED_SUGGESTIONS}.`;
    const message = `Suggests ${site.url}. ${seen} Admission is the operator's decision.`;
    return { ...lineOfKey(site, "url"), kind: "accepted", message };
  });
  const judged = demands.map(createJudge(base.sites, placesOf, authorId, tools));
  return (await Promise.all([...suggested, ...judged])).flat();
}
