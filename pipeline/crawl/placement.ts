/** Whether a page is indexed under its own address, or another page stands for it: its canonical, or a copy. Pure. */
import { bareHost, pageKey } from "../policy/address.ts";
import { shortHash } from "../policy/hash.ts";
import { isOptOut, isTemporary } from "../policy/reasons.ts";
import { LIKENESS, likeness } from "../policy/same-page.ts";
import { ownWordsAmong } from "../removal/copies.ts";
import type { Entry, PageRecord } from "../store/types.ts";
import { type Arrival, MAX_CANONICAL_CHAIN } from "./follow.ts";
import type { RecordView } from "./records.ts";

type CanonicalFacts = Pick<PageRecord, "canonical" | "canonicalHash" | "canonicalMistake">;
export type Placement = CanonicalFacts & Pick<PageRecord, "skipped" | "sameAs" | "hiddenBy">;

type PageToPlace = {
  url: URL;
  entry: Entry;
  fingerprint: string;
  /** The keys of the pages whose canonicals led to this one. They are decided after it. */
  waiting: string[];
};

/** `formerHost` is the hash of a host that canonicals name by mistake. */
export type PlacementFacts = { records: RecordView; isStartPage: (address: string) => boolean; formerHost?: string };

/** So many different pages that name one address are a template's mistake. The named page is one, if it was read. */
const PAGES_FOR_MISTAKE = 3;
/** Begins the `canonicalHash` of an address within the site, whose page was read. */
const READ_TARGET = "site:";

const isLeftOut = (reason: string | undefined): boolean => reason === "excluded" || reason === "removed";

export const hostHash = (url: URL): string => shortHash(bareHost(url));

/** The page at which canonicals and redirects end, or undefined where they lead back to one of `own`. */
function endOfChain(start: string, own: string[], records: RecordView): PageRecord | undefined {
  let firstIndexed: PageRecord | undefined;
  let address = start;
  for (let step = 0; step < MAX_CANONICAL_CHAIN; step++) {
    if (own.includes(records.keyOf(address))) return undefined;
    const record = records.at(address);
    if (record?.entry) firstIndexed ??= record;
    const next = record?.canonical ?? record?.sameAs;
    if (!next) return firstIndexed ?? record;
    address = next;
  }
  return firstIndexed;
}

/** Empty where the canonical is ignored: it loops, or leads to a dead page, a list page or a document. */
function effectOfCanonical(canonical: string, own: string[], records: RecordView): Placement {
  const end = endOfChain(canonical, own, records);
  if (end?.entry) return end.entry.type ? {} : { skipped: "canonical", sameAs: end.url };
  const isForbidden = isOptOut(end?.skipped) || end?.skipped === "off-site" || end?.skipped === "canonical";
  return isForbidden ? { skipped: "canonical" } : {};
}

const templates = new WeakMap<RecordView, { pages: number; ownWords: (entry: Entry) => Set<string> }>();

/** The site's template is counted anew each time that the number of its entries has doubled. */
function ownWordsOf(entry: Entry, records: RecordView): Set<string> {
  let template = templates.get(records);
  if (!template || records.indexed() >= 2 * template.pages) {
    template = { pages: records.indexed(), ownWords: ownWordsAmong(records.pages.values()) };
    templates.set(records, template);
  }
  return template.ownWords(entry);
}

/** The same text, or much of it under the same title or path, as a print view or a product in another colour has. */
function isVariant({ url, entry, fingerprint }: PageToPlace, of: PageRecord, records: RecordView): boolean {
  if (!of.entry || fingerprint === of.fingerprint) return true;
  const hasSamePath = url.pathname !== "/" && url.pathname === new URL(of.url).pathname;
  if (!hasSamePath && entry.title !== of.entry.title) return false;
  return likeness(ownWordsOf(entry, records), ownWordsOf(of.entry, records)) >= LIKENESS.variant;
}

function isNamedByTooMany(hash: string, page: Pick<PageRecord, "url" | "fingerprint">, records: RecordView): boolean {
  const needed = PAGES_FOR_MISTAKE - Number(hash.startsWith(READ_TARGET));
  const contents = new Set([page.fingerprint]);
  for (const key of records.withCanonicalHash(hash)) {
    if (key !== records.keyOf(page.url) && contents.add(records.get(key)?.fingerprint).size >= needed) return true;
  }
  return false;
}

