/** What an owner is told, in their language. Everything that a stranger wrote or a site showed is set as code. */
import { domainToUnicode } from "node:url";
import { PROOF_META_NAME } from "../policy/proof-text.ts";
import type { CheckedPlace } from "../proofs/proof.ts";
import type { Config } from "../registry/schemas.ts";
import type { ProofSearch } from "../review/types.ts";
import { type Admission, REQUEST_LIMITS } from "./admission.ts";
import type { Accepted, AnyFault, RequestDecision } from "./decide.ts";
import type { Hold } from "./holds.ts";
import type { RequestReading } from "./read.ts";
import type { RemovalCheck } from "./removal-check.ts";
import type { OwnerRequest } from "./request.ts";
import { GERMAN } from "./wording/de.ts";
import { type AnswerWording, ENGLISH } from "./wording/en.ts";

/** How a request ended. `forOperator` is something that only the operator can mend. */
export type Result = { forOperator?: string } & (
  | Exclude<RequestDecision, Accepted>
  | { kind: Exclude<Admission, "admitted"> | "blocked" | "failed" }
  | { kind: "merged"; pull: number }
  | { kind: "waiting"; pull: number; holds: Hold[] }
);

/** The values whose umlaut domains are shown in letters. A proof has to stay exactly as it is. */
const ADDRESSES = ["url", "address", "location", "value", "leadsTo"];
const MAX_SHOWN = 10;
const MAX_CODE_LENGTH = 300;

/** Inside it, no markup, link or mention takes effect. */
export function codeSpan(text: string): string {
  const line = text.replace(/[\s`\p{Cc}\p{Bidi_Control}]+/gu, " ").trim() || " ";
  return `\`${line.length > MAX_CODE_LENGTH ? `${line.slice(0, MAX_CODE_LENGTH).toWellFormed()}…` : line}\``;
}

function fill(text: string, values: Record<string, string | number | undefined>): string {
  return text.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = values[name] ?? "";
    if (typeof value === "number") return String(value);
    return codeSpan(
      ADDRESSES.includes(name) ? value.replace(/\bxn--[\w-]+/g, (label) => domainToUnicode(label) || label) : value,
    );
  });
}

function bullets(items: string[]): string {
  return [...new Set(items)]
    .slice(0, MAX_SHOWN)
    .map((item) => `- ${item}`)
    .join("\n");
}

function wordingFor({ language }: RequestReading, config: Config): AnswerWording {
  return /^de\b/.test(language ?? config.languages[0] ?? "") ? GERMAN : ENGLISH;
}

function describeFault({ code, ...values }: AnyFault, words: AnswerWording): string {
  return fill(words.faults[code], values);
}

function describePlace({ method, location, obstacle, others = [] }: CheckedPlace, words: AnswerWording): string {
  const found = obstacle ? words.unreadable : others.length > 0 ? words.onlyOthers : words.nothingThere;
  return fill(`${words.places[method]}: ${found}`, { location, obstacle, others: others.join(", ") });
}

function describeSearch({ url, wanted, places }: ProofSearch, words: AnswerWording): string {
  const tag = `<meta name="${PROOF_META_NAME}" content="${wanted}">`;
  const looked = bullets(places.map((place) => describePlace(place, words)));
  return [fill(words.unproven, { url, wanted }), looked, fill(words.proofAsTag, { tag })].filter(Boolean).join("\n\n");
}

function describeRequest(
  { task, address, edits, exclude, include, images }: OwnerRequest,
  words: AnswerWording,
): string {
  const keys = Object.keys({ ...edits, ...images }) as (keyof typeof words.settings)[];
  return bullets([
    fill(words.tasks[task], { address }),
    ...(exclude.length > 0 ? [fill(words.excluded, { count: exclude.length, first: exclude[0] })] : []),
    ...(include.length > 0 ? [fill(words.included, { count: include.length, first: include[0] })] : []),
    ...(keys.length > 0 ? [`${words.changed} ${keys.map((key) => words.settings[key]).join(", ")}`] : []),
  ]);
}

/** The paragraphs for a request that changes nothing. `next` says how to go on after each kind. */
function notDone(
  decision: Exclude<RequestDecision, Accepted>,
  words: AnswerWording,
  next: AnswerWording["inIssue"],
): string[] {
  switch (decision.kind) {
    case "unchanged":
      return [words.unchanged];
    case "faulty":
      return [words.faulty, bullets(decision.faults.map((fault) => describeFault(fault, words))), next.correct];
    case "unproven":
      return [...new Set(decision.proofs.map((search) => describeSearch(search, words))), next.retry];
    case "refused": {
      const refused = decision.review.remarks.filter(({ kind }) => kind === "refused");
      return [words.refused, bullets(refused.map(({ message }) => codeSpan(message))), next.correct];
    }
  }
}

function done(request: OwnerRequest, words: AnswerWording): string[] {
  return [describeRequest(request, words), ...(request.task === "claim" ? [words.keepProof] : [])];
}

function issueParagraphs(result: Result, request: OwnerRequest, words: AnswerWording): string[] {
  switch (result.kind) {
    case "merged":
      return [
        fill(result.forOperator ? words.mergedOnly : words.merged, { pull: result.pull }),
        ...done(request, words),
      ];
    case "waiting": {
      const reasons = bullets(result.holds.map((hold) => words.holds[hold]));
      return [fill(words.waiting, { pull: result.pull }), reasons, words.onceMerged, ...done(request, words)];
    }
    case "unchanged":
    case "faulty":
    case "unproven":
    case "refused":
      return notDone(result, words, words.inIssue);
    case "ignored":
      return [];
    default:
      return [fill(words[result.kind], REQUEST_LIMITS)];
  }
}

function removalWarnings({ matchesNothing, leadsTo }: RemovalCheck, words: AnswerWording): string[] {
  return [...(matchesNothing ? [words.matchesNothing] : []), ...(leadsTo ? [fill(words.leadsTo, { leadsTo })] : [])];
}

export function issueAnswer(result: Result, reading: RequestReading, config: Config, removal: RemovalCheck): string {
  const words = wordingFor(reading, config);
  const paragraphs = issueParagraphs(result, reading.request as OwnerRequest, words);
  return [...paragraphs, ...removalWarnings(removal, words)].join("\n\n");
}

/** For the maintainer to paste into the reply. */
export function mailAnswer(
  decision: RequestDecision,
  reading: RequestReading,
  config: Config,
  removal: RemovalCheck,
): string {
  const words = wordingFor(reading, config);
  const paragraphs =
    decision.kind === "accepted"
      ? [words.entered, ...done(reading.request as OwnerRequest, words), ...removalWarnings(removal, words)]
      : notDone(decision, words, words.inMail);
  return paragraphs.join("\n\n").replaceAll("`", "");
}
