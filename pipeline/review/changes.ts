/** How two data folders differ, by the bytes of their files, and whether that touches a broken file. No symbolic link is followed. */
import { type Dirent, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { bareHost } from "../policy/address.ts";
import { readYamlFile } from "../registry/files.ts";
import type { Problem } from "../registry/problems.ts";
import { hasUnreadableFolder, type Reading, type Registry } from "../registry/registry.ts";
import { siteSchema } from "../registry/schemas.ts";

export type FileChange = {
  /** From the data folder, with forward slashes. */
  path: string;
  kind: "added" | "changed" | "deleted";
  /** In the request it is a symbolic link or a special file. */
  special: boolean;
};

function* walk(root: string, folder = ""): Generator<[path: string, item: Dirent]> {
  for (const item of readdirSync(join(root, folder), { withFileTypes: true })) {
    // A name that is not UTF-8 cannot be opened by the text that it was read as.
    if (item.isDirectory() && !item.name.includes("\ufffd")) yield* walk(root, `${folder}${item.name}/`);
    else yield [folder + item.name, item];
  }
}

function filesOf(root: string): Map<string, Dirent> {
  return new Map(lstatSync(root, { throwIfNoEntry: false }) ? walk(root) : []);
}

function isSame(old: string, current: string): boolean {
  const [before, after] = [lstatSync(old), lstatSync(current)];
  if (before.isSymbolicLink() && after.isSymbolicLink()) return readlinkSync(old) === readlinkSync(current);
  const comparable = before.isFile() && after.isFile() && before.size === after.size;
  return comparable && readFileSync(old).equals(readFileSync(current));
}

export function changesBetween(baseDir: string, headDir: string): FileChange[] {
  const [base, head] = [filesOf(baseDir), filesOf(headDir)];
  const changes: FileChange[] = [];
  for (const [path, item] of head) {
    if (base.has(path) && isSame(join(baseDir, path), join(headDir, path))) continue;
    changes.push({ path, kind: base.has(path) ? "changed" : "added", special: !item.isFile() });
  }
  for (const path of base.keys()) {
    // Git ignores what a crawl wrote, so a request lacks it without having deleted it.
    if (!head.has(path) && !path.startsWith("crawl/")) changes.push({ path, kind: "deleted", special: false });
  }
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

type Files = Omit<Reading, "config">;

/** Whether a broken or second file may be about this address's host, so that nothing tells who owns what there. */
export function isHostUnclear(address: string, base: Pick<Registry, "withheld" | "duplicates">): boolean {
  const { withheld = [], duplicates = [] } = base;
  const unclear = [...withheld, ...duplicates.map(({ file }) => readYamlFile(file, siteSchema).value)];
  return unclear.some((site) => !site?.url || bareHost(new URL(site.url)) === bareHost(new URL(address)));
}

function addressesChanged({ dataDir, sites, removals }: Files, changes: FileChange[]): string[] {
  const files = new Set(changes.map(({ path }) => join(dataDir, path)));
  const ids = new Set(changes.flatMap(({ path }) => /^media\/([^/]+)\//.exec(path)?.[1] ?? []));
  return [
    ...sites.flatMap(({ file, id, url }) => (files.has(file) || ids.has(id) ? url : [])),
    ...removals.flatMap(({ file, site, page }) => (files.has(file) ? (site ?? page ?? []) : [])),
  ];
}

/**
 * Whether the base's mistakes lie in a changed file, or on a host that the changes are about. Any other mistake must
 * not stop an owner, least of all a removal.
 */
export function touchesMistakes(base: Files, head: Files, changes: FileChange[]): boolean {
  const changed = new Set(changes.map(({ path }) => join(base.dataDir, path)));
  if (hasUnreadableFolder(base) || base.problems.some(({ file }) => changed.has(file))) return true;
  const addresses = new Set([...addressesChanged(base, changes), ...addressesChanged(head, changes)]);
  return addresses.values().some((address) => isHostUnclear(address, base));
}

/** The problems in files that had none before the request. */
export function newProblems(base: Files, head: Files): Problem[] {
  const known = new Set(base.problems.map(({ file }) => relative(base.dataDir, file)));
  return head.problems.filter(({ file }) => !known.has(relative(head.dataDir, file)));
}
