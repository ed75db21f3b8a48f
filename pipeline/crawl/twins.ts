/** Pages that are one page: by rel=canonical, or by having the same content. */

import type { Validators } from "../net/exchange.ts";
import { isTemporary, type SkipReason } from "../policy/reasons.ts";
import { isWorthRequesting } from "../policy/traps.ts";
import type { Visit } from "../store/types.ts";
import type { SiteRun } from "./context.ts";
import type { Records } from "./records.ts";

/** Where a page is indexed, or why it is not. */
export type Placement = Pick<Visit, "url" | "skipped" | "canonical" | "twinOf" | "hiddenBy">;

export type Approach = {
  /** The keys of the pages that are waiting for this one, since they name it as canonical. */
  waiting: string[];
  /** The addresses that redirected here. */
  hops: URL[];
  validators: Validators;
};

const FORBIDDEN: SkipReason[] = [
  "noindex",
  "content-signal",
  "expired",
  "disallowed",
  "excluded",
  "removed",
  "off-site",
  "canonical",
  "archive",
];
const MAX_CHAIN = 5;

/** The page at which canonicals and redirects end, or undefined where they lead back to one of `own`. */
function endOfChain(start: string, own: string[], records: Records): Visit | undefined {
  let firstIndexed: Visit | undefined;
  let address = start;
  for (let step = 0; step < MAX_CHAIN; step++) {
    if (own.includes(records.keyOf(address))) return undefined;
    const visit = records.at(address);
    if (visit?.entry) firstIndexed ??= visit;
    const next = visit?.canonical ?? visit?.twinOf;
    if (!next) return firstIndexed ?? visit;
    address = next;
  }
  return firstIndexed;
}

/** Empty where the canonical is ignored, since it loops or leads to a dead page. */
export function effectOfCanonical(
  canonical: string,
  own: string[],
  records: Records,
): Pick<Placement, "skipped" | "twinOf"> {
  const end = endOfChain(canonical, own, records);
  if (end?.entry) return { skipped: "canonical", twinOf: end.url };
  return end?.skipped && FORBIDDEN.includes(end.skipped) ? { skipped: "canonical" } : {};
}

/** Asked with the validators of the page that it is another spelling of, so that a live one costs only a 304. */
async function isAlive(url: URL, validators: Validators, { run: { client }, meter }: SiteRun): Promise<boolean> {
  const answer = await client.get(url, { kind: "page", validators, meter });
  return answer.allowed && (answer.status === 200 || answer.status === 304);
}

export async function placeByCanonical(
  url: URL,
  canonical: URL,
  { waiting, hops, validators }: Approach,
  context: SiteRun,
  visit: (address: string, waiting: string[]) => Promise<void>,
): Promise<Placement> {
  const { gate, records, frontier } = context;
  const here: Placement = { url: url.href };
  const ruling = await gate.admit(canonical);
  if (!ruling.allowed) {
    if (isTemporary(ruling.reason)) return here;
    const skipped = ruling.reason === "off-site" ? "off-site" : "canonical";
    return { ...here, skipped, hiddenBy: ruling.prohibition ? [ruling.prohibition] : undefined };
  }
  if (!isWorthRequesting(canonical).allowed) return here;

  const key = records.keyOf(url.href);
  if (records.keyOf(canonical.href) === key) {
    const leadsBack =
      hops.some(({ href }) => href === canonical.href) || (url.protocol === "https:" && canonical.protocol === "http:");
    return !leadsBack && (await isAlive(canonical, validators, context)) ? { url: canonical.href } : here;
  }
  const own = [...waiting, key];
  if (own.length <= MAX_CHAIN && !own.includes(records.keyOf(canonical.href)) && frontier.wants(canonical.href)) {
    await visit(canonical.href, own);
  }
  return { ...here, canonical: canonical.href, ...effectOfCanonical(canonical.href, own, records) };
}

export function placeByContent(
  placement: Placement,
  fingerprint: string,
  { waiting }: Approach,
  context: SiteRun,
): Placement {
  const { records, gate, site } = context;
  const key = records.keyOf(placement.url);
  const old = records.get(key);
  // Its original was removed, and that removal stands.
  if (
    old?.skipped === "duplicate" &&
    !old.twinOf &&
    !old.stale &&
    old.fingerprint === fingerprint &&
    old.hiddenBy?.every(gate.inForce)
  ) {
    return { ...placement, skipped: "duplicate", hiddenBy: old.hiddenBy };
  }
  const own = [...waiting, key];
  // A page that names this one as canonical gives way to it.
  const isOriginal = ({ url, canonical }: Visit): boolean =>
    !own.includes(records.keyOf(url)) && !(canonical && records.keyOf(canonical) === key && !placement.canonical);
  const original = records.withFingerprint(fingerprint).find(isOriginal);
  return original && key !== records.keyOf(site.url)
    ? { ...placement, skipped: "duplicate", twinOf: original.url }
    : placement;
}
