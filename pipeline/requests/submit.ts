/**
 * Takes a request from the evidence to a pull request, and merges that where it may. It fetches nothing from any site.
 * What the operator reads is in English, like the rest of the operator's side.
 */
import { join } from "node:path";
import { messageOf, UserError } from "../errors.ts";
import {
  type GitHub,
  howToAllowPulls,
  type Issue,
  isRefusal,
  publishMerge,
  REVIEW_CHECK,
  startWorkflow,
} from "../github/api.ts";
import type { Remote, Snapshot } from "../github/remote.ts";
import { siteId } from "../policy/address.ts";
import { loadUsableRegistry } from "../registry/registry.ts";
import { reviewAsMarkdown } from "../review/render.ts";
import type { SiteEvidence } from "../review/site-checks.ts";
import { english } from "../wording/messages.ts";
import { bullets, codeSpan, paragraphs, type Result } from "./answer.ts";
import { type Accepted, decide, writeChanges } from "./decide.ts";
import { authorOf, changeSinceEvent, type IssueEvent } from "./issue.ts";
import { branchName, ensurePull, issuesOnSameFile, merge, openPulls, type PullText } from "./pull-request.ts";
import type { RequestReading } from "./read.ts";
import type { RequestTask } from "./request.ts";

type Submission = {
  github: GitHub;
  event: IssueEvent;
  remote: Remote;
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

/** GitHub has refused a step. The message tells the operator what to do. */
class Blocked extends Error {}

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
  return { title: `${VERBS[request.task]} ${subject}`, body: paragraphs(parts) };
}

/** Closes what earlier versions of the issue opened, but for the pull request of `branch`. */
async function closeOthers({ github, event, remote }: Submission, branch?: string): Promise<void> {
  for (const pull of await openPulls(github, event.issue.number)) {
    if (pull.branch === branch) continue;
    await github.send("PATCH", `/pulls/${pull.number}`, { state: "closed" });
    await remote.delete(pull.branch);
  }
}

/** Gives what the operator has to do where that fails. */
async function publish(github: GitHub, base: string, branch: string): Promise<string | undefined> {
  try {
    await publishMerge(github, base);
    // Two changes to one small file conflict in git, and the operator could then not merge the one that waits.
    for (const issue of (await issuesOnSameFile(github, branch)).slice(0, MAX_REBUILT)) {
      await startWorkflow(github, "request.yml", base, { issue });
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return `The change is merged, but publishing it could not be started: ${causeOf(error)}. Under Actions, enable and run the workflows Publish and Crawl.`;
  }
}

/** Undefined where the default branch or the issue has changed meanwhile. */
async function propose(submission: Submission, newest: Snapshot, decision: Accepted): Promise<Result | undefined> {
  const { github, event, remote, mentions } = submission;
  const [base, waits] = [event.repository.default_branch, decision.waitsFor.length > 0];
  const branch = branchName(event.issue.number, decision.files);
  const text = pullText(event.issue, decision, waits ? await mentions() : "");
  await closeOthers(submission, branch);

  writeChanges(join(newest.folder, "data"), decision.files);
  const names = Array.from(decision.files.keys(), (path) => `data/${path}`);
  const content = { folder: newest.folder, names, message: text.title };
  const commit = await remote.pushChanges(branch, content).catch((error) => {
    const advice = `Branch rules have to leave \`request/*\` free. ${THEN_RETRY}`;
    throw new Blocked(`The workflow could not push a branch: ${causeOf(error)}. ${advice}`);
  });
  // review.yml waits for an approval on what a job's token opens, so the review's result is reported from here.
  const description = "Reviewed for the author of the issue";
  await github.send("POST", `/statuses/${commit}`, { state: "success", context: REVIEW_CHECK, description });

  const pull = await ensurePull(github, branch, base, text).catch((error) => {
    if (!isRefusal(error, 403)) throw error;
    const byHand = `/${github.repository}/compare/${base}...${branch}?expand=1`;
    throw new Blocked(
      `The workflow may not open pull requests: ${codeSpan(error.reason)}. ${howToAllowPulls(github)} ${THEN_RETRY} Or [open this one yourself](${byHand}).`,
    );
  });
  if (waits) return { kind: "waiting", decision, pull };

  const isStillValid = async (): Promise<boolean> =>
    (await remote.tip(base)) === newest.commit && !(await changeSinceEvent(github, event.issue));
  const merged = await merge(github, { pull, commit, base, isStillValid }).catch((error) => {
    throw new Blocked(
      `Please merge #${pull} if it is still open. It passed the review with a live proof, but: ${causeOf(error)}. \`findling doctor\` names the rules that a workflow cannot meet.`,
    );
  });
  if (!merged) return undefined;
  await remote.delete(branch);
  return { kind: "merged", decision, pull, forOperator: await publish(github, base, branch) };
}

export async function submit(submission: Submission, { request, faults }: RequestReading): Promise<Result> {
  const { github, event, remote, evidence } = submission;
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    const newest = await remote.fetch(event.repository.default_branch, { withoutHistory: true });
    if (!newest) break;
    const change = await changeSinceEvent(github, event.issue);
    const decision: Result | Accepted = change
      ? { kind: change }
      : request
        ? await decide(request, authorOf(event), loadUsableRegistry(join(newest.folder, "data")), { evidence })
        : { kind: "faulty", faults };
    if (decision.kind !== "accepted") {
      await closeOthers(submission);
      if (decision.kind !== "refused") return decision;
      const reasons = bullets(decision.reasons.map(codeSpan));
      return { ...decision, forOperator: `The review refused this. Mend the cause. ${THEN_RETRY}\n\n${reasons}` };
    }
    const result = await propose(submission, newest, decision).catch((error): Result => {
      if (error instanceof Blocked) return { kind: "blocked", forOperator: error.message };
      throw error;
    });
    if (result) return result;
  }
  return { kind: "failed" };
}
