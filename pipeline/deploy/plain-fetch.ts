import { Agent, fetch as undiciFetch } from "undici";
import type { Network } from "../net/network.ts";

/** `fetch` for the installation's own addresses. `connectTo` sends every connection to one loopback port. */
export function fetchThrough(connectTo: Network | undefined): typeof fetch {
  if (!connectTo) return fetch;
  const dispatcher = new Agent({
    connect: ({ protocol, host }, callback) => connectTo.dial(new URL(`${protocol}//${host}`), "", callback),
  });
  return ((url: string, options: object) => undiciFetch(url, { ...options, dispatcher })) as unknown as typeof fetch;
}
