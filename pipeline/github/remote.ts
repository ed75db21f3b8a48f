/**
 * Branches of the remote repository, read and written through a scratch repository. The checkout's own is never
 * touched, so erased entries do not pile up in its objects.
 */

import { mkdirSync, mkdtempDisposableSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../errors.ts";
import { shortHash } from "../policy/hash.ts";
import { askGit, git, jobGitEnvironment, withRetries } from "./git.ts";

export type Snapshot = { commit: string; folder: string };

/** Files by their path in `folder`, and the message of the commit that is to hold them. */
type Content = { folder: string; names: string[]; message: string };

export type Remote = {
  /** The branch's commit. Undefined only where the remote has answered, and has no such branch. */
  tip: (branch: string) => Promise<string | undefined>;
  /** The branch's newest files, if there is such a branch. The folder lasts until the next `fetch`. */
  fetch: (branch: string, options?: { withoutHistory?: boolean }) => Promise<Snapshot | undefined>;
  /**
   * Makes these files the branch's only commit, and returns that. `previous` is the commit that `fetch` gave: if the
   * branch has moved on since, this fails.
   */
  replace: (branch: string, content: Content, previous: string | undefined) => Promise<string>;
  /** Makes the branch one commit on top of the last `fetch`, in whose folder these files have changed. Returns the commit. */
  pushChanges: (branch: string, content: Content) => Promise<string>;
  /** It may be gone already. */
  delete: (branch: string) => Promise<unknown>;
} & Disposable;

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

/**
 * Makes the push of `next` send each changed file as the difference to its version in `previous`.
 *
 * Git pairs a file with its earlier version by a hash of the name's last 16 characters, and pairs only the first file
 * with each hash. Sites' files mostly end alike ("-musterstadt.de.jsonl"), so nearly all would be sent whole. But a push
 * also reuses the differences that its repository holds already. So they are computed here beforehand, between two
 * throwaway commits in which each file is named by a hash.
 */
async function prepareDeltas(git: Git, gitDir: string, previous: string, next: string): Promise<void> {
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

/** `name` is a remote of the checkout around `dataDir`, or an address. */
export async function openRemote(dataDir: string, name = "origin"): Promise<Remote> {
  const root = await askGit(["rev-parse", "--show-toplevel"], { cwd: dataDir });
  const configured = root && (await askGit(["remote", "get-url", "--", name], { cwd: root }));
  if (!configured && !/[/:\\]/.test(name)) {
    throw new UserError(`${dataDir}: lies in no git checkout with a remote "${name}". Give an address with --remote.`);
  }
  const [url, cwd] = configured ? [configured, root] : [name, process.cwd()];
  const { path: scratch, remove } = mkdtempDisposableSync(join(tmpdir(), "findling-git-"));
  const env = { ...jobGitEnvironment(), GIT_DIR: join(scratch, "git"), GIT_INDEX_FILE: join(scratch, "index") };
  const run = (...args: string[]): Promise<string> => git(args, { cwd, env });
  const runIn = (folder: string, args: string[], input?: string): Promise<string> =>
    git(args, { cwd: folder, env: { ...env, GIT_WORK_TREE: resolve(folder) }, input });
  await run("init", "--quiet", "--bare", "--template=").catch((error) => {
    remove();
    throw error;
  });

  async function tip(branch: string): Promise<string | undefined> {
    const heads = await withRetries(() => run("ls-remote", "--heads", "--", url));
    if (!heads)
      throw new UserError(`The remote "${name}" shows no branch at all. Push to it first, or check its address.`);
    return new RegExp(`^(\\w+)\\trefs/heads/${RegExp.escape(branch)}$`, "m").exec(heads)?.[1];
  }

  async function writeTree({ folder, names }: Content): Promise<string> {
    const paths = names.map((file) => `${file}\0`).join("");
    await runIn(folder, ["update-index", "--add", "--remove", "-z", "--stdin"], paths);
    return run("write-tree");
  }

  const push = (commit: string, branch: string, force: string): Promise<string> =>
    withRetries(() => run("push", "--quiet", force, "--", url, `${commit}:refs/heads/${branch}`)).then(() => commit);

  return {
    tip,
    async fetch(branch, { withoutHistory } = {}) {
      if (!(await tip(branch))) return undefined;
      const ref = `refs/heads/${branch}`;
      const depth = withoutHistory ? ["--depth=1"] : [];
      await withRetries(() => run("fetch", "--quiet", "--no-tags", ...depth, "--", url, `+${ref}:refs/fetched`));
      const folder = join(scratch, "tree", "files");
      rmSync(dirname(folder), { recursive: true, force: true });
      mkdirSync(folder, { recursive: true });
      await run("read-tree", "refs/fetched");
      await runIn(folder, ["checkout-index", "--all"]);
      return { commit: await run("rev-parse", "refs/fetched"), folder };
    },
    async replace(branch, content, previous) {
      await run("read-tree", "--empty");
      const tree = await writeTree(content);
      // A commit that someone added by hand has a parent, whose files must not live on.
      if (previous && (await run("cat-file", "commit", previous)).startsWith(`tree ${tree}\nauthor `)) return previous;
      const commit = await run("commit-tree", "--no-gpg-sign", "-m", content.message, tree);
      if (previous) await prepareDeltas((args, input) => git(args, { cwd, env, input }), env.GIT_DIR, previous, commit);
      return push(commit, branch, `--force-with-lease=refs/heads/${branch}:${previous ?? ""}`);
    },
    async pushChanges(branch, content) {
      const tree = await writeTree(content);
      const commit = await run("commit-tree", "--no-gpg-sign", "-m", content.message, "-p", "refs/fetched", tree);
      return push(commit, branch, "--force");
    },
    delete: (branch) => askGit(["push", "--quiet", "--", url, `:refs/heads/${branch}`], { cwd, env }),
    [Symbol.dispose]: remove,
  };
}
