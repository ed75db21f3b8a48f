/** The fields that stand for the keys of a site's file. Each has its key as its id. */
import type { SiteFields } from "../../../pipeline/registry/schemas.ts";
import { accountId } from "./account.ts";
import { loginOf } from "./github.ts";
import { field, type Task } from "./settings.ts";
import { type Answers, toPattern } from "./site-file.ts";

const TEXT_KEYS = ["name", "excerptLength", "logo", "header"] as const;

function typed(id: string): string | undefined {
  return field(id).value.trim() || undefined;
}

function items(id: string, separator: RegExp): string[] {
  return (typed(id) ?? "").split(separator).filter(Boolean);
}

/** `chosen` are the patterns of the pages that were selected on the site's page. */
export function fillDetails(site: SiteFields | undefined, chosen: string[]): void {
  for (const key of TEXT_KEYS) field(key).value = String(site?.[key] ?? "");
  field("tags").value = site?.tags.join(", ") ?? "";
  field("exclude").value = [...new Set([...(site?.exclude ?? []), ...chosen])].join("\n");
  field("aiSummaries").checked = site?.aiSummaries ?? false;
}

/** Only what the task may change: a suggestion that held more would be refused. */
export function readDetails(task: Task, siteUrl: string): Answers {
  const exclude = items("exclude", /\s*\n\s*/).map((line) => toPattern(line, siteUrl));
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
