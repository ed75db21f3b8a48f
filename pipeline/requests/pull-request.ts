/**
 * The branch and the pull request that stay as the record of a request. A branch is named `request/ISSUE-SITE-CONTENT`,
 * where the last two are hashes.
 */

import pRetry from "p-retry";
import { z } from "zod";
import { messageOf } from "../errors.ts";
import { BOT_LOGIN, type GitHub, isOutage, publishMerge, readAnswer, retryOutages, userSchema } from "../github/api.ts";
import { shortHash } from "../policy/hash.ts";
import type { ChangedFiles } from "./decide.ts";

export type PullText = { title: string; body: string };
type Pull = { number: number; branch: string };

const ALL_REQUESTS = "request/";
/** A repository or its rules may allow only some. */
const MERGE_METHODS = ["squash", "merge", "rebase"];
const METHOD_NOT_ALLOWED = /(squash|rebase|merge commits?).* not (allowed|enabled)/i;

const pullSchema = z.object({ number: z.number(), user: userSchema, head: z.object({ ref: z.string() }) });

const hash = (text: string): string => shortHash(text).slice(0, 8);

/** Other content gets another branch and pull request, so that none changes after the operator has looked at it. */
export function branchName(issue: number, files: ChangedFiles): string {
  const paths = [...files.keys()];
  const siteFile = paths.find((path) => path.startsWith("sites/")) ?? paths.join();
  return `${ALL_REQUESTS}${issue}-${hash(siteFile)}-${hash(JSON.stringify([...files]))}`;
}

/** Those of one issue, or of all. Anyone can give a fork's branch the same name, so the author counts too. */
export async function openPulls(github: GitHub, issue?: number): Promise<Pull[]> {
  const pulls = await Array.fromAsync(github.list("/pulls?state=open", pullSchema));
  const prefix = ALL_REQUESTS + (issue ? `${issue}-` : "");
  const own = pulls.filter(({ user, head }) => user.login === BOT_LOGIN && head.ref.startsWith(prefix));
  return own.map(({ number, head }) => ({ number, branch: head.ref }));
}

/** The other issues whose pull request changes the same site's file as `branch`, and so may conflict with it. */
export async function issuesOnSameFile(github: GitHub, branch: string): Promise<string[]> {
  const parts = (name: string): string[] => name.slice(ALL_REQUESTS.length).split("-");
  const [own, site] = parts(branch);
  const others = (await openPulls(github)).map((pull) => parts(pull.branch));
  return others.flatMap(([issue, other]) => (issue && issue !== own && other === site ? issue : []));
}

/** Gives the number of the branch's pull request, which it opens if there is none. */
export function ensurePull(github: GitHub, branch: string, base: string, text: PullText): Promise<number> {
  return retryOutages(async () => {
    const open = (await openPulls(github)).find((pull) => pull.branch === branch);
    if (open) return open.number;
    return readAnswer(await github.sendOnce("POST", "/pulls", { ...text, head: branch, base }), pullSchema).number;
  });
}

type Merging = { pull: number; commit: string; base: string; isStillValid: () => Promise<boolean> };

/** Merges exactly `commit`, or gives false once that is no longer valid. Throws GitHub's last refusal. */
export function merge(github: GitHub, { pull, commit, base, isStillValid }: Merging): Promise<boolean> {
  const isMerged = async (): Promise<boolean> =>
    (await github.find(`/pulls/${pull}`, z.object({ merged: z.boolean() })))?.merged === true;

  async function mergeBy([method, ...others]: string[]): Promise<boolean> {
    try {
      await github.sendOnce("PUT", `/pulls/${pull}/merge`, { sha: commit, merge_method: method });
      return true;
    } catch (error) {
      if (others.length > 0 && METHOD_NOT_ALLOWED.test(messageOf(error))) return mergeBy(others);
      if (await isMerged()) return true;
      throw error;
    }
  }

  // GitHub also refuses while it is still working out whether a new pull request can be merged.
  return pRetry(async () => ((await isStillValid()) ? mergeBy(MERGE_METHODS) : isMerged()), {
    retries: 2,
    factor: 4,
    // The merge may have happened, and a removal must not wait for the weekly run. Publishing once too often does no harm.
    onFailedAttempt: ({ error }) => (isOutage(error) ? publishMerge(github, base).catch(() => {}) : undefined),
  });
}