/** `target` is where the page's canonical led. Its record is stored already. */
export function placeByCanonical(candidate: PageToPlace, target: Arrival, facts: PlacementFacts): Placement {
  const { records, isStartPage, formerHost } = facts;
  function unlessMistake(canonicalHash: string, placement: Placement): Placement {
    const isMistake = isNamedByTooMany(canonicalHash, { ...candidate, url: candidate.url.href }, records);
    return isMistake ? { canonicalHash, canonicalMistake: "shared" } : { ...placement, canonicalHash };
  }

  if (target.kind === "barred" && target.hops.length === 0) {
    const { reason, ruleId } = target.refusal;
    if (isTemporary(reason)) return {};
    // A canonical that was a mistake while its target could be read does not take this page along with that.
    const canonicalHash = READ_TARGET + shortHash(pageKey(target.url));
    const before = records.storedAt(candidate.url.href);
    if (isLeftOut(reason) && before?.canonicalMistake && before.canonicalHash === canonicalHash)
      return { canonicalHash, canonicalMistake: "shared" };
    const hiddenBy = ruleId ? [ruleId] : undefined;
    if (reason !== "off-site") return { skipped: "canonical", hiddenBy };
    if (hostHash(target.url) === formerHost) return { canonicalMistake: "former-domain" };
    return unlessMistake(shortHash(pageKey(target.url)), { skipped: "off-site", hiddenBy });
  }
  const canonical = target.from.href;
  const named = records.leadsTo(canonical);
  // The start page is read although it is left out, and its copies are told by what it says.
  if (named && isLeftOut(named.skipped) && isStartPage(named.url)) return { canonicalMistake: "shared" };
  const own = [...candidate.waiting, records.keyOf(candidate.url.href)];
  const placement = { canonical, ...effectOfCanonical(canonical, own, records) };
  const original = placement.sameAs ? records.at(placement.sameAs) : undefined;
  // A document has no text to compare, and commonly names the page that has the same content.
  if (!original || (candidate.entry.type && !isStartPage(original.url)) || isVariant(candidate, original, records))
    return placement;
  if (isStartPage(original.url)) return { canonicalMistake: "shared" };
  return unlessMistake(READ_TARGET + shortHash(records.keyOf(canonical)), placement);
}

export function placeByContent(candidate: PageToPlace, placement: Placement, facts: PlacementFacts): Placement {
  const { records, isStartPage } = facts;
  const key = records.keyOf(candidate.url.href);
  const own = [...candidate.waiting, key];
  // A page that names this one as canonical gives way to it.
  const isOriginal = ({ url, canonical }: PageRecord): boolean =>
    !own.includes(records.keyOf(url)) && !(canonical && records.keyOf(canonical) === key && !placement.canonical);
  const original = records.withFingerprint(candidate.fingerprint).find(isOriginal);
  return original && !isStartPage(candidate.url.href)
    ? { ...placement, skipped: "duplicate", sameAs: original.url }
    : placement;
}

/** A record that was skipped for another page, or indexed in spite of one, depends on how the other pages fare. */
export function isPlacementOutdated(record: PageRecord, records: RecordView): boolean {
  const { url, entry, skipped, sameAs, canonical, canonicalHash, canonicalMistake, fingerprint } = record;
  if (canonicalHash && isNamedByTooMany(canonicalHash, record, records) !== (canonicalMistake !== undefined))
    return true;
  if (canonical && (entry || skipped === "canonical")) {
    // A full site may have given up the canonical page, and must not take it in again for this one's sake.
    if (!records.at(canonical)) return false;
    const effect = effectOfCanonical(canonical, [records.keyOf(url)], records);
    return effect.skipped !== skipped || effect.sameAs !== sameAs;
  }
  if (!sameAs || skipped !== "duplicate") return false;
  const original = records.at(sameAs);
  return !original?.entry || original.fingerprint !== fingerprint;
}
