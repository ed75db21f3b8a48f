/** One address, in four steps: fetch, observe, decide, apply. Only `apply` changes what is known of the site. */

import type { Validators } from "../net/exchange.ts";
import { bareHost, isWithin } from "../policy/address.ts";
import { type DocumentType, documentTypeOf, judgeEnding } from "../policy/documents.ts";
import { REQUEST } from "../policy/limits.ts";
import { ALLOWED, isTemporary, refuse, type SkipReason } from "../policy/reasons.ts";
import type { Entry, PageRecord } from "../store/types.ts";
import { type Decision, decide } from "./decide.ts";
import { mayBeOutage } from "./doubt.ts";
import { type Fetched, fetchPage, judgePage } from "./fetch-page.ts";
import { type Arrival, followToPage, type Route, type Trail } from "./follow.ts";
import { permittedLinks } from "./links.ts";
import type { Observation } from "./page-record.ts";
import type { SiteCrawl } from "./site-crawl.ts";
import { notePage } from "./template.ts";

const LACKS_SLASH = /\/[^/.?]+$/;
/** After so many redirects that only add a slash, and no page without one, the next is taken for granted. */
const SLASH_REDIRECTS = 3;

function routeOf(crawl: SiteCrawl, withoutSlash?: URL): Route {
  const { run, meter, privileges, gate, records, schedule, frontier, notes } = crawl;
  const { client, reader, config } = run;
  const withText = run.withText || crawl.summaries !== undefined;
  const task = { bot: config.bot, excerptLength: privileges.excerptLength, withText };

  function documentTypeAt(url: URL): DocumentType | undefined {
    const stored = records.storedAt(url.href);
    if (stored?.entry) return stored.entry.type;
    return notes.documents.get(records.keyOf(url.href)) ?? documentTypeOf(url);
  }

  async function fetch(url: URL, from: URL, given?: Validators): Promise<Fetched> {
    if (url === withoutSlash) return { kind: "redirect", target: new URL(`${url.href}/`) };
    const stored = records.at(url.href);
    const isStart = frontier.isStartPage(from.href) || frontier.isStartPage(url.href);
    const validators = given ?? (stored && schedule.validatorsFor(stored, isStart));
    const documentType = documentTypeAt(url) ?? documentTypeAt(from);
    return fetchPage(url, { client, reader, meter, validators, documentType, task });
  }

  return {
    fetch,
    maxRedirects: REQUEST.redirects,
    admit: gate.admit,
    isKnown: (url) => !frontier.wants(url.href),
    canonicalOf(arrival) {
      if ((arrival.kind !== "content" && arrival.kind !== "document") || !arrival.canonical) return undefined;
      const { canonical, from } = arrival;
      const namesPage = judgeEnding(canonical).allowed && !documentTypeOf(canonical);
      return namesPage && judgePage(arrival, client.clock.now(), frontier.isStartPage(from.href)).allowed
        ? canonical
        : undefined;
    },
  };
}

/** The spelling that is asked for first may be dead while the one that links use lives on, so both are tried. */
async function fetchTrail(address: string, crawl: SiteCrawl): Promise<Trail> {
  const { slashes, records, frontier } = crawl;
  const url = new URL(address);
  const lacksSlash = !url.search && LACKS_SLASH.test(address);
  const addsSlash =
    lacksSlash && slashes.added >= SLASH_REDIRECTS && !slashes.isOptional && !records.at(address)?.extractor;
  let trail = await followToPage(url, routeOf(crawl, addsSlash ? url : undefined));
  const [first] = trail;
  const linked = frontier.nodeOf(address).url;
  const isDead = first.kind === "refused" && !isTemporary(first.refusal.reason);
  if (addsSlash ? first.kind === "refused" || first.kind === "barred" : isDead && linked !== address)
    trail = await followToPage(new URL(linked), routeOf(crawl));
  if (lacksSlash && trail[0].url.href === `${address}/`) slashes.added++;
  else if (lacksSlash && "validators" in trail[0]) slashes.isOptional = true;
  return trail;
}

/** The only request to a host that is not listed. Its answer is not read. */
async function leadsBack(canonical: URL, { run, site, meter }: SiteCrawl): Promise<boolean> {
  const [root, { removals }] = [new URL(site.url), run.current().rules];
  if (bareHost(canonical) === bareHost(root) || removals.covers(canonical)) return false;
  let isBack = false;
  await run.client.follow(canonical, {
    kind: "document",
    meter,
    admit(target) {
      isBack = isWithin(target, root);
      return bareHost(target) === bareHost(canonical) && !removals.covers(target) ? ALLOWED : refuse("off-site");
    },
  });
  return isBack;
}

