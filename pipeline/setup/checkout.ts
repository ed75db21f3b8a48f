/** What the git checkout around a data folder tells about the installation. */
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { askGit } from "../github/git.ts";

export type Checkout = {
  root?: string;
  /** owner/name, where the remote "origin" is on GitHub. */
  repository?: string;
  branch?: string;
  hasWorkflows: boolean;
};

// Covers https, ssh and scp syntax, and ssh aliases such as github.com-work.
const GITHUB_REMOTE =
  /^(?:[a-z+]+:\/\/)?(?:[^@/]+@)?(?:ssh\.|www\.)?github\.com(?:-[\w-]+)?(?::\d+)?[:/]\/?([\w-]+\/[\w.-]+?)(?:\.git)?\/*$/i;

export function repositoryOf(remote: string): string | undefined {
  return GITHUB_REMOTE.exec(remote.trim())?.[1];
}

export function pagesAddress(repository: string): string {
  const [owner = "", name = ""] = repository.split("/");
  const host = `${owner.toLowerCase()}.github.io`;
  return name.toLowerCase() === host ? `https://${host}/` : `https://${host}/${name}/`;
}

/** The folder itself, or the nearest one above it that exists. */
function nearestFolder(path: string): string {
  return existsSync(path) ? resolve(path) : nearestFolder(dirname(resolve(path)));
}

export async function readCheckout(dataDir: string): Promise<Checkout> {
  const ask = (...args: string[]): Promise<string | undefined> => askGit(args, { cwd: nearestFolder(dataDir) });
  const root = await ask("rev-parse", "--show-toplevel");
  const branch =
    (await ask("symbolic-ref", "--short", "refs/remotes/origin/HEAD")) ??
    (await ask("symbolic-ref", "--short", "HEAD"));
  return {
    root,
    repository: repositoryOf((await ask("config", "remote.origin.url")) ?? ""),
    branch: branch?.replace(/^origin\//, ""),
    hasWorkflows: root !== undefined && existsSync(join(root, ".github/workflows/crawl.yml")),
  };
}
