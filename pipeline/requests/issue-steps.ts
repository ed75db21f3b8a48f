/**
 * The two jobs of .github/workflows/request.yml. "look" fetches from a stranger's site, and so has no right to write.
 * It hands over nothing but what the site showed. "answer" works the change out again from the event, and writes.
 */
import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import { messageOf, UserError } from "../errors.ts";
import { type GitHub, gitHubOfJob } from "../github/api.ts";
import { addToSummary } from "../github/runner.ts";
import { loadConfig, loadUsableRegistry, type Registry } from "../registry/registry.ts";
import type { SiteAccess, SiteEvidence } from "../review/site-checks.ts";
import { writeAtomically } from "../store/atomic.ts";
import { admit, answerMarker } from "./admission.ts";
import { issueAnswer, type Result } from "./answer.ts";
import { decide } from "./decide.ts";
import { authorOf, readIssueEvent } from "./issue-event.ts";
import { FOR_OPERATOR } from "./operator-text.ts";
import { readRequest } from "./read.ts";
import { checkRemoval, type RemovalCheck } from "./removal-check.ts";
import { submit } from "./submit.ts";

/** `handover` is the file that travels from the first job to the second. */
export type IssueStep = { data: string; handover: string; say: (message: string) => void };

/** `pullStore` brings the stored pages into the data folder. */
export type LookTools = Pick<SiteAccess, "network"> & { pullStore: (base: Registry) => Promise<unknown> };

type Handover = { evidence: SiteEvidence; removal: RemovalCheck };

const CLOSING: Result["kind"][] = ["merged", "unchanged", "tooManyTries", "tooManyRequests"];
/** With these, it is not established that the issue's text is its author's. */
const UNCONFIRMED: Result["kind"][] = ["notOwnWords", "tooManyTries", "tooManyRequests"];

function requireGitHub(): GitHub {
  const github = gitHubOfJob();
  if (!github) throw new UserError("This step needs GITHUB_API_URL, GITHUB_REPOSITORY and GITHUB_TOKEN.");
  return github;
}

/** The config knows maintainers by id alone. Failing that, the repository's owner is told. */
async function mentionsOf(github: GitHub, maintainers: number[]): Promise<string> {
  const users = github.list("/assignees", z.object({ id: z.number(), login: z.string() }));
  const known = await Array.fromAsync(users).catch(() => []);
  const logins = known.filter(({ id }) => maintainers.includes(id)).map(({ login }) => login);
  return (logins.length > 0 ? logins : github.repository.split("/", 1)).map((login) => `@${login}`).join(" ");
}

export async function lookStep({ data, handover, say }: IssueStep, { network, pullStore }: LookTools): Promise<void> {
  const [github, base] = [requireGitHub(), loadUsableRegistry(data)];
  const event = await readIssueEvent(github);
  const admission = await admit(github, event, base.config.maintainers);
  const { request } = readRequest(event.issue.body);
  const seen: Handover = { evidence: {}, removal: {} };
  if (admission === "admitted" && request) {
    const { kind } = await decide(request, authorOf(event), base, { network, evidence: seen.evidence });
    if (kind === "accepted" && request.task === "remove") {
      // A removal goes through without this, as it has to before the first crawl.
      const compare = (): RemovalCheck => checkRemoval(request, base);
      seen.removal = await pullStore(base)
        .then(compare)
        .catch(() => ({}));
    }
  }
  writeAtomically(handover, JSON.stringify(seen));
  say(`The request is ${admission === "admitted" ? "looked into" : `not looked into (${admission})`}.`);
}

/** Answers after a failure too, and only then throws. */
export async function answerStep({ data, handover, say }: IssueStep): Promise<void> {
  const [github, config] = [requireGitHub(), loadConfig(data)];
  const event = await readIssueEvent(github);
  const { issue } = event;
  const mentions = (): Promise<string> => mentionsOf(github, config.maintainers);
  const reading = readRequest(issue.body);
  const admission = await admit(github, event, config.maintainers);
  const seen: Handover | undefined = existsSync(handover) ? JSON.parse(readFileSync(handover, "utf8")) : undefined;
  let result: Result;
  let failure: unknown;
  try {
    if (admission !== "admitted") result = { kind: admission };
    else if (!seen) throw new UserError('The job "look" failed. Its log says why.');
    else result = await submit({ github, event, clone: data, evidence: seen.evidence, mentions }, reading);
  } catch (error) {
    failure = error;
    result = { kind: "failed", forOperator: FOR_OPERATOR.failed(messageOf(error)) };
  }
  say(`The request's result: ${result.kind}.`);
  const isNoNews = event.action === "rebuild" && result.kind === "waiting";
  if (result.kind === "ignored" || isNoNews) return;

  const answer = issueAnswer(result, reading, config, seen?.removal ?? {});
  const forOperator = result.forOperator ? [`---\n\n${await mentions()} ${result.forOperator}`] : [];
  const marker = answerMarker(UNCONFIRMED.includes(result.kind) ? undefined : issue.body);
  const body = [marker, answer, ...forOperator].join("\n\n");
  addToSummary(body);
  await github.sendOnce("POST", `/issues/${issue.number}/comments`, { body });
  if (CLOSING.includes(result.kind) && !result.forOperator) {
    const reason = UNCONFIRMED.includes(result.kind) ? "not_planned" : "completed";
    await github.send("PATCH", `/issues/${issue.number}`, { state: "closed", state_reason: reason });
  }
  if (failure) throw failure;
}
