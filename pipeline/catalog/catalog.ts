/** Registry and store to what may be shown. The index and the pages both read this, and nothing else. */
import { domainToUnicode } from "node:url";
import { bareHost, siteKey } from "../policy/address.ts";
import { DAY } from "../policy/limits.ts";
import { isOptOut } from "../policy/reasons.ts";
import { privilegesOf } from "../registry/privileges.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { activeSites } from "../registry/removals.ts";
import { pagesKeepingDocuments } from "../removal/leftovers.ts";
import { holdsRemovedName, withoutRemovedNames } from "../removal/names.ts";
import { restrictSite, startPagesOf } from "../removal/restrict.ts";
import { type Rules, rulesOf } from "../removal/rules.ts";
import { summarise } from "../store/format.ts";
import { openStore } from "../store/store.ts";
import type { SiteRecord, StoredSite } from "../store/types.ts";
import { withWhatLinksSay } from "./links.ts";
import { mainPagesOf } from "./main-pages.ts";
import { siteImagePath } from "./media-paths.ts";
import { postsAmong } from "./posts.ts";
import { siteExtras } from "./site-extras.ts";
import type { PublishedPage, PublishedSite } from "./types.ts";

function nameOf(site: Site, start: SiteRecord | undefined): string {
  const url = new URL(site.url);
  return site.name ?? start?.entry?.siteName ?? domainToUnicode(bareHost(url)) + url.pathname.replace(/\/$/, "");
}

/** A date in the future would lead "Newest first" until it comes. The day allows for time zones. */
function credibleDate({ entry, checked }: SiteRecord): string | undefined {
  return entry?.date && Date.parse(entry.date) <= Date.parse(checked) + DAY ? entry.date : undefined;
}

function publish(site: Site, stored: StoredSite, rules: Rules): PublishedSite | undefined {
  if (stored.state.damaged) return undefined;
  const { state, records: kept } = restrictSite(site, stored, rules);
  // A label, such as that of an author's list page, may bring a removed name back.
  const records = withWhatLinksSay(kept, startPagesOf(site.url, kept).at(-1)).map((record, index) =>
    record === kept[index] ? record : withoutRemovedNames(record, rules.removals),
  );
  const start = startPagesOf(site.url, records).at(-1);
  const posts = postsAmong(records);
  const keepers = pagesKeepingDocuments(records, startPagesOf(site.url, records));
  const pages = records.flatMap((record): PublishedPage[] => {
    if (!record.entry) return [];
    const { title, untitled, excerpt, summary, language, type, words } = record.entry;
    const machineWritten = summary !== undefined;
    return [
      {
        url: record.url,
        title,
        untitled,
        excerpt: summary ?? excerpt,
        machineWritten,
        language: /^[a-z]{2,3}$/.test(language) ? language : "und",
        date: credibleDate(record),
        type,
        words,
        isStartPage: record === start,
        isPost: posts.has(record) || undefined,
        unlinked: record.unlinked,
        keptBy: keepers.get(record.url),
        addressWithheld: holdsRemovedName(record.url, rules.removals) || undefined,
      },
    ];
  });

  const startRuling = rules.of(site).rule(new URL(site.url));
  const startSkipped = startRuling.allowed ? (start?.skipped ?? state.startSkipped) : startRuling.reason;
  if (pages.length === 0 && [startSkipped, state.startSkipped].some(isOptOut)) return undefined;
  // The links of a start page that needs JavaScript are missing too, whatever a sitemap has brought in.
  const startStopsSite = pages.length === 0 || startSkipped === "needs-javascript";

  const { claimed } = privilegesOf(site, rules.config, state.verification, rules.now);
  const outbound = new Set(records.flatMap((record) => record.outbound ?? []));
  outbound.delete(siteKey(new URL(site.url)));
  const linksTo = new Set([...outbound].flatMap((key) => rules.sites.siteOf(new URL(`http://${key}`))?.id ?? []));
  linksTo.delete(site.id);
  return {
    id: site.id,
    url: site.url,
    name: nameOf(site, start),
    ...siteExtras(site, { state, records }, start, claimed),
    tags: site.tags,
    claimed,
    logo: claimed && site.logo ? siteImagePath(site.id, "logo") : undefined,
    header: claimed && site.header ? siteImagePath(site.id, "header") : undefined,
    lastRead: state.lastRead,
    trouble: state.trouble ?? (startStopsSite ? startSkipped : undefined),
    skipped: summarise({ state, records }).skipped,
    linksTo: [...linksTo].sort(),
    mainPages: mainPagesOf(records, start),
    pages,
  };
}

export type OpenCatalog = {
  /** The sites that no removal covers. */
  sites: Site[];
  /** Reads the site's stored data. Undefined for a site that has opted out, or whose data is damaged. */
  publish: (site: Site) => PublishedSite | undefined;
};

export function openCatalog(registry: Registry, now: number = Date.now()): OpenCatalog {
  const store = openStore(registry.dataDir);
  const rules = rulesOf(registry, now);
  return { sites: activeSites(registry), publish: (site) => publish(site, store.read(site.id), rules) };
}

/** One site at a time, so that memory does not grow with the list. */
export async function* publishedSites(registry: Registry, now?: number): AsyncIterable<PublishedSite> {
  const catalog = openCatalog(registry, now);
  for (const site of catalog.sites) {
    const published = catalog.publish(site);
    if (published) yield published;
  }
}
