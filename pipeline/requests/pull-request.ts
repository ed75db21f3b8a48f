/** The pull request that stays as the record of a request. */
import { setTimeout as delay } from "node:timers/promises";
import { z } from "zod";
import { type GitHub, isRefusal, readAnswer } from "../github/api.ts";
import { SECOND } from "../policy/limits.ts";
import { BOT_LOGIN } from "./admission.ts";

export type PullText = { title: string; body: string };
export type Pull = { number: number; branch: string };

/** The name of the check in review.yml, which branch rules may require. */
const REVIEW_CHECK = "review";
/** A repository or its rules may allow only some. */
const MERGE_METHODS = ["squash", "merge", "rebase"];
const METHOD_NOT_ALLOWED = /(squash|rebase|merge commits?).* not (allowed|enabled)/i;
/** GitHub also refuses while it is still working out whether a new pull request can be merged. */
const PAUSES_MS = [0, SECOND, 4 * SECOND];

const pullSchema = z.object({
  number: z.number(),
  user: z.object({ login: z.string() }).nullish(),
  head: z.object({ ref: z.string() }),
});

/** Anyone can give a fork's branch the same name, so the author counts too. */
export async function openPulls(github: GitHub, branchPrefix: string): Promise<Pull[]> {
  const pulls = await Array.fromAsync(github.list("/pulls?state=open", pullSchema));
  return pulls
    .filter(({ user, head }) => user?.login === BOT_LOGIN && head.ref.startsWith(branchPrefix))
    .map(({ number, head }) => ({ number, branch: head.ref }));
}

export async function openPull(github: GitHub, branch: string, base: string, text: PullText): Promise<Pull> {
  const { number } = readAnswer(await github.sendOnce("POST", "/pulls", { ...text, head: branch, base }), pullSchema);
  return { number, branch };
}

export async function closePull(github: GitHub, { number }: Pull): Promise<void> {
  await github.send("PATCH", `/pulls/${number}`, { state: "closed" });
}

/** review.yml does not run by itself on what a job's token opens, so the review's result is reported from here. */
export async function markReviewed(github: GitHub, commit: string): Promise<void> {
  const description = "Reviewed for the author of the issue";
  await github.send("POST", `/statuses/${commit}`, { state: "success", context: REVIEW_CHECK, description });
}

/** Merges exactly `commit`, and only while `isStillValid`. A refusal comes with GitHub's reason. */
export async function merge(
  github: GitHub,
  { number }: Pull,
  commit: string,
  isStillValid: () => Promise<boolean>,
): Promise<"merged" | "outdated" | { refusal: string }> {
  let refusal = "";
  for (const pause of PAUSES_MS) {
    await delay(pause);
    if (!(await isStillValid())) return "outdated";
    for (const method of MERGE_METHODS) {
      try {
        await github.sendOnce("PUT", `/pulls/${number}/merge`, { sha: commit, merge_method: method });
        return "merged";
      } catch (error) {
        if (!isRefusal(error, 403, 405, 409, 422)) throw error;
        refusal = error.reason;
        if (!METHOD_NOT_ALLOWED.test(refusal)) break;
      }
    }
  }
  return { refusal };
}
