/** The owners' form. After every change, `update` works out anew what it shows. */
import "./no-eval.ts";
import type { SiteIndex } from "../../../pipeline/publish/details.ts";
import { isTask } from "../../../pipeline/requests/request.ts";
import { readableAddress } from "../../lib/paths.ts";
import { base } from "../common.ts";
import { addCopyButtons } from "../copy.ts";
import { afterPageShown, byId, fetchJson, setText } from "../dom.ts";
import { claimantFor, listenToAccount, showProof } from "./account.ts";
import { answerTo, linked, listenToAnswers, showAnswers } from "./answers.ts";
import { draftOf, type RequestDraft } from "./draft.ts";
import { describeMatches, obstacleTo, showAddress, showExtent } from "./feedback.ts";
import { showDraft } from "./hand-in.ts";
import { indexedOf } from "./indexed.ts";
import { field, form, settings, type Task, t } from "./settings.ts";
import { type FindTarget, type Target, targetFinder } from "./target.ts";

let findTarget: FindTarget | undefined;
let linkedAddress = "";

/** A part of the form names, in `data-when`, the conditions that must all hold; `a|b` is either. */
function showParts(conditions: Record<string, unknown>): void {
  for (const part of form.querySelectorAll<HTMLElement>("[data-when]")) {
    const needs = part.dataset.when?.split(" ") ?? [];
    part.hidden = !needs.every((need) => need.split("|").some((name) => conditions[name]));
  }
}

function chosenTask(): Task {
  const task = answerTo("task") ?? linked.task ?? "";
  return isTask(task) || task === "personal" ? task : "suggest";
}

function readAddress(task: Task): { target?: Target; obstacle?: string } {
  const typed = (answerTo("address") ?? linkedAddress).trim();
  const found = typed ? findTarget?.(typed, task !== "exclude" && answerTo("separate") === "yes") : undefined;
  if (typeof found === "object") return { target: found, obstacle: obstacleTo(task, found) };
  // An address that is still being typed is not wrong yet.
  return { obstacle: found && document.activeElement !== field("address") ? t(found) : undefined };
}

function update(): void {
  const task = chosenTask();
  const { target, obstacle } = readAddress(task);
  const indexed = target && indexedOf(target, update);
  const byMail = !settings.repository || (Boolean(settings.email) && answerTo("via") === "mail");
  const meansPage =
    task === "remove" ? answerTo("extent") !== "site" : task === "restore" && target?.standing !== "removed";
  const isOnePage = meansPage && Boolean(target?.page);
  // Someone who wants a page excluded often pastes its address as that of the site.
  const exclude = task === "exclude" ? target?.page : undefined;
  showAnswers({ ...indexed?.values, task, address: linkedAddress, via: "github", extent: "page", exclude });
  showParts({
    [task]: true,
    site: task !== "personal",
    possible: !(target && obstacle),
    [target?.standing ?? "new"]: true,
    page: target?.page,
    folder: target?.folder && !(task === "suggest" && target.holder),
    [byMail ? "mail" : "github"]: true,
    choice: settings.repository && settings.email,
  });
  for (const input of form.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  setText(byId("fault"), "");
  if (findTarget) showAddress(target, obstacle ?? "", indexed);
  if (task === "personal") return;

  const claimant = claimantFor(byMail);
  showProof(target?.url, claimant);
  byId("extent").hidden = !target;
  setText(byId("matches"), indexed ? describeMatches(indexed) : "");
  let draft: RequestDraft | string = t("needAddress");
  if (target && indexed) {
    showExtent(target, isOnePage, indexed);
    draft = obstacle ?? draftOf(task, target, isOnePage, indexed);
  }
  if (byMail && !settings.email) draft = t("noMail");
  showDraft(draft, `${t(task)}: ${readableAddress(target?.url ?? "")}`);
}

function start(index: SiteIndex): void {
  findTarget = targetFinder(index);
  const url = index.sites.find(([id]) => id === linked.site)?.[2];
  linkedAddress = url ? readableAddress(url) : "";
  update();
}

addCopyButtons();
listenToAnswers(update);
listenToAccount(update);
afterPageShown(update);
field("address").addEventListener("blur", update);
form.addEventListener("submit", (event) => event.preventDefault());

update();
fetchJson<SiteIndex>(`${base}sites.json`).then(start, () => setText(byId("address-status"), t("directoryFailed")));
