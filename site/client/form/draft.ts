/** The file that the answers come to, or a sentence on what stands in its way. */
import { accountId } from "./account.ts";
import type { Current } from "./current.ts";
import { folderPattern } from "./exclusions.ts";
import type { Draft } from "./hand-in.ts";
import { field, settings, type Task, t } from "./settings.ts";
import { type Answers, editSiteFile, newFile, type Outcome } from "./site-file.ts";

function shorteningHint({ exclude = [] }: Answers): string {
  return t("useFolder", { pattern: folderPattern(exclude) ?? t("someFolder") });
}

function rejection(outcome: Exclude<Outcome, { text: string }>, answers: Answers): string {
  const input = field(outcome.rejected);
  input.setAttribute("aria-invalid", "true");
  const label = input.labels?.[0]?.textContent ?? "";
  if ("value" in outcome) return t("invalid", { field: label, value: outcome.value.slice(0, 60) });
  const message = t("tooMany", { field: label, count: outcome.count, most: outcome.most });
  return outcome.rejected === "exclude" ? `${message} ${shorteningHint(answers)}` : message;
}

export function draftOf(task: Task, site: Current, answers: Answers): Draft | string {
  const isNew = !site.published && site.text === undefined;
  if (site.removed && (isNew || task === "suggest" || task === "remove"))
    return t("wasRemoved", { path: site.removalPath });
  if (task === "suggest" && !isNew) return t("alreadyListed");
  if (task !== "suggest" && !(task === "claim" ? answers.owner : accountId())) return t("needAccount");
  if (task === "remove") return { path: site.removalPath, text: newFile("site", site.url), isNew: true };
  const before = isNew && task !== "exclude" ? newFile("url", site.url) : site.text;
  if (before === undefined) return t(site.published ? "needCurrent" : "nothingToExclude");

  const outcome = editSiteFile(before, answers);
  if ("rejected" in outcome) return rejection(outcome, answers);
  if (!isNew && !outcome.changed) return t("needChange");
  const bytes = new TextEncoder().encode(outcome.text).length;
  if (bytes > settings.maxFileBytes) {
    const sizes = { size: Math.ceil(bytes / 1024), most: settings.maxFileBytes / 1024 };
    return `${t("tooLarge", sizes)} ${shorteningHint(answers)}`;
  }
  return { path: site.path, text: outcome.text, isNew };
}
