import { rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.ts";
import type { Registry } from "../registry/registry.ts";
import { eraseForbidden } from "../store/erase.ts";
import { openStore } from "../store/store.ts";
import { DATA_BRANCH, lockStore, pullData } from "./data-branch.ts";
import { openRemote } from "./remote.ts";
import { STATUS_FILE } from "./site-status.ts";

/** The branch's sites replace the local ones, and a listed site that only this folder has stays. */
export async function pull(
  registry: Registry,
  remoteName: string,
): Promise<{ folder: string; sites: number; erased: number }> {
  const store = openStore(registry.dataDir);
  using remote = await openRemote(registry.dataDir, remoteName);
  using _lock = lockStore(store);
  if (!(await pullData(remote, store))) {
    throw new UserError(`The remote has no branch ${DATA_BRANCH} yet. The first run of the workflows creates it.`);
  }
  // Only the workflows use this file, and here no removal would take a site's name out of it.
  rmSync(join(store.folder, STATUS_FILE), { force: true });
  const erased = eraseForbidden(registry, store, Date.now());
  return { folder: store.folder, erased, sites: store.ids().length };
}
