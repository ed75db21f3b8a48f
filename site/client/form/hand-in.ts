/** The last step: the file with the way to GitHub, and the e-mail. */
import { byId, setText } from "../dom.ts";
import { editorUrl } from "./github.ts";
import { settings, type Task, t } from "./settings.ts";
import type { Answers } from "./site-file.ts";

export type Draft = { path: string; text: string; isNew: boolean };

// Mail programs cut off or refuse longer addresses.
const LONGEST_MAIL_BODY = 1800;

/** Text in place of a draft says what is still missing. */
export function showDraft(draft: Draft | string): void {
  const ready = typeof draft !== "string";
  setText(byId("missing"), ready ? "" : draft);
  byId("draft").hidden = !ready;
  if (!ready || !settings.repository) return;
  const { url, filledIn } = editorUrl(settings.repository, draft);
  setText(byId("draft-path"), draft.path);
  setText(byId("draft-text"), draft.text);
  setText(byId("first-step"), t(filledIn ? "stepsNew" : "stepsPaste"));
  byId<HTMLAnchorElement>("open").href = url;
}

function escapeMail(text: string): string {
  return encodeURIComponent(text.toWellFormed().replaceAll("\n", "\r\n"));
}

export function showMail(task: Task, siteUrl: string | undefined, { name, tags, exclude }: Answers): void {
  if (!settings.email) return;
  const wishes = Object.entries({ name, tags, patterns: exclude }).flatMap(([label, value]) =>
    String(value ?? "") ? `${t(label as "name")}: ${[value].flat().join(", ")}` : [],
  );
  const lines = task === "personal" ? [t("mailPersonalBody")] : [`${t("address")}: ${siteUrl ?? ""}`, ...wishes];
  const whole = escapeMail(lines.join("\n"));
  const tooLong = whole.length > LONGEST_MAIL_BODY;
  const subject = escapeMail(siteUrl && task !== "personal" ? `${t(task)}: ${siteUrl}` : t(task));
  const body = tooLong ? escapeMail(lines[0] ?? "") : whole;
  byId<HTMLAnchorElement>("mail").href = `mailto:${settings.email}?subject=${subject}&body=${body}`;
  byId("mail-long").hidden = !tooLong;
  setText(byId("mail-text"), tooLong ? lines.join("\n") : "");
}
