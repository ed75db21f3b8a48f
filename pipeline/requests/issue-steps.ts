/**
 * The two jobs of .github/workflows/request.yml. "look" fetches from a stranger's site, and so has no right to write.
 * It hands over nothing but what the site showed. "answer" works the change out again from the event, and writes.
 */

import { existsSync, readFileSync } from "node:fs";
import { UserError } from "../errors.ts";
import { type GitHub, isRefusal, requireGitHubOfJob, userSchema } from "../github/api.ts";
import { openRemote } from "../github/remote.ts";
import { addToSummary, runAddress } from "../github/runner.ts";
import { loadConfig, loadUsableRegistry, type Registry } from "../registry/registry.ts";
import type { SiteAccess, SiteEvidence } from "../review/site-checks.ts";
import { writeAtomically } from "../store/atomic.ts";
import { answerTo, type Result } from "./answer.ts";
import { decide } from "./decide.ts";
import { type Effects, effectsOf, takesPages } from "./effects.ts";
import { admit, authorOf, postAnswer, readIssueEvent } from "./issue.ts";
import { readRequest } from "./read.ts";
import { causeOf, submit, THEN_RETRY } from "./submit.ts";

/** `handover` is the file that travels from the first job to the second. */
export type IssueStep = { data: string; handover: string; say: (message: string) => void };

/** `pullStore` brings the stored pages into the data folder. */
type LookTools = Pick<SiteAccess, "network"> & { pullStore: (base: Registry) => Promise<unknown> };

type Handover = { evidence: SiteEvidence; effects: Effects };

const CLOSING: Result["kind"][] = ["merged", "unchanged", "tooManyTries", "tooManyRequests"];
/** With these, it is not established that the issue's text is its author's. */
const UNCONFIRMED: Result["kind"][] = ["notOwnWords", "tooManyTries", "tooManyRequests"];

/** The config knows maintainers by id alone. Failing that, the repository's owner is told. */
async function mentionsOf(github: GitHub, maintainers: number[]): Promise<string> {
  const users = github.list("/assignees", userSchema);
  const known = await Array.fromAsync(users).catch(() => []);
  const logins = known.filter(({ id }) => maintainers.includes(id)).map(({ login }) => login);
  return (logins.length > 0 ? logins : github.repository.split("/", 1)).map((login) => `@${login}`).join(" ");
}

export async function lookStep({ data, handover, say }: IssueStep, { network, pullStore }: LookTools): Promise<void> {
  const [github, base] = [requireGitHubOfJob(), loadUsableRegistry(data)];
  const event = await readIssueEvent(github);
  const admission = await admit(github, event, base.config.maintainers);
  const { request } = readRequest(event.issue.body);
  const seen: Handover = { evidence: {}, effects: {} };
  if (admission === "admitted" && request) {
    const { kind } = await decide(request, authorOf(event), base, { network, evidence: seen.evidence });
    if (kind === "accepted" && takesPages(request)) {
      // The request goes through without this, as it has to before the first crawl.
      seen.effects = await pullStore(base)
        .then(() => effectsOf(request, base))
        .catch(() => ({}));
    }
  }
  writeAtomically(handover, JSON.stringify(seen));
  say(`The request is ${admission === "admitted" ? "looked into" : `not looked into (${admission})`}.`);
}

/** Answers after a failure too, and only then throws. */
export async function answerStep({ data, handover, say }: IssueStep): Promise<void> {
  const [github, config] = [requireGitHubOfJob(), loadConfig(data)];
  const event = await readIssueEvent(github);
  const { issue } = event;
  const mentions = (): Promise<string> => mentionsOf(github, config.maintainers);
  const reading = readRequest(issue.body);
  const admission = await admit(github, event, config.maintainers);
  const seen: Handover | undefined = existsSync(handover) ? JSON.parse(readFileSync(handover, "utf8")) : undefined;
  let result: Result;
  let failure: unknown;
  try {
    using remote = await openRemote(data);
    if (admission !== "admitted") result = { kind: admission };
    else if (!seen) throw new UserError('The job "look" failed. Its log says why.');
    else result = await submit({ github, event, remote, evidence: seen.evidence, mentions }, reading);
  } catch (error) {
    failure = error;
    const forOperator = `[The run](${runAddress() ?? ""}) failed: ${causeOf(error)}. Mend the cause. ${THEN_RETRY}`;
    result = { kind: "failed", forOperator };
  }
  say(`The request's result: ${result.kind}.`);
  const isNoNews = event.action === "rebuild" && result.kind === "waiting";
  if (result.kind === "ignored" || isNoNews) return;

  const effects = seen?.effects ?? {};
  const answer = answerTo(result, { dataDir: data, config, language: reading.language, via: "inIssue", effects });
  const body = result.forOperator ? `${answer}\n\n---\n\n${await mentions()} ${result.forOperator}` : answer;
  const isAuthorsText = !UNCONFIRMED.includes(result.kind);
  addToSummary(body);
  try {
    await postAnswer(github, issue, body, isAuthorsText);
    if (CLOSING.includes(result.kind) && !result.forOperator) {
      const reason = isAuthorsText ? "completed" : "not_planned";
      await github.send("PATCH", `/issues/${issue.number}`, { state: "closed", state_reason: reason });
    }
  } catch (error) {
    if (!isRefusal(error, 410)) throw error;
    say("The issue has been deleted.");
  }
  if (failure) throw failure;
}
