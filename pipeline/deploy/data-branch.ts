/** The branch that holds data/crawl/, always in a single commit. */
import { existsSync, lstatSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, UserError } from "../errors.ts";
import { writeAtomically } from "../store/atomic.ts";
import { FORMER_SITES_FILE } from "../store/former-sites.ts";
import { tryLock } from "../store/lock.ts";
import { openStore, type Store } from "../store/store.ts";
import type { Remote } from "./remote.ts";
import { readStatuses, STATUS_FILE } from "./site-status.ts";

export const DATA_BRANCH = "crawl-data";

export function lockStore(store: Store): Disposable {
  const lock = tryLock(store.folder);
  if (!lock) throw new UserError(`${store.folder}: a crawl is running here. Wait for it to end, or stop it.`);
  return lock;
}

/** What belongs on the branch, and so never a journal, a draft or the lock. */
function filesOf(store: Store, ids = store.ids()): string[] {
  const others = [STATUS_FILE, FORMER_SITES_FILE].map((name) => join(store.folder, name));
  return [...ids.map(store.fileOf), ...others.filter((file) => existsSync(file))];
}

function requireReadable(fetched: Store, ids: string[], local: Store): void {
  try {
    if (filesOf(fetched).length === 0) throw new UserError("it holds no crawl data.");
    for (const file of filesOf(fetched, ids)) {
      if (!lstatSync(file).isFile()) throw new UserError(`${file}: is not a plain file.`);
    }
    readStatuses(fetched.folder);
    // A file is read to its end only where it is about to replace one.
    for (const id of ids) existsSync(local.fileOf(id)) ? fetched.read(id) : fetched.summary(id);
  } catch (error) {
    const cause = messageOf(error)
      .replaceAll(join(fetched.folder, "/"), "")
      .replace(/ Restore it .*/, " Delete it from the branch.");
    throw new UserError(`The branch ${DATA_BRANCH} is not used, and nothing was changed: ${cause}`, { cause: error });
  }
}

/**
 * Copies the branch's files, or those of the wanted sites, into the store. Returns the branch's commit, or undefined
 * where the remote says that there is no such branch yet. The caller holds the store's lock.
 */
export async function pullData(remote: Remote, store: Store, wanted?: Set<string>): Promise<string | undefined> {
  const snapshot = await remote.fetch(DATA_BRANCH);
  if (!snapshot) return undefined;
  const { commit, folder } = snapshot;
  const fetched = openStore(dirname(folder));
  renameSync(folder, fetched.folder);
  const ids = fetched.ids().filter((id) => wanted?.has(id) ?? true);
  requireReadable(fetched, ids, store);
  for (const file of filesOf(fetched, ids)) {
    writeAtomically(join(store.folder, basename(file)), readFileSync(file));
    // A runner's disk may not hold a large list twice.
    rmSync(file);
  }
  return commit;
}

/**
 * Replaces the commit that `pullData` returned, and says whether the branch had to change. The caller has erased what
 * is forbidden, which also writes any journal into its site's file.
 */
export async function pushData(remote: Remote, store: Store, pulled: string | undefined): Promise<boolean> {
  const names = filesOf(store).map((file) => basename(file));
  const content = { folder: store.folder, names, message: "Store the crawl data" };
  return (await remote.replace(DATA_BRANCH, content, pulled)) !== pulled;
}
