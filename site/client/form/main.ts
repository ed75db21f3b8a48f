/** The owners' form. After every change, `update` works out anew what it shows. */
import "./no-eval.ts";
import type { SiteIndex } from "../../content/types.ts";
import { addCopyButtons } from "../copy.ts";
import { byId, fetchJson, setText } from "../dom.ts";
import { listenToAccount, showProof } from "./account.ts";
import { follow, listenToCurrent } from "./current.ts";
import { describeMatches, readDetails } from "./details.ts";
import { draftOf } from "./draft.ts";
import { showDraft, showMail } from "./hand-in.ts";
import { asked, updateLanguageLinks } from "./query.ts";
import { field, settings, type Task, t, taskChoice } from "./settings.ts";
import { type Target, targetFinder } from "./target.ts";

const form = byId<HTMLFormElement>("owner-form");

let findTarget: ReturnType<typeof targetFinder> | undefined;

function describe(target: Target | undefined): string {
  if (target) return t(target.name ? "listed" : "unlisted", { name: target.name ?? "", url: target.url });
  return field("address").value.trim() && document.activeElement !== field("address") ? t("badAddress") : "";
}

/** A part of the form names, in `data-when`, the conditions that must all hold; `a|b` is either. */
function showParts(conditions: Record<string, unknown>): void {
  for (const part of form.querySelectorAll<HTMLElement>("[data-when]")) {
    const needs = part.dataset.when?.split(" ") ?? [];
    part.hidden = !needs.every((need) => need.split("|").some((name) => conditions[name]));
  }
}

function update(): void {
  const task = taskChoice().value as Task;
  const typed = field("address").value.trim();
  const target = findTarget?.(typed, task !== "suggest" && field("separate").checked);
  // An address that is unusable for the moment is being retyped, and should not cost the answers.
  const site = target && follow(target);
  const needless = task === "suggest" && site?.published;
  showParts({
    [task]: true,
    site: task !== "personal",
    possible: !needless,
    nested: target?.nested,
    github: settings.repository,
    withheld: site?.withheld && (task === "claim" || task === "exclude"),
    unpublished: site && !site.published,
  });
  for (const input of form.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  if (findTarget) setText(byId("address-status"), describe(target) + (needless ? ` ${t("alreadyListed")}` : ""));
  setText(byId("media-hint"), t("imagesHint", { folder: `data/media/${target?.id ?? "…"}/` }));
  const answers = site ? readDetails(task, site.exclusions) : {};
  setText(byId("matches"), site ? describeMatches(site.exclusions, answers) : "");
  showProof(target?.url);
  showDraft(site ? draftOf(task, site, answers) : t("needAddress"));
  showMail(task, target?.url, answers);
  updateLanguageLinks(task, typed, target);
}

function start(index: SiteIndex): void {
  findTarget = targetFinder(index);
  field("address").value ||= asked.address ?? index.sites.find(([id]) => id === asked.site)?.[2] ?? "";
  update();
}

addCopyButtons();
listenToAccount(update);
listenToCurrent(update);
field("address").addEventListener("blur", update);
form.addEventListener("input", update);
form.addEventListener("submit", (event) => event.preventDefault());

taskChoice().value = asked.task ?? taskChoice().value;
update();
fetchJson<SiteIndex>(`${settings.base}sites.json`).then(start, () =>
  setText(byId("address-status"), t("directoryFailed")),
);
