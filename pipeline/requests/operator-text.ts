/** What the operator reads about a request. It is in English, like the rest of the operator's side. */
import { runAddress } from "../github/runner.ts";
import { siteId } from "../policy/address.ts";
import { reviewAsMarkdown } from "../review/render.ts";
import { codeSpan } from "./answer.ts";
import type { Accepted } from "./decide.ts";
import type { Issue } from "./issue-event.ts";
import type { PullText } from "./pull-request.ts";
import type { OwnerRequest, RequestTask } from "./request.ts";
import { ENGLISH } from "./wording/en.ts";

const VERBS: Record<RequestTask, string> = {
  suggest: "Add",
  claim: "Apply the owner's settings for",
  exclude: "Change the exclusions of",
  remove: "Remove",
  restore: "Lift the removal of",
};

/** The title becomes a commit message, which stays for good: it names neither a page nor anything freely typed. */
export function pullText(request: OwnerRequest, issue: Issue, { review, holds }: Accepted, mentions: string): PullText {
  const url = new URL(request.address);
  const subject = request.isPage ? `a page of ${siteId(new URL("/", url))}` : siteId(url);
  const reasons = holds.map((hold) => ENGLISH.holds[hold]).join("; ");
  const parts = [
    `Requested by ${codeSpan(issue.user.login)} (id ${issue.user.id}). Closes #${issue.number}.`,
    holds.length > 0 && `${mentions} This waits for you to merge or close it, because ${reasons}.`,
    holds.length > 0 && `If it has conflicts, comment \`/retry\` on #${issue.number} to have it made anew.`,
    reviewAsMarkdown(review),
  ];
  return { title: `${VERBS[request.task]} ${subject}`, body: parts.filter(Boolean).join("\n\n") };
}

const THEN_RETRY = "Then comment `/retry` here.";
const ADVICE = 'See "Protecting the branch" in `docs/review.md`.';

export const FOR_OPERATOR = {
  noBranch: (cause: string): string =>
    `The workflow could not push a branch: ${codeSpan(cause)}. Branch rules have to leave \`request/*\` free. ${THEN_RETRY}`,
  noPull: (cause: string, repository: string, base: string, branch: string): string =>
    `The workflow may not open pull requests: ${codeSpan(cause)}. Under Settings > Actions > General, tick "Allow GitHub Actions to create and approve pull requests". ${THEN_RETRY} Or [open this one yourself](/${repository}/compare/${base}...${branch}?expand=1).`,
  notMerged: (cause: string, pull: number): string =>
    `Please merge #${pull}. It passed the review with a live proof, but GitHub refused the merge: ${codeSpan(cause)}. ${ADVICE}`,
  notPublished: (cause: string): string =>
    `The change is merged, but publishing it could not be started: ${codeSpan(cause)}. Under Actions, enable and run the workflows Publish and Crawl.`,
  failed: (cause: string): string =>
    `[The run](${runAddress() ?? ""}) failed: ${codeSpan(cause)}. Mend the cause. ${THEN_RETRY}`,
};
