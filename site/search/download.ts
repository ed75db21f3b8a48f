/** Fetches the files of the index. The page and the worker both use this. */
import type { SearchFailure } from "../../pipeline/search/types.ts";

/** A download or a search that takes longer counts as failed, so that the next query can try again. */
export const TIMEOUT_MS = 30_000;

export function failure(name: SearchFailure, message: string): Error {
  return Object.assign(new Error(message), { name });
}

export async function download(url: string, cache?: RequestCache): Promise<ArrayBuffer> {
  const unreachable = (cause: unknown): never => {
    throw failure("IndexUnreachable", `${url} could not be loaded: ${cause}`);
  };
  const response = await fetch(url, { cache, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(unreachable);
  // Some hosts answer for a missing file with the start page.
  const isPage = response.ok && response.headers.get("content-type")?.includes("html");
  if (isPage || [404, 410].includes(response.status)) throw failure("IndexReplaced", `${url} is no longer there.`);
  return response.ok ? response.arrayBuffer().catch(unreachable) : unreachable(`status ${response.status}`);
}
