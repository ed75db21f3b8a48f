/** How two data folders differ, by the bytes of their files. No symbolic link is followed. */
import { type Dirent, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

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
