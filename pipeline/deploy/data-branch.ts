/** The branch that holds data/crawl/, always in a single commit. */
import { existsSync, lstatSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, UserError } from "../errors.ts";
import { writeAtomically } from "../store/atomic.ts";
import { tryLock } from "../store/lock.ts";
import { openStore, type Store } from "../store/store.ts";
import { LEDGER, readLedger } from "./ledger.ts";
import type { Remote } from "./remote.ts";

export const DATA_BRANCH = "crawl-data";

export function lockStore(store: Store): Disposable {
  const lock = tryLock(store.folder);
  if (!lock) throw new UserError(`${store.folder}: a crawl is running here. Wait for it to end, or stop it.`);
  return lock;
}

/** Sites' files and the ledger, and so never a journal, a draft or the lock. */
function filesOf(store: Store, ids = store.ids()): string[] {
  const ledger = join(store.folder, LEDGER);
  return [...ids.map(store.fileOf), ...(existsSync(ledger) ? [ledger] : [])];
}

function requireSound(fetched: Store, ids: string[], local: Store): void {
  try {
    if (filesOf(fetched).length === 0) throw new UserError("it holds no crawl data.");
    for (const file of filesOf(fetched, ids)) {
      if (!lstatSync(file).isFile()) throw new UserError(`${file}: is not a plain file.`);
    }
    readLedger(fetched.folder);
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
 * Lays the branch's files, or those of the wanted sites, over the store. Returns the branch's commit, or undefined
 * where the remote says that there is no such branch yet. The caller holds the store's lock.
 */
export async function pullData(remote: Remote, store: Store, wanted?: Set<string>): Promise<string | undefined> {
  if (!(await remote.tip(DATA_BRANCH))) return undefined;
  const { commit, folder } = await remote.fetch(DATA_BRANCH);
  const fetched = openStore(dirname(folder));
  renameSync(folder, fetched.folder);
  const ids = fetched.ids().filter((id) => wanted?.has(id) ?? true);
  requireSound(fetched, ids, store);
  for (const file of filesOf(fetched, ids)) {
    writeAtomically(join(store.folder, basename(file)), readFileSync(file));
    // A runner's disk may not hold a large list twice.
    rmSync(file);
  }
  return commit;
}

/** Returns whether the branch had to change. The caller has erased what is forbidden, which also ends any journal. */
export function pushData(remote: Remote, store: Store, lease: string | undefined): Promise<boolean> {
  const names = filesOf(store).map((file) => basename(file));
  return remote.replace(DATA_BRANCH, { folder: store.folder, names }, lease);
}
