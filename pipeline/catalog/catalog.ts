/** Registry and store to what may be shown. The index and the pages both read this, and nothing else. */
import { domainToUnicode } from "node:url";
import { bareHost, pageKey, siteKey } from "../policy/address.ts";
import { DAY } from "../policy/limits.ts";
import { isOptOut } from "../policy/reasons.ts";
import { privilegesOf } from "../registry/privileges.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { type Rules, restrictSite, rulesOf } from "../store/erase.ts";
import { summarise } from "../store/format.ts";
import { openStore } from "../store/store.ts";
import type { StoredSite, Visit } from "../store/types.ts";
import { siteImagePath } from "./media-paths.ts";
import type { PublishedPage, PublishedSite } from "./types.ts";

function nameOf(site: Site): string {
  const url = new URL(site.url);
  return site.name ?? domainToUnicode(bareHost(url)) + url.pathname.replace(/\/$/, "");
}

/** The page that a visitor of the site's address ends up on. */
function startPageOf(site: Site, visits: Visit[]): Visit | undefined {
  const key = pageKey(new URL(site.url));
  const start = visits.find(({ url, listing }) => !listing && pageKey(new URL(url)) === key);
  return start?.twinOf ? visits.find(({ url }) => url === start.twinOf) : start;
}

/** A date in the future would lead "Newest first" until it comes. The day allows for time zones. */
function credibleDate({ entry, checked }: Visit): string | undefined {
  return entry?.date && Date.parse(entry.date) <= Date.parse(checked) + DAY ? entry.date : undefined;
}

function publish(site: Site, stored: StoredSite, rules: Rules): PublishedSite | undefined {
  const { state, visits } = restrictSite(site, stored, rules);
  const start = startPageOf(site, visits);
  const pages = visits.flatMap((visit): PublishedPage[] => {
    if (!visit.entry) return [];
    const { title, excerpt, summary, language, type, words } = visit.entry;
    const machineWritten = summary !== undefined;
    return [
      {
        url: visit.url,
        title,
        excerpt: summary ?? excerpt,
        machineWritten,
        language,
        date: credibleDate(visit),
        type,
        words,
        isStartPage: visit === start,
      },
    ];
  });

  const startRuling = rules.scope.of(site).rule(new URL(site.url));
  const startSkipped = startRuling.allowed ? (start?.skipped ?? state.startSkipped) : startRuling.reason;
  if (pages.length === 0 && [startSkipped, state.startSkipped].some(isOptOut)) return undefined;
  // The links of a start page that needs JavaScript are missing too, whatever a sitemap has brought in.
  const startStopsSite = pages.length === 0 || startSkipped === "needs-javascript";

  const { claimed } = privilegesOf(site, rules.config, state.verification, rules.now);
  const outbound = new Set(visits.flatMap((visit) => visit.outbound ?? []));
  outbound.delete(siteKey(new URL(site.url)));
  const linksTo = new Set([...outbound].flatMap((key) => rules.scope.siteOf(new URL(`http://${key}`))?.id ?? []));
  linksTo.delete(site.id);
  return {
    id: site.id,
    url: site.url,
    name: nameOf(site),
    description: site.description,
    tags: site.tags,
    claimed,
    logo: claimed && site.logo ? siteImagePath(site.id, "logo") : undefined,
    header: claimed && site.header ? siteImagePath(site.id, "header") : undefined,
    lastRead: state.lastRead,
    trouble: state.trouble ?? (startStopsSite ? startSkipped : undefined),
    skipped: summarise({ state, visits }).skipped,
    history: state.history ?? {},
    linksTo: [...linksTo].sort(),
    pages,
  };
}

/** One site at a time, so that memory does not grow with the list. */
export async function* publishedSites(registry: Registry, now: number = Date.now()): AsyncIterable<PublishedSite> {
  const store = openStore(registry.dataDir);
  const rules = rulesOf(registry, now);
  for (const site of registry.sites) {
    if (rules.scope.isRemovedSite(new URL(site.url))) continue;
    const published = publish(site, store.read(site.id), rules);
    if (published) yield published;
  }
}