async function observe(trail: Trail, arrival: Arrival, crawl: SiteCrawl): Promise<Observation> {
  const { run, site, gate, records, frontier } = crawl;
  const position = trail.indexOf(arrival);
  const canonicalTarget = trail[position + 1];
  const depth = Math.min(...[arrival.from, arrival.url].map(({ href }) => frontier.nodeOf(href).depth));
  const namesOtherSite =
    canonicalTarget?.kind === "barred" &&
    canonicalTarget.hops.length === 0 &&
    canonicalTarget.refusal.reason === "off-site";
  const isForbidden = depth === 0 && arrival.kind === "refused" && arrival.status === 403;
  const robotsFiles = isForbidden ? await Promise.all([arrival.url, new URL(site.url)].map(gate.robots)) : [];
  return {
    arrival,
    canonicalTarget,
    waiting: trail.slice(0, position).map(({ url }) => records.keyOf(url.href)),
    links: arrival.kind === "content" ? await permittedLinks(arrival.page, depth, crawl) : undefined,
    canonicalLeadsBack: depth === 0 && namesOtherSite && (await leadsBack(canonicalTarget.url, crawl)),
    robotsForbidden: robotsFiles.some(({ status }) => status === 403),
    now: run.client.clock.now(),
  };
}

/** `record` is that of the page at which the address's redirects ended, as it was stored. */
export type Visited = { trail: Trail; record?: PageRecord };

const WORTH_A_RETRY: SkipReason[] = ["rate-limited", "unreachable"];

/** The old summary stays while the page does not change. */
async function withSummary(decision: Decision, arrival: Arrival, crawl: SiteCrawl): Promise<Decision> {
  const { records, rules, summaries } = crawl;
  const { record } = decision;
  if (arrival.kind !== "content" || !record?.entry || !summaries?.permits(record.url, record.entry)) return decision;
  // An excluded start page and the copy of a removed page are read too, and no model may see them.
  if (!rules.filter(record)?.entry) return decision;
  const old = records.storedAt(record.url);
  const isUnchanged = old?.fingerprint === record.fingerprint && old?.entry?.excerptLimit === record.entry.excerptLimit;
  const summary = (isUnchanged ? old?.entry?.summary : undefined) ?? (await summaries.write(record.url, arrival.page));
  return { ...decision, record: { ...record, entry: { ...record.entry, summary } } };
}

function apply(decision: Decision, arrival: Arrival, crawl: SiteCrawl): PageRecord | undefined {
  const { gate, records, rules, frontier, health, notes } = crawl;
  const { failure, redirect, record, content, isOwnersWord, state = {} } = decision;
  if (failure) {
    health.fail(failure);
    if (WORTH_A_RETRY.includes(failure.refusal.reason)) frontier.retry(failure.url);
    return undefined;
  }

  function store(record: PageRecord, isProvisional: boolean, read?: Entry): PageRecord | undefined {
    health.succeed(records.keyOf(record.url));
    const kept = rules.filter(record, read);
    // What the rules take out is removed or excluded, and no outage.
    if (kept) frontier.store(kept, isProvisional && kept.skipped === record.skipped);
    return kept?.kind === "listing" ? undefined : kept;
  }

  if (Object.keys(state).length > 0) records.update(state);
  const isDiverted = redirect !== undefined && mayBeOutage(records.storedAt(redirect.url), redirect);
  if (redirect) store(redirect, isDiverted);
  if (!record) return undefined;

  if (redirect) frontier.begin(record.url);
  if (arrival.kind !== "refused" && frontier.isStartPage(record.url)) gate.setHome(arrival.url);
  const before = records.storedAt(record.url);
  // A new page that an old one suddenly redirects to may be the maintenance notice.
  const stored = store(record, before ? !isOwnersWord && mayBeOutage(before, record) : isDiverted, content);
  if (arrival.kind === "content") {
    if (stored) notePage(stored, arrival.page, notes, records);
    frontier.noteLanguages(arrival.page.translations);
  }
  return stored;
}

export async function visitPage(address: string, crawl: SiteCrawl): Promise<Visited> {
  const { records, privileges, frontier } = crawl;
  frontier.begin(address);
  const trail = await fetchTrail(address, crawl);
  let record: PageRecord | undefined;
  // What becomes of a page depends on its canonical, so the end of the trail is decided first.
  for (const arrival of trail.toReversed()) {
    const wasAsked = arrival.hops.length > 0 || (arrival.kind !== "known" && arrival.kind !== "barred");
    if (arrival !== trail[0] && !wasAsked) continue;
    if (arrival !== trail[0]) frontier.begin(arrival.from.href);
    const observation = await observe(trail, arrival, crawl);
    const decision = decide(observation, { records, privileges, isStartPage: frontier.isStartPage });
    if (arrival.kind === "content") decision.record &&= frontier.putOff.unlessVariant(decision.record);
    record = apply(await withSummary(decision, arrival, crawl), arrival, crawl);
  }
  return { trail, record };
}
