/**
 * Makes a push send each changed file as the difference to its earlier version.
 *
 * Git pairs a file with its earlier version by a hash of the name's last 16 characters, and pairs only the first file
 * with each hash. Sites' files mostly end alike ("-musterstadt.de.jsonl"), so nearly all would be sent whole. But a push
 * also reuses the differences that its repository holds already. So they are computed here beforehand, between two
 * throwaway commits in which each file is named by a hash.
 */
import { join } from "node:path";
import { shortHash } from "../policy/hash.ts";

/** Runs git in the repository `gitDir`. */
type Git = (args: string[], input?: string) => Promise<string>;

async function commitWithHashedNames(git: Git, commit: string, parent?: string): Promise<string> {
  const files = await git(["ls-tree", "-z", commit]);
  const tree = await git(
    ["mktree", "-z"],
    files.replace(/\t([^\0]+)/g, (_, name) => `\t${shortHash(name)}`),
  );
  return git(["commit-tree", "--no-gpg-sign", "-m", "Compare", ...(parent ? ["-p", parent] : []), tree]);
}

/** `previous` is the commit that was fetched with its whole history, and `next` the one to be pushed in its place. */
export async function prepareDeltas(git: Git, gitDir: string, previous: string, next: string): Promise<void> {
  // Otherwise the new files, which are in the index, would be packed whole.
  await git(["read-tree", "--empty"]);
  // From the bitmap a push learns which objects the remote has, although `previous` is no parent of `next`.
  await git(["repack", "-a", "-d", "--quiet", "--window=0", "--write-bitmap-index"]);
  const before = await commitWithHashedNames(git, previous);
  await git(["update-ref", "refs/compared", await commitWithHashedNames(git, next, before)]);
  // A bundle holds the differences between the two commits, and unbundling stores them as they are.
  const bundle = join(gitDir, "deltas.bundle");
  await git(["-c", "pack.window=1", "bundle", "create", "--quiet", bundle, `${before}..refs/compared`]);
  await git(["-c", "core.compression=1", "bundle", "unbundle", bundle]);
}
