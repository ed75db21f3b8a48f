/** What an observation means for a site's records. Pure: it reads what is known, and returns what is to change. */

import { isoTime } from "../net/clock.ts";
import { isLooser } from "../policy/directives.ts";
import { isOptOut, isTemporary, type Refusal } from "../policy/reasons.ts";
import { type PageRecord, type SiteState, skippedAt } from "../store/types.ts";
import { type Failure, type Trouble, troubleOf } from "./health.ts";
import type { Knowledge, Observation, PageDecision } from "./page-record.ts";
import { decidePage, documentRecord, revalidate } from "./page-record.ts";
import { hostHash } from "./placement.ts";

export type Decision = PageDecision & {
  failure?: Failure;
  /** The record of the address that was asked for, where that leads to another page. */
  redirect?: PageRecord;
  /** The owner has said that the page is to stay out, which counts at once. */
  isOwnersWord?: boolean;
  state?: Partial<SiteState>;
};

const OWNERS_STATUSES = [401, 402, 410, 451];

function troubleOfStartPage({ arrival, robotsForbidden }: Observation, refusal: Refusal): Trouble | undefined {
  if (arrival.kind === "barred" && refusal.reason === "off-site") {
    return { concern: "moved", refusal, code: "moved", movedTo: arrival.url.href };
  }
  if (refusal.reason === "challenge") return troubleOf(refusal, "startPage");
  return robotsForbidden ? { concern: "blocked", refusal, code: "allForbidden" } : undefined;
}

/** What the start page says about all pages. Where that is new, they are read again without conditions. */
function stateFromStartPage(observation: Observation, { records }: Knowledge): Partial<SiteState> {
  const { arrival, canonicalTarget, canonicalLeadsBack, now } = observation;
  if (arrival.kind !== "content") return {};
  const before = records.state().formerHost;
  const formerHost = canonicalLeadsBack && canonicalTarget ? hostHash(canonicalTarget.url) : undefined;
  const stored = records.storedAt(arrival.url.href);
  // The other pages may have the start page's new header too, and answer 304 without it.
  const hasNewHeader = stored !== undefined && isLooser(stored.headerDirectives ?? {}, arrival.headerDirectives);
  return hasNewHeader || formerHost !== before ? { formerHost, readBefore: isoTime(now) } : {};
}

function decideArrival(observation: Observation, known: Knowledge): Decision {
  const { arrival, now } = observation;
  const url = arrival.url.href;
  if (arrival.kind === "refused") {
    const record = skippedAt(url, arrival.refusal.reason, isoTime(now));
    return { record, isOwnersWord: OWNERS_STATUSES.includes(arrival.status ?? 0) };
  }
  const stored = known.records.at(url);
  let decision: PageDecision = {};
  if (arrival.kind === "content") decision = decidePage(arrival, observation, known);
  else if (arrival.kind === "document") decision = { record: documentRecord(arrival, observation, known) };
  else if (arrival.kind === "unchanged" && stored)
    decision = { record: { ...revalidate(stored, arrival, known.privileges, now), url } };
  const { skipped, sameAs } = decision.record ?? {};
  const isOwnersWord = isOptOut(skipped) || skipped === "off-site" || (skipped === "canonical" && !sameAs);
  return { ...decision, isOwnersWord };
}

export function decide(observation: Observation, knowledge: Knowledge): Decision {
  const { arrival, now } = observation;
  const { records } = knowledge;
  const [from, url] = [arrival.from.href, arrival.url.href];
  const isStart = knowledge.isStartPage(from);

  const refusal = "refusal" in arrival ? arrival.refusal : undefined;
  const trouble = refusal && isStart ? troubleOfStartPage(observation, refusal) : undefined;
  if (refusal && (trouble || isTemporary(refusal.reason))) {
    return { failure: { key: records.keyOf(from), url: from, refusal, trouble } };
  }
  const checked = isoTime(now);
  if (arrival.kind === "barred") {
    const { reason, ruleId } = arrival.refusal;
    const hiddenBy = ruleId ? [ruleId] : undefined;
    return arrival.hops.length === 0 ? {} : { redirect: { ...skippedAt(from, reason, checked), hiddenBy } };
  }

  const state = isStart ? stateFromStartPage(observation, knowledge) : {};
  const known: Knowledge = {
    ...knowledge,
    formerHost: { ...records.state(), ...state }.formerHost,
    isStartPage: (address) => (isStart && address === url) || knowledge.isStartPage(address),
  };
  const hasMoved = records.keyOf(url) !== records.keyOf(from);
  const redirect = { ...skippedAt(from, "redirect", checked), ...arrival.refresh, sameAs: url, links: [url] };
  return { ...decideArrival(observation, known), state, redirect: hasMoved ? redirect : undefined };
}
