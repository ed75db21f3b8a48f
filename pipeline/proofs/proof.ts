/** Looks for an owner's proof on the live site. */

import { codeOf, messageOf } from "../errors.ts";
import { type Client, isChallenge, type Meter } from "../net/client.ts";
import type { Answer, Kind } from "../net/exchange.ts";
import { isWithin } from "../policy/address.ts";
import { type Claimant, proofFileUrl, proofRecordNames, proofText } from "../policy/proof-text.ts";
import { ALLOWED, isTemporary, type Refusal, refuse, type SkipReason } from "../policy/reasons.ts";
import type { Reader } from "../read/pool.ts";
import type { Verification } from "../registry/privileges.ts";
import type { Config } from "../registry/schemas.ts";
import type { Say } from "../wording/messages.ts";

type Method = Verification["method"];
type State = "live" | "absent" | "unknown";

/** Why something could not be read: a reason for skipping a page, or a key under "obstacles" in answers.json. */
export type Obstacle = ({ reason: SkipReason } | { code: string }) & { detail?: string };

/** One place that was looked at, and what was there. */
export type CheckedPlace = {
  method: Method;
  /** The record's name, or the address that was fetched. */
  location: string;
  state: State;
  obstacle?: Obstacle;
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
type Seen = string[] | Unread;
type Unread = { state: State; obstacle: Obstacle };

const NO_SUCH_RECORD = ["ENOTFOUND", "ENODATA", "EBADNAME"];
const PROOF_SHAPE = /^(\d{1,20}|mail-\w{1,40})@https?:\/\/\S{1,200}$/;

/** Their detail is a line of robots.txt, an address or an error's code. That of the others is a remark in English. */
const WITH_DETAIL: SkipReason[] = ["disallowed", "off-site", "bad-certificate", "unreachable"];

export function obstacleOf({ reason, detail }: Refusal): Obstacle {
  return { reason, detail: WITH_DETAIL.includes(reason) ? detail : undefined };
}

export function describeObstacle(obstacle: Obstacle, say: Say): string {
  const { detail } = obstacle;
  if ("code" in obstacle) return say(`answers.obstacles.${obstacle.code}`, { detail });
  const reason = say(`reasons.${obstacle.reason}`);
  return detail ? `${reason} ${say("answers.obstacles.detail", { detail })}` : reason;
}

export function placeName({ method, location }: CheckedPlace, say: Say): string {
  return say(`answers.places.${method}`, { location });
}

/** For a place that does not show the proof. */
export function describePlace(place: CheckedPlace, say: Say): string {
  const { obstacle, others = [] } = place;
  const found = say(others.length > 0 ? "answers.onlyOthers" : "answers.nothingThere", { others: others.join(", ") });
  return `${placeName(place, say)}: ${obstacle ? describeObstacle(obstacle, say) : found}`;
}

function unreadable(refusal: Refusal): Unread {
  const mayBeThere = isTemporary(refusal.reason) || refusal.reason === "disallowed";
  return { state: mayBeThere ? "unknown" : "absent", obstacle: obstacleOf(refusal) };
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
    return NO_SUCH_RECORD.includes(code) ? [] : { state: "unknown", obstacle: { code: "dnsFailed", detail: code } };
  }
}

/** Gives the answer where its status is 200. */
async function fetchOnSite(url: string, site: URL, kind: Kind, tools: ProofTools): Promise<Answer | Unread> {
  const { outcome } = await tools.client.follow(new URL(url), {
    kind,
    meter: tools.meter,
    admit: (target) => (isOnSite(target, site, tools) ? ALLOWED : refuse("off-site", target.href)),
  });
  if (!outcome.allowed) return unreadable(outcome);
  if (isChallenge(outcome)) return unreadable(refuse("challenge"));
  if (outcome.status === 200) return outcome;
  // A 403 comes as often from a firewall as from the owner.
  const passing =
    outcome.status >= 500 || [408, 429].includes(outcome.status) || (outcome.status === 403 && kind === "page");
  return { state: passing ? "unknown" : "absent", obstacle: { code: "status", detail: String(outcome.status) } };
}

async function inFile(site: URL, tools: ProofTools): Promise<Seen> {
  const answer = await fetchOnSite(proofFileUrl(site.href), site, "text", tools);
  if ("obstacle" in answer) return answer;
  const text = new TextDecoder().decode(answer.body);
  // Many sites answer every address with a page, and a page may hold other people's words.
  const isPage = /^\s*<|<\/(html|body|div|p)>/i.test(text);
  return isPage ? { state: "absent", obstacle: { code: "notText" } } : text.split(/[\r\n]+/);
}

async function inMeta(site: URL, tools: ProofTools): Promise<Seen> {
  const answer = await fetchOnSite(site.href, site, "page", tools);
  if ("obstacle" in answer) return answer;
  const source = { bytes: answer.body, encoding: answer.encoding, url: answer.url.href, charset: answer.charset };
  const proofs = await tools.reader.proofs(source);
  if ("reason" in proofs) return unreadable(proofs);
  if (proofs.length > 0) return proofs;
  // A bot check that answers in the start page's place does not show that the proof has gone.
  const page = await tools.reader.page({ ...source, bot: tools.config.bot, directives: {}, excerptLength: 0 });
  return !("reason" in page) && page.obstacle === "challenge" ? unreadable(refuse("challenge")) : [];
}

function judge(seen: Seen, wanted: string): Omit<CheckedPlace, "method" | "location"> {
  if (!Array.isArray(seen)) return seen;
  // Text that was copied from a page or a DNS form brings invisible characters and quotes with it.
  const visible = seen.map((text) => text.replace(/\p{Cf}/gu, "").trim());
  const proofs = visible.map((text) => text.replace(/^"(.*)"$/, "$1")).filter((text) => PROOF_SHAPE.test(text));
  if (proofs.some((proof) => proof === wanted || `${proof}/` === wanted)) return { state: "live" };
  return { state: "absent", others: proofs.slice(0, 3) };
}

/** Stops at the first place that shows the proof. */
export async function checkProof({ siteUrl, claimant, lastMethod }: Claim, tools: ProofTools): Promise<ProofResult> {
  const site = new URL(siteUrl);
  const wanted = proofText(claimant, tools.config.url);
  const candidates: Pick<CheckedPlace, "method" | "location">[] = [
    ...proofRecordNames(siteUrl).map((location) => ({ method: "dns" as const, location })),
    { method: "meta", location: siteUrl },
    { method: "file", location: proofFileUrl(siteUrl) },
  ];
  candidates.sort((a, b) => Number(b.method === lastMethod) - Number(a.method === lastMethod));
  const places: CheckedPlace[] = [];
  for (const { method, location } of candidates) {
    const seen = method === "dns" ? inDns(location, tools) : { meta: inMeta, file: inFile }[method](site, tools);
    const place = { method, location, ...judge(await seen, wanted) };
    places.push(place);
    if (place.state === "live") return { state: "live", wanted, method, places };
  }
  // Trouble in another place does not keep a proof alive that has gone from its own.
  const unknown = places.some(({ method, state }) => state === "unknown" && (!lastMethod || method === lastMethod));
  return { state: unknown ? "unknown" : "absent", wanted, places };
}
