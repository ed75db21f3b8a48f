/** The owners' form. After every change, `update` works out anew what it shows. */
import "./no-eval.ts";
import type { Listing, SiteIndex } from "../../content/types.ts";
import { listingPath } from "../../lib/paths.ts";
import { addCopyButtons } from "../copy.ts";
import { byId, fetchJson, setText } from "../dom.ts";
import { accountId, listenToAccount, showProof } from "./account.ts";
import { fillDetails, readDetails } from "./details.ts";
import { fetchFile, fileUrl } from "./github.ts";
import { type Draft, showDraft, showMail } from "./hand-in.ts";
import { field, settings, type Task, t, taskChoice } from "./settings.ts";
import { type Answers, editSiteFile, newFile, readSiteFile } from "./site-file.ts";
import { type Target, targetFinder } from "./target.ts";

/** The listed site that the fields were filled from. `text` is its file, once that is known and sound. */
type Opened = { id: string; url: string; path?: string; withheld?: boolean; text?: string };

const form = byId<HTMLFormElement>("owner-form");
const asked = new URLSearchParams(location.search);
const chosenPages = new URLSearchParams(location.hash.slice(1)).getAll("p");

let findTarget: ReturnType<typeof targetFinder> | undefined;
let opened: Opened | undefined;

function fillFrom(site: Opened, text: string | undefined): void {
  const fields = text === undefined ? undefined : readSiteFile(text, site.url);
  site.text = fields && text;
  setText(byId("current-status"), text?.trim() ? t(fields ? "loaded" : "badFile", { url: site.url }) : "");
  fillDetails(fields, site.id === asked.get("site") ? chosenPages : []);
}

async function open(site: Opened): Promise<void> {
  field("current").value = "";
  fillFrom(site, undefined);
  // Without the listing the owner can still load or paste the file.
  const listing = await fetchJson<Listing>(settings.base + listingPath(site.id)).catch(() => undefined);
  if (opened !== site) return;
  site.path = `data/sites/${listing?.fileName ?? `${site.id}.yaml`}`;
  site.withheld = listing?.file === undefined;
  fillFrom(site, listing?.file);
  if (settings.repository) byId<HTMLAnchorElement>("view").href = fileUrl(settings.repository, "blob", site.path);
  update();
}

function follow(target: Target | undefined): void {
  const listed = target?.name === undefined ? undefined : target;
  // An address that is unusable for the moment is being retyped, and should not cost the answers.
  if (!target || listed?.id === opened?.id) return;
  opened = listed && { id: listed.id, url: listed.url };
  if (opened) open(opened);
  else fillDetails(undefined, []);
}

function obstacle(task: Task, target: Target | undefined): string | undefined {
  if (target && task === "suggest" && opened) return t("alreadyListed");
  if (target && task === "exclude" && !opened) return t("nothingToExclude");
  return undefined;
}

function draftOf(task: Task, target: Target | undefined, answers: Answers): Draft | string {
  if (!target) return t("needAddress");
  if (task !== "suggest" && !(task === "claim" ? answers.owner : accountId())) return t("needAccount");
  if (task === "remove")
    return { path: `data/removals/${target.id}.yaml`, text: newFile("site", target.url), isNew: true };
  const current = opened ? opened.text : newFile("url", target.url);
  if (current === undefined) return t("needCurrent");
  const outcome = editSiteFile(current, answers);
  if ("rejected" in outcome) {
    const input = field(outcome.rejected);
    input.setAttribute("aria-invalid", "true");
    return t("invalid", { field: input.labels?.[0]?.textContent ?? "", value: outcome.value.slice(0, 60) });
  }
  if (opened && !outcome.changed) return t("needChange");
  return { path: opened?.path ?? `data/sites/${target.id}.yaml`, text: outcome.text, isNew: !opened };
}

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
  const mayNest = task === "claim" || task === "remove";
  const target = findTarget?.(field("address").value, mayNest && field("separate").checked);
  follow(target);
  const blocked = obstacle(task, target);
  const github = settings.repository !== undefined;
  const withheld = github && target && opened?.withheld;
  showParts({
    [task]: true,
    site: task !== "personal",
    possible: task === "personal" || !blocked,
    nested: target?.nested,
    github,
    withheld,
    // Fields that the file is about to fill are held back, so that nothing typed into them is lost.
    known: !withheld || opened?.text !== undefined,
  });
  for (const input of form.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  if (findTarget) setText(byId("address-status"), [describe(target), blocked].filter(Boolean).join(" "));
  setText(byId("media-hint"), t("imagesHint", { folder: `data/media/${target?.id ?? "…"}/` }));
  const answers = target ? readDetails(task, target.url) : {};
  showProof(target?.url);
  showDraft(blocked ?? draftOf(task, target, answers));
  showMail(task, target?.url, answers);
}

async function loadCurrent(): Promise<void> {
  const site = opened;
  if (!site?.path || !settings.repository) return;
  setText(byId("current-status"), t("asking"));
  const text = await fetchFile(settings.repository, site.path).catch(() => undefined);
  if (opened !== site) return;
  if (text === undefined) return setText(byId("current-status"), t("loadFailed"));
  field("current").value = text;
  fillFrom(site, text);
  update();
}

function start(index: SiteIndex): void {
  findTarget = targetFinder(index);
  field("address").value ||= index.sites.find(([id]) => id === asked.get("site"))?.[2] ?? "";
  update();
}

addCopyButtons();
listenToAccount(update);
byId("load").addEventListener("click", loadCurrent);
field("current").addEventListener("input", () => opened && fillFrom(opened, field("current").value));
field("address").addEventListener("blur", update);
form.addEventListener("input", update);
form.addEventListener("submit", (event) => event.preventDefault());

taskChoice().value = asked.get("task") ?? taskChoice().value;
update();
fetchJson<SiteIndex>(`${settings.base}sites.json`).then(start, () =>
  setText(byId("address-status"), t("directoryFailed")),
);
