import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder, writeFiles } from "../support/data.ts";

export function git(cwd: string, args: string[], env = {}) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@search.example", "-c", "commit.gpgSign=false"];
  return execFileSync("git", [...identity, ...args], {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  }).trimEnd();
}

/** A bare repository in place of the one on GitHub, and the operator's clone of it. */
export function repository(files: Record<string, string>) {
  const [bare, clone] = [temporaryFolder(), temporaryFolder()];
  git(bare, ["init", "--bare", "--initial-branch=main"]);
  git(clone, ["init", "--initial-branch=main"]);
  git(clone, ["remote", "add", "origin", bare]);

  /** Changes files on main; null deletes one. */
  function merge(changes: Record<string, string | null>, date = new Date()) {
    for (const [name, content] of Object.entries(changes)) {
      if (content === null) rmSync(join(clone, name));
      else writeFiles(clone, { [name]: content });
    }
    git(clone, ["add", "--all"]);
    git(clone, ["commit", "--allow-empty", "-m", "Change"], { GIT_COMMITTER_DATE: date.toISOString() });
    git(clone, ["push", "origin", "main"]);
  }
  merge({ ".gitignore": "/data/crawl/\n", "data/sites/.gitkeep": "", ...files });

  return {
    bare,
    clone,
    merge,
    branches: () => git(bare, ["branch", "--format=%(refname:short)"]).split("\n"),
    dataCommits: () => git(bare, ["rev-list", "crawl-data"]).split("\n"),
    dataFiles: () => git(bare, ["ls-tree", "--name-only", "crawl-data"]).split("\n"),
    stored: (file: string) => git(bare, ["show", `crawl-data:${file}`]),
    allStored: () => git(bare, ["show", "crawl-data"]),
  };
}
