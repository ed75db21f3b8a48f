/** Looks for an owner's proof on the live site. */
import { codeOf, messageOf } from "../errors.ts";
import { type Client, isChallenge, type Meter } from "../net/client.ts";
import type { Answer, Kind } from "../net/exchange.ts";
import { isWithin } from "../policy/address.ts";
import { type Claimant, proofFileUrl, proofRecordNames, proofText } from "../policy/proof-text.ts";
import { ALLOWED, isTemporary, type Refusal, refuse } from "../policy/reasons.ts";
import type { Reader } from "../read/pool.ts";
import type { Verification } from "../registry/privileges.ts";
import type { Config } from "../registry/schemas.ts";
import { explain } from "../wording/messages.ts";

type Method = Verification["method"];
type State = "live" | "absent" | "unknown";

/** One place that was looked at, and what was there. */
export type CheckedPlace = {
  method: Method;
  /** The record's name, or the address that was fetched. */
  location: string;
  state: State;
  /** Why nothing could be read there. */
  obstacle?: string;
  /** Proofs that stand there and are not the wanted one. */
  others?: string[];
};
export type ProofResult = { state: State; wanted: string; method?: Method; places: CheckedPlace[] };

export type ProofTools = {
  client: Client;
  reader: Reader;
  config: Config;
  meter?: Meter;
  /** The listed site that holds an address. A redirect into one that is nested in the claimed site leaves that site. */
  siteOf?: (url: URL) => { url: string } | undefined;
};
/** `lastMethod` is where to look first. */
type Claim = { siteUrl: string; claimant: Claimant; lastMethod?: Method };

/** The texts in a place, or why there are none. */
type Seen = string[] | { state: State; obstacle: string };

const NO_SUCH_RECORD = ["ENOTFOUND", "ENODATA", "EBADNAME"];
const PROOF_SHAPE = /^(\d{1,20}|mail-\w{1,40})@https?:\/\/\S{1,200}$/;

function unreadable(refusal: Refusal): Seen {
  const mayBeThere = isTemporary(refusal.reason) || refusal.reason === "disallowed";
  return { state: mayBeThere ? "unknown" : "absent", obstacle: explain(refusal) };
}

function isOnSite(target: URL, site: URL, { siteOf }: ProofTools): boolean {
  const holder = siteOf?.(target);
  return isWithin(target, site) && (!holder || isWithin(site, new URL(holder.url)));
}

async function inDns(name: string, { client }: ProofTools): Promise<Seen> {
  try {
    return await client.network.resolveText(name);
  } catch (error) {
    const code = codeOf(error) ?? messageOf(error);
    return NO_SUCH_RECORD.includes(code) ? [] : { state: "unknown", obstacle: `the look-up failed (${code})` };
  }
}

async function fetchThen(
  url: string,
  site: URL,
  kind: Kind,
  tools: ProofTools,
  read: (answer: Answer) => Promise<Seen>,
): Promise<Seen> {
  const { outcome } = await tools.client.follow(new URL(url), {
    kind,
    meter: tools.meter,
    admit: (target) => (isOnSite(target, site, tools) ? ALLOWED : refuse("off-site", `it redirects to ${target.href}`)),
  });
  if (!outcome.allowed) return unreadable(outcome);
  if (isChallenge(outcome)) return unreadable(refuse("challenge"));
  if (outcome.status === 200) return read(outcome);
  // A 403 is as often a firewall's whim as the owner's will.
  const passing =
    outcome.status >= 500 || [408, 429].includes(outcome.status) || (outcome.status === 403 && kind === "page");
  return { state: passing ? "unknown" : "absent", obstacle: `status ${outcome.status}` };
}

function inFile(site: URL, tools: ProofTools): Promise<Seen> {
  return fetchThen(proofFileUrl(site.href), site, "text", tools, async ({ body }) => {
    const text = new TextDecoder().decode(body);
    // Many sites answer every address with a page, and a page may hold other people's words.
    const isPage = /^\s*<|<\/(html|body|div|p)>/i.test(text);
    return isPage ? { state: "absent", obstacle: "a web page, not a text file" } : text.split(/[\r\n]+/);
  });
}

function inMeta(site: URL, tools: ProofTools): Promise<Seen> {
  return fetchThen(site.href, site, "page", tools, async ({ body, encoding, url, charset }) => {
    const source = { bytes: body, encoding, url: url.href, charset };
    const proofs = await tools.reader.proofs(source);
    if ("reason" in proofs) return unreadable(proofs);
    if (proofs.length > 0) return proofs;
    // A bot check that answers in the start page's place does not show that the proof has gone.
    const page = await tools.reader.page({ ...source, bot: tools.config.bot, directives: {}, excerptLength: 0 });
    return !("reason" in page) && page.obstacle === "challenge" ? unreadable(refuse("challenge")) : [];
  });
}

function judge(seen: Seen, wanted: string): Omit<CheckedPlace, "method" | "location"> {
  if (!Array.isArray(seen)) return seen;
  // Text that was copied from a page or a DNS form brings invisible characters and quotes with it.
  const proofs = seen
    .map((text) =>
      text
        .replace(/\p{Cf}/gu, "")
        .trim()
        .replace(/^"(.*)"$/, "$1"),
    )
    .filter((text) => PROOF_SHAPE.test(text));
  if (proofs.some((proof) => proof === wanted || `${proof}/` === wanted)) return { state: "live" };
  return { state: "absent", others: proofs.slice(0, 3) };
}

/** Stops at the first place that shows the proof. */
export async function checkProof({ siteUrl, claimant, lastMethod }: Claim, tools: ProofTools): Promise<ProofResult> {
  const site = new URL(siteUrl);
  const wanted = proofText(claimant, tools.config.url);
  const candidates: [Method, string, () => Promise<Seen>][] = [
    ...proofRecordNames(siteUrl).map((name): [Method, string, () => Promise<Seen>] => [
      "dns",
      name,
      () => inDns(name, tools),
    ]),
    ["meta", siteUrl, () => inMeta(site, tools)],
    ["file", proofFileUrl(siteUrl), () => inFile(site, tools)],
  ];
  candidates.sort(([a], [b]) => Number(b === lastMethod) - Number(a === lastMethod));
  const places: CheckedPlace[] = [];
  for (const [method, location, look] of candidates) {
    const place = { method, location, ...judge(await look(), wanted) };
    places.push(place);
    if (place.state === "live") return { state: "live", wanted, method, places };
  }
  // Trouble in another place does not keep a proof alive that has gone from its own.
  const unknown = places.some(({ method, state }) => state === "unknown" && (!lastMethod || method === lastMethod));
  return { state: unknown ? "unknown" : "absent", wanted, places };
}
