import { execFile } from "node:child_process";
import { codeOf, UserError } from "../errors.ts";

export type GitOptions = { cwd: string; env?: NodeJS.ProcessEnv; input?: string };

/** Runs git and returns what it printed. Any failure throws, with git's own words. */
export function git(args: string[], { cwd, env, input }: GitOptions): Promise<string> {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: Infinity };
  return new Promise((resolve, reject) => {
    const child = execFile("git", args, options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout.trimEnd());
      const cause = codeOf(error) === "ENOENT" ? "git is not installed." : stderr.trim() || error.message;
      reject(new UserError(`git ${args.find((arg) => /^\w[\w-]*$/.test(arg))} failed: ${cause}`));
    });
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** For a question to which a failure is an answer too. */
export function askGit(args: string[], options: GitOptions): Promise<string | undefined> {
  return git(args, options).catch(() => undefined);
}

/** When the checkout's newest commit was made, in milliseconds since 1970. */
export async function lastCommitTime(cwd: string): Promise<number> {
  return Date.parse(await git(["log", "-1", "--format=%cI"], { cwd }));
}
