/** The fields that stand for the keys of a site's file. Each has its key as its id. */
import type { SiteFields } from "../../../pipeline/registry/schemas.ts";
import { accountId } from "./account.ts";
import type { Exclusions } from "./exclusions.ts";
import { loginOf } from "./github.ts";
import { field, type Task, t } from "./settings.ts";
import type { Answers } from "./site-file.ts";

type Filled = { texts: Record<string, string>; exclude: string[]; aiSummaries: boolean };

const NOTHING: Filled = { texts: {}, exclude: [], aiSummaries: false };
const TEXT_KEYS = ["name", "excerptLength", "logo", "header"] as const;

function typed(id: string): string | undefined {
  return field(id).value.trim() || undefined;
}

function items(id: string, separator: RegExp): string[] {
  return (typed(id) ?? "").split(separator).filter(Boolean);
}

function excludeLines(): string[] {
  return items("exclude", /\s*\n\s*/);
}

/** What the form itself last put into the fields. Whatever differs from it is the owner's. */
let filled = NOTHING;

export function clearDetails(): void {
  for (const key of [...TEXT_KEYS, "tags", "exclude"]) field(key).value = "";
  field("aiSummaries").checked = false;
  filled = NOTHING;
}

/** Keeps what the owner has changed meanwhile. `chosen` are the patterns that were selected on the site's page. */
export function fillDetails(site: SiteFields | undefined, chosen: string[]): void {
  const texts: Record<string, string> = { tags: site?.tags.join(", ") ?? "" };
  for (const key of TEXT_KEYS) texts[key] = String(site?.[key] ?? "");
  for (const [key, text] of Object.entries(texts)) {
    if (field(key).value === (filled.texts[key] ?? "")) field(key).value = text;
  }
  const exclude = [...(site?.exclude ?? []), ...chosen];
  const [before, present] = [new Set(filled.exclude), new Set(excludeLines())];
  const lines = new Set(exclude).difference(before.difference(present)).union(present.difference(before));
  field("exclude").value = [...lines].join("\n");
  const aiSummaries = site?.aiSummaries ?? false;
  if (field("aiSummaries").checked === filled.aiSummaries) field("aiSummaries").checked = aiSummaries;
  filled = { texts, exclude, aiSummaries };
}

export function describeMatches(exclusions: Exclusions, { exclude = [] }: Answers): string {
  if (exclusions.pageCount === 0 || exclude.length === 0) return "";
  const count = exclusions.countMatches(exclude);
  const message = count === undefined ? "tooComplex" : count === 0 ? "noMatches" : "matches";
  return t(message, { count: count ?? 0, total: exclusions.pageCount });
}

/** Only what the task may change: a suggestion that held more would be refused. */
export function readDetails(task: Task, { patternsOf }: Exclusions): Answers {
  const exclude = [...new Set(excludeLines().flatMap(patternsOf))];
  const described = { name: typed("name"), tags: items("tags", /\s*[,;]\s*/) };
  if (task === "suggest") return described;
  if (task === "exclude") return { exclude };
  if (task !== "claim") return {};
  const github = loginOf(field("login").value);
  const id = accountId();
  return {
    ...described,
    exclude,
    ...(github && id && { owner: { github, id } }),
    ...Object.fromEntries(TEXT_KEYS.map((key) => [key, typed(key)])),
    aiSummaries: field("aiSummaries").checked,
  };
}
