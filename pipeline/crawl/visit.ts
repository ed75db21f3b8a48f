/** One address, in four steps: fetch, observe, decide, apply. Only `apply` changes what is known of the site. */

import type { SkipReason } from "../policy/reasons.ts";
import type { Entry, PageRecord } from "../store/types.ts";
import { decide } from "./decide.ts";
import type { Decision, Knowledge } from "./decision.ts";
import { mayBeOutage } from "./doubt.ts";
import type { Arrival, Trail } from "./follow.ts";
import { fetchTrail, observe } from "./observe.ts";
import type { SiteCrawl } from "./site-crawl.ts";
import { notePage } from "./template.ts";

/** `record` is that of the page at which the address's redirects ended, as it was stored. */
export type Visited = { trail: Trail; record?: PageRecord };

const WORTH_A_RETRY: SkipReason[] = ["rate-limited", "unreachable"];

function knowledgeOf({ records, privileges, frontier: { nodeOf } }: SiteCrawl): Knowledge {
  return { records, privileges, nodeOf, isStartPage: (address) => nodeOf(address).depth === 0 };
}

/** The old summary stays while the page does not change. */
async function withSummary(decision: Decision, arrival: Arrival, { records, summaries }: SiteCrawl): Promise<Decision> {
  const { record } = decision;
  if (arrival.kind !== "content" || !record?.entry || !summaries?.permits(record.url, record.entry)) return decision;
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
    const kept = rules.screen(record, read);
    // What the screen takes out is removed or excluded, and no outage.
    if (kept) frontier.store(kept, isProvisional && kept.skipped === record.skipped);
    return kept?.kind === "listing" ? undefined : kept;
  }

  if (Object.keys(state).length > 0) records.update(state);
  const isDiverted = redirect !== undefined && mayBeOutage(records.storedAt(redirect.url), redirect);
  if (redirect) store(redirect, isDiverted);
  if (!record) return undefined;

  if (redirect) frontier.begin(record.url);
  if (arrival.kind !== "refused" && frontier.nodeOf(record.url).depth === 0) gate.setHome(arrival.url);
  const before = records.storedAt(record.url);
  // A new page that an old one suddenly redirects to may be the maintenance notice.
  const stored = store(record, before ? !isOwnersWord && mayBeOutage(before, record) : isDiverted, content);
  if (arrival.kind === "content") {
    if (stored) notePage(stored, arrival.page, notes, records);
    frontier.noteLanguages(arrival.page.translations);
  }
  return stored;
}

export async function visitPage(
  address: string,
  crawl: SiteCrawl,
  withText = crawl.summaries !== undefined,
): Promise<Visited> {
  crawl.frontier.begin(address);
  const trail = await fetchTrail(address, crawl, withText);
  let record: PageRecord | undefined;
  // What becomes of a page depends on its canonical, so the end of the trail is decided first.
  for (const arrival of trail.toReversed()) {
    const wasAsked = arrival.hops.length > 0 || (arrival.kind !== "known" && arrival.kind !== "barred");
    if (arrival !== trail[0] && !wasAsked) continue;
    if (arrival !== trail[0]) crawl.frontier.begin(arrival.from.href);
    const observation = await observe(trail, arrival, crawl);
    const decision = decide(observation, knowledgeOf(crawl));
    if (arrival.kind === "content") decision.record &&= crawl.frontier.putOff.unlessVariant(decision.record);
    record = apply(await withSummary(decision, arrival, crawl), arrival, crawl);
  }
  return { trail, record };
}
