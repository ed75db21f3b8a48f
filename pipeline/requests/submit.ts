/** Takes a request from the evidence to a pull request, and merges that where it may. Fetches nothing from any site. */
import { messageOf, UserError } from "../errors.ts";
import { type GitHub, isRefusal, publishMerge } from "../github/api.ts";
import { loadUsableRegistry } from "../registry/registry.ts";
import type { SiteEvidence } from "../review/site-checks.ts";
import { changeSinceEvent } from "./admission.ts";
import type { Result } from "./answer.ts";
import { ALL_REQUESTS, branchName, branchPrefix, rivalIssues } from "./branches.ts";
import { type BranchCheckout, checkOut } from "./checkout.ts";
import { type Accepted, decide } from "./decide.ts";
import { authorOf, type IssueEvent } from "./issue-event.ts";
import { FOR_OPERATOR, pullText } from "./operator-text.ts";
import { closePull, markReviewed, merge, openPull, openPulls, type Pull } from "./pull-request.ts";
import type { RequestReading } from "./read.ts";
import type { OwnerRequest } from "./request.ts";

export type Submission = {
  github: GitHub;
  event: IssueEvent;
  /** A folder in the job's checkout. */
  clone: string;
  evidence: SiteEvidence;
  /** The @-mentions that notify the operator. */
  mentions: () => Promise<string>;
};

/** How often a request starts again because the default branch has moved on. */
const MAX_ATTEMPTS = 3;
const MAX_REBUILT = 3;

/** Closes what earlier versions of the issue opened, and returns the pull request of `branch` if there is one. */
async function closeOthers(
  { github, event }: Submission,
  checkout: BranchCheckout,
  branch?: string,
): Promise<Pull | undefined> {
  const pulls = await openPulls(github, branchPrefix(event.issue.number));
  for (const pull of pulls.filter((other) => other.branch !== branch)) {
    await closePull(github, pull);
    await checkout.deleteBranch(pull.branch);
  }
  return pulls.find((pull) => pull.branch === branch);
}

/** Two changes to one small file conflict in git, and the operator could then not merge the one that waits. */
async function rebuildRivals(github: GitHub, base: string, merged: Pull): Promise<void> {
  const waiting = (await openPulls(github, ALL_REQUESTS)).map(({ branch }) => branch);
  for (const issue of rivalIssues(merged.branch, waiting).slice(0, MAX_REBUILT)) {
    await github.send("POST", "/actions/workflows/request.yml/dispatches", { ref: base, inputs: { issue } });
  }
}

async function publish({ github, event }: Submission, pull: Pull): Promise<Result> {
  try {
    await publishMerge(github, event.repository.default_branch);
    await rebuildRivals(github, event.repository.default_branch, pull);
    return { kind: "merged", pull: pull.number };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { kind: "merged", pull: pull.number, forOperator: FOR_OPERATOR.notPublished(error.message) };
  }
}

async function propose(
  submission: Submission,
  checkout: BranchCheckout,
  request: OwnerRequest,
  decision: Accepted,
): Promise<Result | "outdated"> {
  const { github, event, mentions } = submission;
  const { files, holds } = decision;
  const base = event.repository.default_branch;
  const branch = branchName(event.issue.number, files);
  const text = pullText(request, event.issue, decision, holds.length > 0 ? await mentions() : "");
  let pull = await closeOthers(submission, checkout, branch);
  let commit: string;
  try {
    commit = await checkout.push(branch, files, text.title);
  } catch (error) {
    return { kind: "blocked", forOperator: FOR_OPERATOR.noBranch(messageOf(error)) };
  }
  await markReviewed(github, commit);
  try {
    pull ??= await openPull(github, branch, base, text);
  } catch (error) {
    if (!isRefusal(error, 403)) throw error;
    return { kind: "blocked", forOperator: FOR_OPERATOR.noPull(error.reason, github.repository, base, branch) };
  }
  if (holds.length > 0) return { kind: "waiting", pull: pull.number, holds };

  const isStillValid = async (): Promise<boolean> =>
    (await checkout.isCurrent()) && !(await changeSinceEvent(github, event.issue));
  const merged = await merge(github, pull, commit, isStillValid);
  if (merged === "outdated") return merged;
  if (merged !== "merged") return { kind: "blocked", forOperator: FOR_OPERATOR.notMerged(merged.refusal, pull.number) };
  await checkout.deleteBranch(branch);
  return publish(submission, pull);
}

export async function submit(submission: Submission, { request, faults }: RequestReading): Promise<Result> {
  const { github, event, clone, evidence } = submission;
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    await using checkout = await checkOut(clone, event.repository.default_branch);
    const change = await changeSinceEvent(github, event.issue);
    const decision: Result | Accepted = change
      ? { kind: change }
      : request
        ? await decide(request, authorOf(event), loadUsableRegistry(checkout.dataDir), { evidence })
        : { kind: "faulty", faults };
    if (decision.kind !== "accepted") {
      await closeOthers(submission, checkout);
      return decision;
    }
    const result = await propose(submission, checkout, request as OwnerRequest, decision);
    if (result !== "outdated") return result;
  }
  return { kind: "failed" };
}
