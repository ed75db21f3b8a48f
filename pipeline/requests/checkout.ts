/** The default branch as it is on GitHub right now, in a folder of its own, and the way back to GitHub. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { askGit, git, jobGitEnvironment } from "../github/git.ts";
import { type ChangedFiles, writeChanges } from "./decide.ts";

export type BranchCheckout = {
  dataDir: string;
  /** Nobody has pushed to the default branch since. */
  isCurrent: () => Promise<boolean>;
  /** Makes `branch` on GitHub one commit on top of this checkout, and returns the commit. */
  push: (branch: string, files: ChangedFiles, message: string) => Promise<string>;
  deleteBranch: (branch: string) => Promise<unknown>;
} & AsyncDisposable;

/** `clone` is any folder in the job's own checkout, which stays as it is: the running code lies there. */
export async function checkOut(clone: string, defaultBranch: string): Promise<BranchCheckout> {
  const env = jobGitEnvironment();
  const [folder, ref] = [mkdtempSync(join(tmpdir(), "findling-checkout-")), `refs/heads/${defaultBranch}`];
  const inClone = (...args: string[]): Promise<string> => git(args, { cwd: clone, env });
  const inFolder = (...args: string[]): Promise<string> => git(args, { cwd: folder, env });
  await inClone("fetch", "--quiet", "--no-tags", "--depth=1", "origin", ref);
  const base = await inClone("rev-parse", "FETCH_HEAD");
  await inClone("worktree", "add", "--quiet", "--detach", folder, base);
  const dataDir = join(folder, "data");
  return {
    dataDir,
    isCurrent: async () => (await inClone("ls-remote", "origin", ref)).startsWith(base),
    async push(branch, files, message) {
      writeChanges(dataDir, files);
      await inFolder("add", "--all", "data");
      await inFolder("commit", "--quiet", "--no-gpg-sign", "-m", message);
      await inFolder("push", "--quiet", "--force", "origin", `HEAD:refs/heads/${branch}`);
      return inFolder("rev-parse", "HEAD");
    },
    // GitHub may have deleted it already.
    deleteBranch: (branch) => askGit(["push", "--quiet", "origin", `:refs/heads/${branch}`], { cwd: clone, env }),
    async [Symbol.asyncDispose]() {
      rmSync(folder, { recursive: true, force: true });
      await inClone("worktree", "prune");
    },
  };
}
