/** The one HTTP client. Whatever Findling asks of a website passes through here, and so through the crawl policy. */
import { bareHost, normalise } from "../policy/address.ts";
import { REQUEST } from "../policy/limits.ts";
import { ALLOWED, type Refusal, refuse, type Verdict } from "../policy/reasons.ts";
import { parseRobots, type Robots } from "../policy/robots.ts";
import { type Clock, systemClock } from "./clock.ts";
import { createConnections } from "./connections.ts";
import { type Answer, addressInHeader, firstHeader, type Kind, type Outcome, type Validators } from "./exchange.ts";
import { checkTarget } from "./guard.ts";
import { type Identity, userAgent } from "./identity.ts";
import { internet, type Network } from "./network.ts";
import { createHostPace, type HostPace } from "./pace.ts";

export type ClientOptions = {
  identity: Identity;
  network?: Network;
  clock?: Clock;
  /** Once it aborts, waiting and running requests reject. */
  signal?: AbortSignal;
};

export type Meter = { requests: number; bytes: number };
export type GetOptions = { kind: Kind; validators?: Validators; meter?: Meter };

/** `status` is missing where no answer came. */
export type RobotsFile = ({ allowed: true; rules: Robots } | (Refusal & { isHtml?: true })) & { status?: number };

type Admit = (target: URL) => Verdict | Promise<Verdict>;

/** The last outcome, and the redirects that led to it. */
export type Followed = { outcome: Outcome; hops: Answer[] };

export type Client = {
  /** The origin's robots.txt, read once. Where it cannot be read, the refusal gives the cause. */
  robots: (url: URL, meter?: Meter) => Promise<RobotsFile>;
  /** The origin's robots.txt is known to hold rules, so an HTML page in its place counts as unreadable. */
  expectRules: (origin: string) => void;
  /** One request, if robots.txt allows it. A redirect is an answer like any other. */
  get: (url: URL, options: GetOptions) => Promise<Outcome>;
  /** Follows redirects as far as the limit and `admit` allow. */
  follow: (url: URL, options: GetOptions & { admit: Admit }) => Promise<Followed>;
  pace: (url: URL) => HostPace;
  /** Frees the memory of an origin's robots.txt. */
  forget: (origin: string) => void;
  /** Resolves when every host has had its gap, so that the next process may start at once. */
  rest: () => Promise<void>;
  network: Network;
  clock: Clock;
} & AsyncDisposable;

const REDIRECTS = [301, 302, 303, 307, 308];

export function isRedirect({ status }: Answer): boolean {
  return REDIRECTS.includes(status);
}

export function redirectTarget(answer: Answer): URL | Refusal {
  const location = firstHeader(answer.headers, "location");
  if (!location) return refuse("bad-response", `status ${answer.status} without a Location`);
  return normalise(addressInHeader(location), answer.url) ?? refuse("off-site", "it redirects to no web address");
}

export function isChallenge({ headers }: Answer): boolean {
  return (
    firstHeader(headers, "cf-mitigated") === "challenge" ||
    /captcha|challenge/.test(firstHeader(headers, "x-amzn-waf-action") ?? "")
  );
}

async function walk(start: URL, limit: number, fetch: (url: URL) => Promise<Outcome>, admit: Admit): Promise<Followed> {
  const hops: Answer[] = [];
  for (let url = start; ; ) {
    const outcome = await fetch(url);
    if (!outcome.allowed || !isRedirect(outcome)) return { outcome, hops };
    hops.push(outcome);
    const target = redirectTarget(outcome);
    if (!(target instanceof URL)) return { outcome: target, hops };
    const verdict = hops.length > limit ? refuse("too-many-redirects", `more than ${limit}`) : await admit(target);
    if (!verdict.allowed) return { outcome: verdict, hops };
    url = target;
  }
}

export function createClient({ identity, network = internet, clock = systemClock, signal }: ClientOptions): Client {
  const connections = createConnections(network);
  const paces = new Map<string, HostPace>();
  const robotsFiles = new Map<string, Promise<RobotsFile>>();
  const withRules = new Set<string>();

  function pace(url: URL): HostPace {
    const host = bareHost(url).replace(/:\d+$/, "");
    const hostPace = paces.get(host) ?? createHostPace(clock, signal);
    paces.set(host, hostPace);
    return hostPace;
  }

  async function send(url: URL, { kind, validators, meter = { requests: 0, bytes: 0 } }: GetOptions): Promise<Outcome> {
    const target = checkTarget(url);
    if (!target.allowed) return target;
    const { turn, observe } = pace(url);
    const outcome = await turn((signal) => {
      meter.requests++;
      const request = { url, kind, validators, userAgent: userAgent(identity), clock, signal, onStatus: observe };
      return connections.send(request, meter);
    });
    return outcome ?? refuse("rate-limited", "the host is left alone for this run");
  }

  async function readRobots(origin: URL, meter?: Meter): Promise<RobotsFile> {
    const fetch = (url: URL): Promise<Outcome> => send(url, { kind: "text", meter });
    const { outcome, hops } = await walk(new URL("/robots.txt", origin), REQUEST.robotsRedirects, fetch, () => ALLOWED);
    if (!outcome.allowed) {
      const status = hops.at(-1)?.status;
      const detail = `its redirect fails: ${outcome.detail ?? outcome.reason}`;
      return status ? { ...refuse("robots-unavailable", detail), status } : outcome;
    }
    const { status } = outcome;
    if (isChallenge(outcome)) return { ...refuse("challenge", "on robots.txt"), status };
    // RFC 9309 §2.3.1: a missing robots.txt allows everything, and an unreachable one forbids everything.
    if (status === 429 || status >= 500 || (status >= 300 && status < 400)) {
      return { ...refuse("robots-unavailable", `status ${status}`), status };
    }
    const rules = parseRobots(outcome.body, identity.bot);
    if (rules.isHtml && withRules.has(origin.origin)) {
      return { ...refuse("robots-unavailable", "it had rules, and is an HTML page now"), status, isHtml: true };
    }
    pace(origin).raiseGap(rules.crawlDelayMs);
    return { allowed: true, rules, status };
  }

  function robots(url: URL, meter?: Meter): Promise<RobotsFile> {
    const file = robotsFiles.get(url.origin) ?? readRobots(url, meter);
    robotsFiles.set(url.origin, file);
    return file;
  }

  async function get(url: URL, options: GetOptions): Promise<Outcome> {
    const file = await robots(url, options.meter);
    const verdict = file.allowed ? file.rules.mayFetch(url) : file;
    return verdict.allowed ? send(url, options) : verdict;
  }

  return {
    robots,
    expectRules: (origin) => withRules.add(origin),
    get,
    follow: (url, options) => walk(url, REQUEST.redirects, (hop) => get(hop, options), options.admit),
    pace,
    forget: (origin) => robotsFiles.delete(origin),
    async rest() {
      const last = [...paces.values()].reduce((time, host) => Math.max(time, host.restedAt()), 0);
      await clock.waitUntil(clock.ticks() + last - clock.now(), signal);
    },
    network,
    clock,
    [Symbol.asyncDispose]: connections.close,
  };
}
