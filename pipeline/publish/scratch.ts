/** A temporary folder that does not outlive its work, even where that is interrupted. */
import { mkdtempSync, realpathSync } from "node:fs";
import { lstat, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DAY } from "../policy/limits.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}

/** SIGKILL leaves no time to clean up. No work takes a day, and another user's folder is simply refused. */
async function removeAbandoned(prefix: string): Promise<void> {
  const names = await readdir(tmpdir()).catch(() => []);
  const folders = names.filter((name) => name.startsWith(prefix)).map((name) => join(tmpdir(), name));
  await Promise.allSettled(
    folders.map(async (folder) => Date.now() - (await lstat(folder)).mtimeMs > DAY && remove(folder)),
  );
}

/** Calls `work` at once. A signal is held back until it has heeded `stopped` and the folder is gone. */
export async function inScratchFolder(
  prefix: string,
  work: (folder: string, stopped: AbortSignal) => Promise<void>,
): Promise<void> {
  const tidied = removeAbandoned(prefix);
  const stop = new AbortController();
  const holdBack = (signal: NodeJS.Signals): void => stop.abort(signal);
  for (const signal of SIGNALS) process.on(signal, holdBack);
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(tmpdir(), prefix));
    await work(realpathSync(folder), stop.signal);
  } finally {
    await tidied;
    if (folder) await remove(folder);
    for (const signal of SIGNALS) process.off(signal, holdBack);
    // Any other listener has had the signal already, and decides for itself.
    const { aborted, reason } = stop.signal;
    if (aborted && process.listenerCount(reason) === 0) process.kill(process.pid, reason);
  }
}
