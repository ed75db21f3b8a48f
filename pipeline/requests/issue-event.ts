/** The event that started the workflow. A stranger's text is read from this file alone, and never passes a shell. */
import { readFileSync } from "node:fs";
import { z } from "zod";
import { UserError } from "../errors.ts";
import { type GitHub, readAnswer } from "../github/api.ts";
import type { Author } from "./apply.ts";
import { FIRST_KEY } from "./request.ts";

const RETRY = /^\/retry\b/i;

const userSchema = z.object({ id: z.number(), login: z.string() });

export const issueSchema = z.object({
  number: z.number(),
  state: z.string(),
  body: z
    .string()
    .nullish()
    .transform((body) => body ?? ""),
  user: userSchema,
  created_at: z.string().optional(),
  pull_request: z.unknown().optional(),
});

const eventSchema = z.object({
  action: z.string(),
  issue: issueSchema,
  comment: z.object({ body: z.string(), user: userSchema }).optional(),
  changes: z.object({ body: z.unknown().optional(), old_issue: z.unknown().optional() }).nullish(),
  sender: userSchema,
  repository: z.object({ default_branch: z.string() }),
});

export type Issue = z.output<typeof issueSchema>;
export type IssueEvent = z.output<typeof eventSchema>;

/** A run that was started with an issue's number gets the issue from the API, and the action "rebuild". */
export async function readIssueEvent(github: GitHub): Promise<IssueEvent> {
  const file = process.env.GITHUB_EVENT_PATH;
  if (!file) throw new UserError("This is a step of .github/workflows/request.yml, and GITHUB_EVENT_PATH is not set.");
  const event = JSON.parse(readFileSync(file, "utf8"));
  if (!event.inputs) return readAnswer(event, eventSchema);
  const number = /^#?(\d+)$/.exec(String(event.inputs.issue).trim())?.[1];
  if (!number) throw new UserError('The input "issue" must be the number of an issue.');
  const issue = await github.get(`/issues/${number}`, issueSchema);
  return readAnswer({ ...event, action: "rebuild", issue }, eventSchema);
}

export function isRequest({ body, pull_request }: Issue): boolean {
  return !pull_request && body.toLowerCase().includes(`${FIRST_KEY}:`);
}

/**
 * "written": the author has just written or edited the text. "retry": the author, a maintainer or the workflow asks for another
 * try. Anything else, such as a stranger's comment or someone else's edit, starts nothing.
 */
export function triggerOf(event: IssueEvent, maintainers: number[]): "written" | "retry" | undefined {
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
