/** The installation's own published site. Reading it is no crawl, so the crawl policy does not apply. */

import { randomUUID } from "node:crypto";
import pRetry from "p-retry";
import { Agent, fetch as undiciFetch } from "undici";
import { z } from "zod";
import { messageOf, UserError } from "../errors.ts";
import type { Network } from "../net/network.ts";
import { REQUEST } from "../policy/limits.ts";
import { BUILD_FILE, type BuildStamp } from "../publish/hosting.ts";
import { duration } from "../text.ts";
import { pollingFor } from "./step.ts";

/** `fetch` for the installation's own addresses. `connectTo` sends every connection to one loopback port. */
export function fetchThrough(connectTo: Network | undefined): typeof fetch {
  if (!connectTo) return fetch;
  const dispatcher = new Agent({
    connect: ({ protocol, host }, callback) => connectTo.dial(new URL(`${protocol}//${host}`), "", callback),
  });
  return ((url: string, options: object) => undiciFetch(url, { ...options, dispatcher })) as unknown as typeof fetch;
}

export const buildSchema = z.object({ id: z.string(), built: z.iso.datetime() });

export type LiveSite = { url: string; connectTo?: Network };

/** Throws a `UserError` that says why the file could not be had. */
export async function readLive({ url, connectTo }: LiveSite, path: string): Promise<string> {
  const address = new URL(path, url);
  try {
    const signal = AbortSignal.timeout(REQUEST.timeoutMs);
    // The query gets past those caches that tell queries apart.
    const response = await fetchThrough(connectTo)(`${address}?${randomUUID()}`, { signal });
    const text = await response.text();
    if (!response.ok) throw new Error(`it answers ${response.status}`);
    return text;
  } catch (error) {
    throw new UserError(`${address} cannot be read: ${messageOf((error as Error).cause ?? error)}.`);
  }
}

export async function readLiveBuild(site: LiveSite): Promise<BuildStamp> {
  const text = await readLive(site, BUILD_FILE);
  try {
    return buildSchema.parse(JSON.parse(text));
  } catch {
    throw new UserError(`${site.url} serves something other than a build of this Findling.`);
  }
}

/** Pages lets its caches keep a file for ten minutes, so an old build is a fault only once `waitMs` have passed. */
export async function waitForBuild(site: LiveSite, id: string, waitMs: number): Promise<void> {
  async function requireBuild(): Promise<void> {
    const live = await readLiveBuild(site).catch((error) => {
      throw new Error(`${messageOf(error)} If the site has a domain of its own, check its DNS records.`);
    });
    if (live.id === id) return;
    throw new Error(
      `${site.url} still serves the build ${live.id} of ${live.built}. Pages has kept the old site, or a cache in front of it has.`,
    );
  }

  await pRetry(requireBuild, pollingFor(waitMs)).catch((error) => {
    throw new UserError(`GitHub accepted the build ${id}, but ${duration(waitMs)} later ${messageOf(error)}`);
  });
}
