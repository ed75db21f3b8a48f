/** Running git, also as a workflow's job. */

import { execFile } from "node:child_process";
import pRetry from "p-retry";
import { codeOf, UserError } from "../errors.ts";
import { BOT_LOGIN } from "./api.ts";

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

/** GitHub's codes for a push that a branch protection rule, a ruleset or push protection forbids. */
export const FORBIDDEN_PUSH = /\bGH0(06|13)\b/;

/** For a command that talks to the remote, and is safe to repeat. */
export function withRetries(command: () => Promise<string>): Promise<string> {
  return pRetry(command, { retries: 2, factor: 3, shouldRetry: ({ error }) => !FORBIDDEN_PUSH.test(error.message) });
}

/** For a question to which a failure is an answer too. */
export function askGit(args: string[], options: GitOptions): Promise<string | undefined> {
  return git(args, options).catch(() => undefined);
}

/** When the checkout's newest commit was made, in milliseconds since 1970. */
export async function lastCommitTime(cwd: string): Promise<number> {
  return Date.parse(await git(["log", "-1", "--format=%cI"], { cwd }));
}

/** Lets git commit and push as the job. Settings go through the environment, so that the token is neither on a command line nor on disk. */
export function jobGitEnvironment(): NodeJS.ProcessEnv {
  const { GITHUB_TOKEN: token, GITHUB_SERVER_URL: server, GIT_CONFIG_COUNT: inherited } = process.env;
  const pairs = [
    ["core.autocrlf", "false"],
    ["gc.auto", "0"],
    ["user.name", BOT_LOGIN],
    ["user.email", `41898282+${BOT_LOGIN}@users.noreply.github.com`],
    ["http.lowSpeedLimit", "1000"],
    ["http.lowSpeedTime", "120"],
  ];
  if (token && server)
    pairs.push([`http.${server}/.extraHeader`, `Authorization: Basic ${btoa(`x-access-token:${token}`)}`]);
  const first = Number(inherited ?? 0);
  const variables = pairs.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(first + pairs.length) };
}
