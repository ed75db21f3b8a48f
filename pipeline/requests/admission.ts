/** Whether an issue is worked on at all. It only reads, so both jobs of the workflow ask it for themselves. */
import { z } from "zod";
import type { GitHub } from "../github/api.ts";
import { shortHash } from "../policy/hash.ts";
import { DAY } from "../policy/limits.ts";
import { type Issue, type IssueEvent, isRequest, issueSchema, triggerOf } from "./issue-event.ts";

export const REQUEST_LIMITS = { triesPerIssue: 10, perAuthorAndDay: 10, perDay: 200 };
export const BOT_LOGIN = "github-actions[bot]";

/** Of comments or issues, so that a flood cannot make the reading long. */
const MAX_READ = 1000;
const MARKER = /^<!-- findling:answer (\w+) -->/;
const NOT_THE_AUTHORS = "none";

export type Admission = "admitted" | "ignored" | "notOwnWords" | "textChanged" | "tooManyTries" | "tooManyRequests";

const commentSchema = z.object({ body: z.string().nullish(), user: z.object({ login: z.string() }).nullish() });

/**
 * Begins every answer. People with write access can edit anyone's issue, and a comment's event does not say who did.
 * So each answer records the text that the author wrote, and another try is made only on that same text.
 */
export function answerMarker(authorsText: string | undefined): string {
  return `<!-- findling:answer ${authorsText === undefined ? NOT_THE_AUTHORS : shortHash(authorsText)} -->`;
}

/** The hashes in the markers of earlier answers, oldest first. */
async function earlierAnswers(github: GitHub, { number }: Issue): Promise<string[]> {
  const hashes: string[] = [];
  let read = 0;
  for await (const { body, user } of github.list(`/issues/${number}/comments`, commentSchema)) {
    const hash = user?.login === BOT_LOGIN && MARKER.exec(body ?? "")?.[1];
    if (hash) hashes.push(hash);
    if (++read === MAX_READ) break;
  }
  return hashes;
}

/** Counts the requests of the day before this one. An author's surplus does not count against the others. */
async function isOverDailyLimit(github: GitHub, issue: Issue): Promise<boolean> {
  const { perAuthorAndDay, perDay } = REQUEST_LIMITS;
  const since = Date.parse(issue.created_at ?? "") - DAY;
  const byAuthor = new Map<number, number>();
  let read = 0;
  for await (const other of github.list("/issues?state=all&sort=created&direction=desc", issueSchema)) {
    if (Date.parse(other.created_at ?? "") < since || ++read > MAX_READ) break;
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
