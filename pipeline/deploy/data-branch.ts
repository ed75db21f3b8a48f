/** The branch that holds data/crawl/, always in a single commit, and what the workflows remember there of each site. */
import { existsSync, lstatSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../errors.ts";
import { openRemote, type Remote } from "../github/remote.ts";
import { shortHash } from "../policy/hash.ts";
import { claimName } from "../registry/privileges.ts";
import type { Registry, Site } from "../registry/registry.ts";
import type { Config } from "../registry/schemas.ts";
import { eraseForbidden } from "../removal/erase.ts";
import { writeAtomically } from "../store/atomic.ts";
import { FORMER_SITES_FILE } from "../store/history.ts";
import { tryLock } from "../store/lock.ts";
import { openStore, type Store } from "../store/store.ts";
import { readFileAs } from "./step.ts";

export const DATA_BRANCH = "crawl-data";
export const STATUS_FILE = "ledger.json";

/**
 * Push protection would refuse all sites' data for one text that looks like a token. GitHub does not say which branch
 * it reads the exemption from, so the default branch has the same file.
 */
const EXEMPTION = { name: ".github/secret_scanning.yml", text: 'paths-ignore:\n  - "*.jsonl"\n' };

type SiteStatus = {
  /** The `siteFileVersion` for which the site was last crawled. It is stored under the name `listing`. */
  version?: string;
  /** Why the site's last crawl did not arrive. */
  missed?: string;
};

/** By the site's id. */
export type Statuses = Map<string, SiteStatus>;

const fileSchema = z.array(z.object({ id: z.string(), listing: z.string().optional(), missed: z.string().optional() }));

export function readStatuses(folder: string): Statuses {
  const file = join(folder, STATUS_FILE);
  const lines = existsSync(file) ? readFileAs(file, fileSchema) : [];
  return new Map(lines.map(({ id, listing, missed }) => [id, { version: listing, missed }]));
}

export function writeStatuses(folder: string, statuses: Statuses): void {
  const lines = [...statuses].map(([id, { version, missed }]) => JSON.stringify({ id, listing: version, missed }));
  writeAtomically(join(folder, STATUS_FILE), `[\n${lines.join(",\n")}\n]\n`);
}

/** Changes with anything that the site's file says, and with the address that its owner's proof has to name. */
export function siteFileVersion(site: Site, config: Config): string {
  const { file: _file, lineOf: _lineOf, ...fields } = site;
  return shortHash(JSON.stringify([fields, site.owner && claimName(site, config)]));
}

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

function requireReadable(fetched: Store, ids: string[]): void {
  try {
    if (filesOf(fetched).length === 0) throw new UserError("it holds no crawl data.");
    for (const file of filesOf(fetched, ids)) {
      if (!lstatSync(file).isFile()) throw new UserError(`${file}: is not a plain file.`);
    }
    readStatuses(fetched.folder);
    // This refuses a newer format.
    for (const id of ids) fetched.summary(id);
  } catch (error) {
    const cause = messageOf(error).replaceAll(join(fetched.folder, "/"), "");
    throw new UserError(`The branch ${DATA_BRANCH} is not used, and nothing was changed: ${cause}`, { cause: error });
  }
}

/**
 * Copies the branch's files, or those of the wanted sites, into the store. Returns the branch's commit, or undefined
 * where the remote says that there is no such branch yet. A damaged file replaces no whole one, and `onKept` is told.
 * The caller holds the store's lock.
 */
export async function pullData(
  remote: Remote,
  store: Store,
  wanted?: Set<string>,
  onKept?: (id: string) => void,
): Promise<string | undefined> {
  const snapshot = await remote.fetch(DATA_BRANCH);
  if (!snapshot) return undefined;
  const { commit, folder } = snapshot;
  const fetched = openStore(dirname(folder));
  renameSync(folder, fetched.folder);
  const ids = fetched.ids().filter((id) => wanted?.has(id) ?? true);
  requireReadable(fetched, ids);
  const kept = ids.filter((id) => existsSync(store.fileOf(id)) && fetched.damageOf(id) && !store.damageOf(id));
  for (const id of kept) onKept?.(id);
  const taken = ids.filter((id) => !kept.includes(id));
  for (const file of filesOf(fetched, taken)) {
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
  writeAtomically(join(store.folder, EXEMPTION.name), EXEMPTION.text);
  const names = [EXEMPTION.name, ...filesOf(store).map((file) => basename(file))];
  const content = { folder: store.folder, names, message: "Store the crawl data" };
  return (await remote.replace(DATA_BRANCH, content, pulled)) !== pulled;
}

/**
 * The branch's sites replace the local ones, and a listed site that only this folder has stays. So do those in `kept`,
 * whose file on the branch is damaged.
 */
export async function pull(
  registry: Registry,
  remoteName: string,
): Promise<{ folder: string; sites: number; erased: number; kept: string[] }> {
  const store = openStore(registry.dataDir);
  using remote = await openRemote(registry.dataDir, remoteName);
  using _lock = lockStore(store);
  const kept: string[] = [];
  if (!(await pullData(remote, store, undefined, (id) => kept.push(id)))) {
    throw new UserError(`The remote has no branch ${DATA_BRANCH} yet. The first run of the workflows creates it.`);
  }
  // Only the workflows use this file, and here no removal would take a site's name out of it.
  rmSync(join(store.folder, STATUS_FILE), { force: true });
  const erased = eraseForbidden(registry, store, Date.now());
  return { folder: store.folder, erased, kept, sites: store.ids().length };
}
