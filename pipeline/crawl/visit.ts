/** Asks for one page, follows it through its redirects, and records what came of it. */
import { isoTime } from "../net/clock.ts";
import type { Validators } from "../net/exchange.ts";
import { REQUEST } from "../policy/limits.ts";
import { isTemporary, type Refusal, refuse, type SkipReason } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import { isWorthRequesting } from "../policy/traps.ts";
import type { SiteRun } from "./context.ts";
import { recordOf } from "./entries.ts";
import { type Content, type Fetched, fetchPage, judgePage } from "./fetch-page.ts";
import { troubleOf } from "./health.ts";
import { revalidate } from "./revalidate.ts";
import { type Approach, type Placement, placeByCanonical, placeByContent } from "./twins.ts";

/** Where a page's redirects ended. "known" is a page that needs no request; "barred" one that may not have one. */
type Arrival = { url: URL; hops: URL[]; refresh?: Validators } & (
  | Exclude<Fetched, { kind: "redirect" }>
  | { kind: "known" }
  | { kind: "barred"; ruling: Exclude<Ruling, { allowed: true }> }
);

const WORTH_A_RETRY: SkipReason[] = ["rate-limited", "unreachable"];

function request(url: URL, context: SiteRun): Promise<Fetched> {
  const { run, records, meter, privileges, summaries, needsRebuild } = context;
  const stored = records.at(url.href);
  const lacksSummary = stored?.entry !== undefined && summaries?.isWanted(stored.url, stored.entry);
  const validators =
    stored && !needsRebuild(stored) && !lacksSummary
      ? { etag: stored.etag, lastModified: stored.lastModified }
      : undefined;
  const { client, reader, config } = run;
  const withText = summaries !== undefined;
  return fetchPage(url, {
    client,
    reader,
    meter,
    validators,
    withText,
    bot: config.bot,
    excerptLength: privileges.excerptLength,
  });
}

async function travel(start: URL, context: SiteRun): Promise<Arrival> {
  const { gate, records, frontier } = context;
  const hops: URL[] = [];
  let refresh: Validators | undefined;
  for (let url = start; ; ) {
    const ruling = hops.length > REQUEST.redirects ? refuse("too-many-redirects") : await gate.admit(url);
    const verdict = ruling.allowed && hops.length > 0 ? isWorthRequesting(url) : ruling;
    // A site may well redirect to one sort order of its own.
    if (!verdict.allowed && verdict.reason !== "trap") return { url, hops, kind: "barred", ruling: verdict };
    const isOwn = hops.some((hop) => records.keyOf(hop.href) === records.keyOf(url.href));
    if (hops.length > 0 && !isOwn && !frontier.wants(url.href)) return { url, hops, refresh, kind: "known" };
    const fetched = await request(url, context);
    if (fetched.kind !== "redirect") return { url, hops, refresh, ...fetched };
    // A 304 can vouch for a meta refresh, and for nothing that comes after it.
    refresh = hops.push(url) === 1 ? fetched.validators : undefined;
    url = fetched.target;
  }
}

/** The spelling that a page is stored under may die while the one that links use lives on. */
async function travelByAnySpelling(address: string, context: SiteRun): Promise<Arrival> {
  const arrival = await travel(new URL(address), context);
  const linked = context.frontier.linkedAs(address);
  const isDead = arrival.kind === "refused" && !isTemporary(arrival.refusal.reason);
  return isDead && linked !== address ? travel(new URL(linked), context) : arrival;
}

async function place(url: URL, content: Content, approach: Approach, context: SiteRun): Promise<Placement> {
  const verdict = judgePage(content.page, context.run.client.clock.now());
  if (!verdict.allowed) return { url: url.href, skipped: verdict.reason };
  const visitCanonical = (address: string, waiting: string[]): Promise<void> => visitPage(address, context, waiting);
  const placement = content.canonical
    ? await placeByCanonical(url, content.canonical, approach, context, visitCanonical)
    : { url: url.href };
  return placement.skipped ? placement : placeByContent(placement, content.page.fingerprint, approach, context);
}

/** A failure of the start page that speaks for the whole site. */
async function noteStartTrouble(arrival: Arrival, refusal: Refusal, { gate, health, site }: SiteRun): Promise<void> {
  if (refusal.reason === "off-site" && arrival.kind === "barred") {
    health.trouble = { concern: "moved", refusal, message: "moved", movedTo: arrival.url.href };
  } else if (refusal.reason === "challenge") {
    health.trouble = troubleOf(refusal, "the start page");
  } else if (arrival.kind === "refused" && arrival.status === 403) {
    const files = await Promise.all([arrival.url, new URL(site.url)].map(gate.robots));
    if (files.some(({ status }) => status === 403)) {
      health.trouble = { concern: "blocked", refusal, message: "robots.txt and the start page both answer 403" };
    }
  }
}

export async function visitPage(address: string, context: SiteRun, waiting: string[] = []): Promise<void> {
  const { records, frontier, health, privileges, run } = context;
  const key = records.keyOf(address);
  frontier.begin(address);
  const arrival = await travelByAnySpelling(address, context);
  const { url, hops } = arrival;
  const now = run.client.clock.now();
  const bare = { checked: isoTime(now), links: [] };

  const refusal = arrival.kind === "refused" ? arrival.refusal : arrival.kind === "barred" ? arrival.ruling : undefined;
  if (refusal && frontier.depthOf(address) === 0) await noteStartTrouble(arrival, refusal, context);
  if (refusal && (health.trouble || isTemporary(refusal.reason))) {
    if (!health.trouble) health.fail(key, address, refusal);
    if (WORTH_A_RETRY.includes(refusal.reason)) frontier.retry(address);
    return;
  }
  if (arrival.kind === "barred" && hops.length === 0) return;
  health.succeed(key);
  if (arrival.kind === "barred") {
    const { reason, prohibition } = arrival.ruling;
    frontier.record({ ...bare, url: address, skipped: reason, hiddenBy: prohibition ? [prohibition] : undefined });
    return;
  }
  if (records.keyOf(url.href) !== key) {
    frontier.record({
      ...bare,
      ...arrival.refresh,
      url: address,
      skipped: "redirect",
      twinOf: url.href,
      links: [url.href],
    });
    if (arrival.kind === "known") return;
    frontier.begin(url.href);
    health.succeed(records.keyOf(url.href));
  }

  if (!refusal && frontier.depthOf(address) === 0) context.gate.settleAt(url);
  const stored = records.at(url.href);
  if (arrival.kind === "refused") {
    frontier.record({ ...bare, url: url.href, skipped: arrival.refusal.reason });
  } else if (arrival.kind === "unchanged" && stored) {
    frontier.record({ ...revalidate(stored, arrival, privileges, now), url: url.href });
  } else if (arrival.kind === "content") {
    frontier.record(
      await recordOf(
        arrival,
        await place(url, arrival, { waiting, hops, validators: arrival.validators }, context),
        context,
      ),
    );
  }
}
