/**
 * Takes a request from the evidence to a pull request, and merges that where it may. It fetches nothing from any site.
 * What the operator reads is in English, like the rest of the operator's side.
 */
import { messageOf, UserError } from "../errors.ts";
import { type GitHub, howToAllowPulls, type Issue, isRefusal, publishMerge } from "../github/api.ts";
import { siteId } from "../policy/address.ts";
import { loadUsableRegistry } from "../registry/registry.ts";
import { reviewAsMarkdown } from "../review/render.ts";
import type { SiteEvidence } from "../review/site-checks.ts";
import { english } from "../wording/messages.ts";
import { bullets, codeSpan, type Result } from "./answer.ts";
import { type Accepted, decide } from "./decide.ts";
import { authorOf, changeSinceEvent, type IssueEvent } from "./issue.ts";
import {
  type BranchCheckout,
  branchName,
  checkOut,
  ensurePull,
  issuesOnSameFile,
  markReviewed,
  merge,
  openPulls,
  type PullText,
} from "./pull-request.ts";
import type { RequestReading } from "./read.ts";
import type { RequestTask } from "./request.ts";

type Submission = {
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
export const THEN_RETRY = "Then comment `/retry` here.";

const VERBS: Record<RequestTask, string> = {
  suggest: "Add",
  claim: "Apply the owner's settings for",
  exclude: "Change the exclusions of",
  remove: "Remove",
  restore: "Lift the removal of",
};

export const causeOf = (error: unknown): string => codeSpan(messageOf(error));

/** The title becomes a commit message, which stays for good: it names neither a page nor anything freely typed. */
function pullText({ number, user }: Issue, { request, review, waitsFor }: Accepted, mentions: string): PullText {
  const url = new URL(request.address);
  const subject = request.isPage ? `a page of ${siteId(new URL("/", url))}` : siteId(url);
  const reasons = waitsFor.map((reason) => english(`answers.waitsBecause.${reason}`)).join("; ");
  const parts = [
    `Requested by ${codeSpan(user.login)} (id ${user.id}). Closes #${number}.`,
    reasons && `${mentions} This waits for you to merge or close it, because ${reasons}.`,
    reasons &&
      `It is reviewed already, so ignore the banner about approving workflows. If it has conflicts, comment \`/retry\` on #${number} to have it made anew.`,
    reviewAsMarkdown(review),
  ];
  return { title: `${VERBS[request.task]} ${subject}`, body: parts.filter(Boolean).join("\n\n") };
}

/** Closes what earlier versions of the issue opened, but for the pull request of `branch`. */
async function closeOthers({ github, event }: Submission, checkout: BranchCheckout, branch?: string): Promise<void> {
  for (const pull of await openPulls(github, event.issue.number)) {
    if (pull.branch === branch) continue;
    await github.send("PATCH", `/pulls/${pull.number}`, { state: "closed" });
    await checkout.deleteBranch(pull.branch);
  }
}

/** Gives what the operator has to do where that fails. */
async function publish(github: GitHub, base: string, branch: string): Promise<string | undefined> {
  try {
    await publishMerge(github, base);
    // Two changes to one small file conflict in git, and the operator could then not merge the one that waits.
    for (const issue of (await issuesOnSameFile(github, branch)).slice(0, MAX_REBUILT)) {
      await github.send("POST", "/actions/workflows/request.yml/dispatches", { ref: base, inputs: { issue } });
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return `The change is merged, but publishing it could not be started: ${causeOf(error)}. Under Actions, enable and run the workflows Publish and Crawl.`;
  }
}

/** Undefined where the default branch or the issue has changed meanwhile. */
async function propose(
  submission: Submission,
  checkout: BranchCheckout,
  decision: Accepted,
): Promise<Result | undefined> {
  const { github, event, mentions } = submission;
  const [base, waits] = [event.repository.default_branch, decision.waitsFor.length > 0];
  const branch = branchName(event.issue.number, decision.files);
  const text = pullText(event.issue, decision, waits ? await mentions() : "");
  const blocked = (forOperator: string): Result => ({ kind: "blocked", forOperator });
  await closeOthers(submission, checkout, branch);

  const commit = await checkout
    .push(branch, decision.files, text.title)
    .catch((error) =>
      blocked(
        `The workflow could not push a branch: ${causeOf(error)}. Branch rules have to leave \`request/*\` free. ${THEN_RETRY}`,
      ),
    );
  if (typeof commit !== "string") return commit;
  await markReviewed(github, commit);

  const pull = await ensurePull(github, branch, base, text).catch((error) => {
    if (!isRefusal(error, 403)) throw error;
    const byHand = `/${github.repository}/compare/${base}...${branch}?expand=1`;
    return blocked(
      `The workflow may not open pull requests: ${codeSpan(error.reason)}. ${howToAllowPulls(github)} ${THEN_RETRY} Or [open this one yourself](${byHand}).`,
    );
  });
  if (typeof pull !== "number") return pull;
  if (waits) return { kind: "waiting", decision, pull };

  const isStillValid = async (): Promise<boolean> =>
    (await checkout.isCurrent()) && !(await changeSinceEvent(github, event.issue));
  const merged = await merge(github, { pull, commit, base, isStillValid }).catch((error) =>
    blocked(
      `Please merge #${pull} if it is still open. It passed the review with a live proof, but: ${causeOf(error)}. \`findling doctor\` names the rules that a workflow cannot meet.`,
    ),
  );
  if (merged !== true) return merged || undefined;
  await checkout.deleteBranch(branch);
  return { kind: "merged", decision, pull, forOperator: await publish(github, base, branch) };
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
      if (decision.kind !== "refused") return decision;
      return {
        ...decision,
        forOperator: `The review refused this. Mend the cause. ${THEN_RETRY}\n\n${bullets(decision.reasons.map(codeSpan))}`,
      };
    }
    const result = await propose(submission, checkout, decision);
    if (result) return result;
  }
  return { kind: "failed" };
}
