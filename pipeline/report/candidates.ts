/** Sites that listed sites link to, and that the operator might want to list. Nothing here is ever fetched. */
import { bareHost } from "../policy/address.ts";
import { isPlatform } from "../policy/platforms.ts";
import type { Registry } from "../registry/registry.ts";
import { activeSites, createRemovals } from "../registry/removals.ts";
import { rulesOf } from "../removal/rules.ts";
import { openStore } from "../store/store.ts";
import type { SiteRecord } from "../store/types.ts";

export type Candidate = {
  host: string;
  /** The ids of the listed sites that link to it. */
  linkedFrom: string[];
  /** Those among them that have the link on every page. Missing where there are none. */
  onEveryPageOf?: string[];
};

/** A link on this share of a site's pages belongs to its template. It takes a few pages to tell. */
const TEMPLATE = { share: 0.8, minPages: 2 };
/** What such a link counts. Most are a theme's credit, but some are a list of friends. */
const WORTH_OF_TEMPLATE_LINK = 0.05;

/** The hosts that these records link to, each with whether it is the site's template that does. */
function linkedHosts(records: SiteRecord[]): Map<string, boolean> {
  const isPage = ({ entry, nofollow }: SiteRecord): boolean => entry !== undefined && !entry.type && !nofollow;
  const counts = new Map<string, number>();
  for (const record of records) {
    for (const host of new Set(record.outbound?.map((key) => key.replace(/\/$/, "")))) {
      counts.set(host, (counts.get(host) ?? 0) + Number(isPage(record)));
    }
  }
  const threshold = Math.max(TEMPLATE.minPages, TEMPLATE.share * records.filter(isPage).length);
  return new Map([...counts].map(([host, count]) => [host, count >= threshold]));
}

function worthOf({ linkedFrom, onEveryPageOf = [] }: Candidate): number {
  return linkedFrom.length - onEveryPageOf.length * (1 - WORTH_OF_TEMPLATE_LINK);
}

export function findCandidates(registry: Registry): Candidate[] {
  const { dataDir, config } = registry;
  const [store, rules] = [openStore(dataDir), rulesOf(registry, Date.now())];
  const links = activeSites(registry).flatMap((site) => {
    const { rule } = rules.of(site);
    const records = store.read(site.id).records.filter(({ url }) => rule(new URL(url)).allowed);
    return Array.from(linkedHosts(records), ([host, isInTemplate]) => ({ host, from: site.id, isInTemplate }));
  });
  const candidates = [...Map.groupBy(links, ({ host }) => host)].map(([host, own]): Candidate => {
    const onEveryPageOf = own.filter(({ isInTemplate }) => isInTemplate).map(({ from }) => from);
    return { host, linkedFrom: own.map(({ from }) => from), ...(onEveryPageOf.length > 0 && { onEveryPageOf }) };
  });
  const declined = createRemovals(config.declined.map((site) => ({ site })));
  const ownHost = bareHost(new URL(config.url));
  return candidates
    .filter(({ host }) => {
      const url = new URL(`http://${host}`);
      const isNamedHost = /^[^:[]+\.[a-z][\w-]+$/.test(url.host);
      const isDecided = rules.sites.siteOf(url) || rules.removals.covers(url) || declined.covers(url);
      return isNamedHost && host !== ownHost && !isPlatform(url.host) && !isDecided;
    })
    .sort((a, b) => worthOf(b) - worthOf(a) || (a.host < b.host ? -1 : 1));
}
