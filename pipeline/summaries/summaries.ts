/** Which pages get a machine-written summary, within the budget of one crawl. */
import pLimit from "p-limit";
import { messageOf } from "../errors.ts";
import type { Client, Meter } from "../net/client.ts";
import { type Clock, systemClock } from "../net/clock.ts";
import { bareHost } from "../policy/address.ts";
import { cutExcerpt } from "../policy/excerpt.ts";
import { ALLOWED, isTemporary, refuse } from "../policy/reasons.ts";
import { parseTdmRep } from "../policy/robots.ts";
import { judgeStatus } from "../policy/status.ts";
import type { ReadPage } from "../read/page.ts";
import type { Config } from "../registry/schemas.ts";
import type { Entry } from "../store/types.ts";
import { askModel, QuotaSpent, type SummaryRequest } from "./model.ts";

export type Summariser = {
  isAvailable: () => boolean;
  /** Resolves to undefined where the model fails or the budget is spent. */
  write: (request: SummaryRequest) => Promise<string | undefined>;
};

/** For a site whose verified owner asked for summaries. */
export type SiteSummaries = {
  /** Nothing rules out a summary of this page. */
  permits: (url: string, entry: Entry) => boolean;
  /** The page lacks a summary that could be written now. */
  isWanted: (url: string, entry: Entry) => boolean;
  write: (url: string, page: ReadPage) => Promise<string | undefined>;
};

type Reserves = (url: URL) => boolean;

const MAX_FAILURES_IN_A_ROW = 3;

export function createSummariser(
  settings: NonNullable<Config["summaries"]>,
  signal: AbortSignal,
  warn: (message: string) => void,
  clock: Clock = systemClock,
): Summariser {
  const oneAtATime = pLimit(1);
  let left = settings.budget;
  let failures = 0;
  const isAvailable = (): boolean => left > 0 && failures < MAX_FAILURES_IN_A_ROW;
  return {
    isAvailable,
    write: (request) =>
      oneAtATime(async () => {
        if (!isAvailable()) return undefined;
        left--;
        try {
          const summary = await askModel(settings, request, { signal, clock });
          failures = 0;
          return cutExcerpt(summary, request.limit) || undefined;
        } catch (error) {
          if (!signal.aborted && failures++ === 0)
            warn(`The model gave no summary (${messageOf(error)}). The page keeps its excerpt.`);
          if (error instanceof QuotaSpent) left = 0;
          return undefined;
        }
      }),
  };
}

/** Undefined where tdmrep.json could not be read: then no summary is written, and none is erased. */
async function readReservations(origin: URL, client: Client, meter: Meter): Promise<Reserves | undefined> {
  const { outcome } = await client.follow(new URL("/.well-known/tdmrep.json", origin), {
    kind: "text",
    meter,
    admit: (target) => (bareHost(target) === bareHost(origin) ? ALLOWED : refuse("off-site")),
  });
  const verdict = outcome.allowed ? judgeStatus(outcome.status) : outcome;
  if (outcome.allowed && verdict.allowed) return parseTdmRep(new TextDecoder().decode(outcome.body));
  return !verdict.allowed && (isTemporary(verdict.reason) || verdict.reason === "disallowed") ? undefined : () => false;
}

export async function summariesFor(
  siteUrl: string,
  summariser: Summariser,
  client: Client,
  meter: Meter,
  reservedByRobots: Reserves,
): Promise<SiteSummaries> {
  const reserves = await readReservations(new URL(siteUrl), client, meter);
  function permits(address: string, { aiReserved, excerptLimit }: Entry): boolean {
    const url = new URL(address);
    return !aiReserved && excerptLimit > 0 && !reservedByRobots(url) && !reserves?.(url);
  }
  const canWrite = (): boolean => reserves !== undefined && summariser.isAvailable();
  return {
    permits,
    isWanted: (url, entry) => entry.summary === undefined && canWrite() && permits(url, entry),
    async write(url, { entry, running }) {
      if (!running || !canWrite() || !permits(url, entry)) return undefined;
      const { title, language, excerptLimit: limit } = entry;
      return summariser.write({ title, text: running.text, language, limit });
    },
  };
}
