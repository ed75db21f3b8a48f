/** What an owner is told, in their language. Everything that a stranger wrote or a site showed is set as code. */
import { domainToUnicode } from "node:url";
import { gitHubPage } from "../github/api.ts";
import { PROOF_META_NAME } from "../policy/proof-text.ts";
import { describeObstacle, describePlace } from "../proofs/proof.ts";
import { IMAGE_LIMITS } from "../publish/images.ts";
import type { Registry } from "../registry/registry.ts";
import { INTERFACE_LANGUAGES } from "../registry/schemas.ts";
import type { ProofSearch } from "../review/types.ts";
import { openMessages, type Say } from "../wording/messages.ts";
import type { Accepted, RequestDecision } from "./decide.ts";
import type { Effects } from "./effects.ts";
import { type Admission, REQUEST_LIMITS } from "./issue.ts";
import type { OwnerRequest, RequestFault } from "./request.ts";

/** How a request ended. `forOperator` is something that only the operator can mend. */
export type Result = { forOperator?: string } & (
  | Exclude<RequestDecision, Accepted>
  | { kind: Exclude<Admission, "admitted"> | "blocked" | "failed" }
  | { kind: "merged" | "waiting" | "entered"; decision: Accepted; pull?: number }
);

type Context = Pick<Registry, "dataDir" | "config"> & {
  /** The language that the request names. */
  language?: string;
  via: "inIssue" | "inMail";
  effects: Effects;
};

/** The values whose umlaut domains are shown in letters. A proof has to stay exactly as it is. */
const ADDRESSES = ["url", "address", "location", "value", "leadsTo"];
const MAX_SHOWN = 10;
const MAX_CODE_LENGTH = 300;
const IMAGE_FIGURES = { megabytes: IMAGE_LIMITS.bytes / 1024 ** 2, side: Math.sqrt(IMAGE_LIMITS.pixels) };

/** Inside it, no markup, link or mention takes effect. */
export function codeSpan(text: string): string {
  const line = text.replace(/[\s`\p{Cc}\p{Bidi_Control}]+/gu, " ").trim() || " ";
  return `\`${line.length > MAX_CODE_LENGTH ? `${line.slice(0, MAX_CODE_LENGTH).toWellFormed()}…` : line}\``;
}

export function bullets(items: string[]): string {
  const first = [...new Set(items)].slice(0, MAX_SHOWN);
  return first.map((item) => `- ${item}`).join("\n");
}

export const paragraphs = (texts: string[]): string => texts.filter(Boolean).join("\n\n");

function shown(name: string, value: string | number | Date | undefined): typeof value {
  // GitHub links a pull request's number only as plain digits.
  if (name === "pull") return String(value);
  if (typeof value !== "string") return value;
  const inLetters = value.replace(/\bxn--[\w-]+/g, (label) => domainToUnicode(label) || label);
  return codeSpan(ADDRESSES.includes(name) ? inLetters : value);
}

/** The catalogue in the owner's language. A request that names none gets the site's first, and an unknown one English. */
function messagesFor({ language, dataDir, config }: Context): Say {
  const wanted = language ?? config.languages[0] ?? "";
  const known: string[] = [...config.languages, ...INTERFACE_LANGUAGES];
  const spoken = [wanted, wanted.split("-")[0]].find((code) => code && known.includes(code));
  const say = openMessages(spoken ?? "en", dataDir);
  return (path, values = {}) =>
    say(path, Object.fromEntries(Object.entries(values).map(([name, value]) => [name, shown(name, value)])));
}

function describeFault(fault: RequestFault, { config: { repository, branch } }: Context, say: Say): string {
  const { code, key, value, most, cause, file } = fault;
  const values = { key, field: key, value, length: value?.length, most };
  const path = `answers.faults.${code}`;
  const parts = [
    // A mistake in a value is told as the form tells it.
    say(say(path) === path ? `form.${code}` : path, values),
    cause && `${say("answers.imageRule", IMAGE_FIGURES)} ${describeObstacle(cause, say)}.`,
    file && repository && gitHubPage({ repository }, `blob/${branch}/data/sites/${encodeURIComponent(file)}`),
  ];
  return parts.filter(Boolean).join(" ");
}

function describeSearch({ url, wanted, places }: ProofSearch, say: Say): string {
  const tag = `<meta name="${PROOF_META_NAME}" content="${wanted}">`;
  const looked = bullets(places.map((place) => describePlace(place, say)));
  return paragraphs([say("answers.unproven", { url, wanted }), looked, say("answers.proofAsTag", { tag })]);
}

function describeRequest({ task, address, edits, exclude, include, images }: OwnerRequest, say: Say): string[] {
  const settings = Object.keys({ ...edits, ...images }).map((key) => say(`answers.settings.${key}`));
  const items = [
    say(`answers.tasks.${task}`, { address }),
    exclude[0] && say("answers.excluded", { count: exclude.length, first: exclude[0] }),
    include[0] && say("answers.included", { count: include.length, first: include[0] }),
    settings[0] && `${say("answers.changed")} ${settings.join(", ")}`,
  ];
  return [bullets(items.filter((item) => item !== undefined)), task === "claim" ? say("answers.keepProof") : ""];
}

function warningsOf({ matchesNothing, leadsTo, idlePatterns = [], alsoLost = [] }: Effects, say: Say): string[] {
  return [
    matchesNothing && say("answers.matchesNothing"),
    leadsTo && say("answers.leadsTo", { leadsTo }),
    alsoLost[0] && `${say("answers.alsoLost", { count: alsoLost.length })}\n\n${bullets(alsoLost.map(codeSpan))}`,
    idlePatterns[0] && `${say("answers.idlePatterns")}\n\n${bullets(idlePatterns.map(codeSpan))}`,
  ].filter((warning) => typeof warning === "string");
}

function partsOf(result: Result, context: Context, say: Say): string[] {
  const { via, effects } = context;
  const warnings = warningsOf(effects, say);
  switch (result.kind) {
    case "entered":
    case "merged": {
      const isPlain = result.kind === "entered" || (!result.forOperator && warnings.length === 0);
      const opening = isPlain ? result.kind : result.forOperator ? "mergedOnly" : "mergedIdle";
      const asked = describeRequest(result.decision.request, say);
      // Without a sentence between them, Markdown joins a warning's list and that of the request into one.
      const lead = warnings.length > 0 ? say("answers.asked") : "";
      return [say(`answers.${opening}`, { pull: result.pull }), ...warnings, lead, ...asked];
    }
    case "waiting": {
      const { request, waitsFor } = result.decision;
      return [
        say("answers.waiting", { pull: result.pull }),
        bullets(waitsFor.map((reason) => say(`answers.waitsBecause.${reason}`))),
        say("answers.onceMerged"),
        ...describeRequest(request, say),
        ...warnings,
      ];
    }
    case "faulty": {
      const faults = bullets(result.faults.map((fault) => describeFault(fault, context, say)));
      return [say("answers.faulty"), faults, say(`answers.${via}.correct`)];
    }
    case "unproven":
      return [...new Set(result.proofs.map((search) => describeSearch(search, say))), say(`answers.${via}.retry`)];
    default:
      return [say(`answers.${result.kind}`, REQUEST_LIMITS)];
  }
}

/** In Markdown. */
export function answerTo(result: Result, context: Context): string {
  return paragraphs(partsOf(result, context, messagesFor(context)));
}
