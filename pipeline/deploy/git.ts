import { spawnSync } from "node:child_process";
import { codeOf, messageOf, UserError } from "../errors.ts";

export type GitOptions = { cwd: string; env?: NodeJS.ProcessEnv; input?: string };

/** Runs git and returns what it printed. Any failure throws, with git's own words. */
export function git(args: string[], { cwd, env, input }: GitOptions): string {
  const { error, status, stdout, stderr } = spawnSync("git", args, {
    cwd,
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 256 * 1024 * 1024,
  });
  if (status === 0) return stdout.trimEnd();
  const cause = codeOf(error) === "ENOENT" ? "git is not installed." : stderr?.trim() || messageOf(error ?? status);
  throw new UserError(`git ${args[0]} failed: ${cause}`);
}

/** For a question to which a failure is an answer too. */
export function askGit(args: string[], options: GitOptions): string | undefined {
  try {
    return git(args, options);
  } catch {
    return undefined;
  }
}
