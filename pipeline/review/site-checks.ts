/**
 * The questions that a review asks of live sites. The answers are kept as evidence, so that a job that must not
 * fetch anything can repeat the review.
 */
import { inspectUrl } from "../crawl/inspect.ts";
import { createClient } from "../net/client.ts";
import type { Clock } from "../net/clock.ts";
import type { Network } from "../net/network.ts";
import { isWithin } from "../policy/address.ts";
import { type Claimant, proofText } from "../policy/proof-text.ts";
import { ALLOWED, isTemporary, refuse } from "../policy/reasons.ts";
import { checkProof, type ProofResult, type ProofTools } from "../proofs/proof.ts";
import { createReader } from "../read/pool.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import { quote } from "../registry/problems.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { explain } from "../wording/messages.ts";

/** Each answer by its question, as JSON can hold it. */
export type SiteEvidence = Record<string, unknown>;

export type SiteAccess = {
  /** Called only where something has to be fetched. Without it, `evidence` is all that counts. */
  network?: (base: Registry) => Network;
  clock?: Clock;
  /** The answers that are known already. What is fetched is added to it. */
  evidence?: SiteEvidence;
};

export type SiteChecks = {
  proofAt: (folder: string) => Promise<ProofResult>;
  /** What is wrong with the redirect; empty where it leads permanently from the old site to the new one. */
  redirectFault: (old: string, target: string) => Promise<string>;
  /** A sentence on whether the site can be crawled. */
  describe: (site: Site) => Promise<string>;
  /** Any other question. `fallback` is the answer where there is neither evidence nor a network. */
  ask: <T>(question: string, fallback: T, fetch: (tools: ProofTools) => Promise<T>) => Promise<T>;
} & AsyncDisposable;

const PERMANENT = [301, 308];

async function redirectFault(old: URL, target: URL, { client }: ProofTools): Promise<string> {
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
  if (arrived) return "";
  return outcome.allowed ? `status ${outcome.status}` : explain(outcome);
}

async function describe(site: Site, base: Registry, { client, reader }: ProofTools): Promise<string> {
  const registry = { ...base, sites: [site] };
  const { indexable, reason, why, title, url } = await inspectUrl(new URL(site.url), registry, client, reader);
  if (indexable) return `It can be reached and crawled; its start page has the title ${quote(title)}.`;
  if (reason && isTemporary(reason)) return `It cannot be reached at the moment: ${why}.`;
  if (reason === "off-site" && url !== site.url) return `It can be reached, but not crawled: it has moved to ${url}.`;
  return `It can be reached, but its start page cannot be crawled: ${why}.`;
}

export function createSiteChecks(base: Registry, claimant: Claimant, access: SiteAccess): SiteChecks {
  const { network, clock, evidence = {} } = access;
  const { config } = base;
  const pending = new Map<string, Promise<unknown>>();
  let tools: ProofTools | undefined;

  const ask: SiteChecks["ask"] = async (question, fallback, fetch) => {
    if (!(question in evidence) && network) {
      tools ??= {
        client: createClient({ identity: config, network: network(base), clock }),
        reader: createReader(),
        config,
        siteOf: createSiteLookup(base.sites).siteOf,
      };
      if (!pending.has(question)) pending.set(question, fetch(tools));
      evidence[question] = await pending.get(question);
    }
    return (evidence[question] ?? fallback) as typeof fallback;
  };

  const wanted = proofText(claimant, config.url);
  return {
    ask,
    proofAt: (siteUrl) =>
      ask<ProofResult>(`proof ${wanted} ${siteUrl}`, { state: "unknown", wanted, places: [] }, (tools) =>
        checkProof({ siteUrl, claimant }, tools),
      ),
    redirectFault: (old, target) =>
      ask(`redirect ${old} ${target}`, "not looked at", (tools) => redirectFault(new URL(old), new URL(target), tools)),
    describe: (site) => ask(`suggestion ${site.url}`, "It was not visited.", (tools) => describe(site, base, tools)),
    async [Symbol.asyncDispose]() {
      await tools?.reader[Symbol.asyncDispose]();
      await tools?.client[Symbol.asyncDispose]();
    },
  };
}
