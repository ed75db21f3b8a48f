/**
 * The issue that holds a request: whether it is worked on at all, and the answers in it. A stranger's text is read from
 * the event's file or the API, and never passes a shell.
 */

import { readFileSync } from "node:fs";
import { z } from "zod";
import { UserError } from "../errors.ts";
import {
  BOT_LOGIN,
  type GitHub,
  type Issue,
  issueSchema,
  readAnswer,
  retryOutages,
  textSchema,
  userSchema,
} from "../github/api.ts";
import { shortHash } from "../policy/hash.ts";
import { DAY } from "../policy/limits.ts";
import type { Author } from "./apply.ts";
import { FIRST_KEY } from "./request.ts";

export const REQUEST_LIMITS = { triesPerIssue: 10, perAuthorAndDay: 10, perDay: 200 };
/** Of comments or issues, so that a flood cannot make the reading long. */
const MAX_READ = 1000;
const RETRY = /^\/retry\b/i;
const MARKER = /^<!-- findling:answer (\w+) -->/;
const NOT_THE_AUTHORS = "none";

export type Admission = "admitted" | "ignored" | "notOwnWords" | "textChanged" | "tooManyTries" | "tooManyRequests";

const commentSchema = z.object({ body: textSchema, user: userSchema });
const eventSchema = z.object({
  action: z.string(),
  issue: issueSchema,
  comment: commentSchema.optional(),
  changes: z.object({ body: z.unknown().optional(), old_issue: z.unknown().optional() }).nullish(),
  sender: userSchema,
  repository: z.object({ default_branch: z.string() }),
});

export type IssueEvent = z.output<typeof eventSchema>;

/** A run that was started with an issue's number gets the issue from the API, and the action "rebuild". */
export async function readIssueEvent(github: GitHub): Promise<IssueEvent> {
  const file = process.env.GITHUB_EVENT_PATH;
  if (!file) throw new UserError("This is a step of .github/workflows/request.yml, and GITHUB_EVENT_PATH is not set.");
  const event = JSON.parse(readFileSync(file, "utf8"));
  if (!event.inputs) return readAnswer(event, eventSchema);
  const number = /^#?(\d+)$/.exec(String(event.inputs.issue).trim())?.[1];
  if (!number) throw new UserError('The input "issue" must be the number of an issue.');
  const issue = (await github.find(`/issues/${number}`, issueSchema)) ?? { number: Number(number), state: "deleted" };
  return readAnswer({ ...event, action: "rebuild", issue }, eventSchema);
}

/** An author whose account is gone has no id, and so can have no proof. */
function isRequest({ body, user, pull_request }: Issue): boolean {
  return !pull_request && user.id > 0 && body.toLowerCase().includes(`${FIRST_KEY}:`);
}

/**
 * "written": the author has just written or edited the text. "retry": the author, a maintainer or the workflow asks for another
 * try. Anything else, such as a stranger's comment or someone else's edit, starts nothing.
 */
function triggerOf(event: IssueEvent, maintainers: number[]): "written" | "retry" | undefined {
  const { action, issue, comment, changes, sender } = event;
  if (!isRequest(issue) || issue.state !== "open") return undefined;
  if (action === "rebuild") return "retry";
  if (comment) {
    const mayAsk = [issue.user.id, ...maintainers].includes(comment.user.id);
    return action === "created" && mayAsk && RETRY.test(comment.body) ? "retry" : undefined;
  }
  // An issue that is transferred from another repository counts as opened, whoever edited it there.
  const isNewText = action === "opened" ? !changes?.old_issue : action === "edited" && Boolean(changes?.body);
  return isNewText && sender.id === issue.user.id ? "written" : undefined;
}

export function authorOf({ issue: { user } }: IssueEvent): Author {
  return { github: user.login, id: user.id };
}

/** The hashes in the markers of earlier answers, oldest first. */
async function earlierAnswers(github: GitHub, { number }: Issue): Promise<string[]> {
  const comments = await Array.fromAsync(github.list(`/issues/${number}/comments`, commentSchema, MAX_READ));
  return comments.flatMap(({ body, user }) => (user.login === BOT_LOGIN && MARKER.exec(body)?.[1]) || []);
}

/** Counts the requests of the day before this one. An author's surplus does not count against the others. */
async function isOverDailyLimit(github: GitHub, issue: Issue): Promise<boolean> {
  const { perAuthorAndDay, perDay } = REQUEST_LIMITS;
  const since = Date.parse(issue.created_at ?? "") - DAY;
  const byAuthor = new Map<number, number>();
  for await (const other of github.list("/issues?state=all&sort=created&direction=desc", issueSchema, MAX_READ)) {
    if (Date.parse(other.created_at ?? "") < since) break;
    if (other.number < issue.number && isRequest(other)) {
      byAuthor.set(other.user.id, Math.min(perAuthorAndDay, (byAuthor.get(other.user.id) ?? 0) + 1));
    }
  }
  const total = byAuthor.values().reduce((sum, count) => sum + count, 0);
  return byAuthor.get(issue.user.id) === perAuthorAndDay || total >= perDay;
}

/** A run may wait in a queue, so the issue is read again. */
export async function changeSinceEvent(github: GitHub, issue: Issue): Promise<"ignored" | "textChanged" | undefined> {
  const now = await github.find(`/issues/${issue.number}`, issueSchema);
  if (now?.state !== "open") return "ignored";
  return now.body === issue.body ? undefined : "textChanged";
}

/** It only reads, so both jobs of the workflow ask it for themselves. */
export async function admit(github: GitHub, event: IssueEvent, maintainers: number[]): Promise<Admission> {
  const { issue } = event;
  const trigger = triggerOf(event, maintainers);
  const change = trigger ? await changeSinceEvent(github, issue) : "ignored";
  if (change === "ignored") return change;
  const answers = await earlierAnswers(github, issue);
  if (answers.length >= REQUEST_LIMITS.triesPerIssue) return "tooManyTries";
  if (await isOverDailyLimit(github, issue)) return "tooManyRequests";
  const authorsText = answers.findLast((hash) => hash !== NOT_THE_AUTHORS);
  if (trigger === "retry" && authorsText !== shortHash(issue.body)) return "notOwnWords";
  return change ?? "admitted";
}

/**
 * People with write access can edit anyone's issue, and a comment's event does not say who did. So each answer records
 * whether the text was the author's, and another try is made only on that same text.
 */
export async function postAnswer(github: GitHub, issue: Issue, answer: string, isAuthorsText: boolean): Promise<void> {
  const body = `<!-- findling:answer ${isAuthorsText ? shortHash(issue.body) : NOT_THE_AUTHORS} -->\n\n${answer}`;
  const countAnswers = async (): Promise<number> => (await earlierAnswers(github, issue)).length;
  const before = await countAnswers();
  await retryOutages(async (attempt) => {
    if (attempt > 1 && (await countAnswers()) > before) return;
    await github.sendOnce("POST", `/issues/${issue.number}/comments`, { body });
  });
}
