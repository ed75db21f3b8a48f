/** The last step: the request, and the way to GitHub or to the mail program. */
import { byId, pageLanguage, setText } from "../dom.ts";
import type { RequestDraft } from "./draft.ts";
import { issueUrl } from "./github.ts";
import { settings, t } from "./settings.ts";

// Mail programs cut off or refuse longer addresses.
const LONGEST_MAIL_BODY = 1800;

function escapeMail(text: string): string {
  return encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\ufffd").replaceAll("\n", "\r\n"));
}

/** Returns whether the link holds the body. */
function linkMail(subject: string, body: string): boolean {
  const escaped = escapeMail(`${body}\n`);
  const fits = escaped.length <= LONGEST_MAIL_BODY;
  const link = byId<HTMLAnchorElement>("mail");
  link.href = `mailto:${settings.email}?subject=${escapeMail(subject)}${fits ? `&body=${escaped}` : ""}`;
  return fits;
}

/** Text in place of a draft says what is still missing. */
export function showDraft(draft: RequestDraft | string, title: string): void {
  const ready = typeof draft !== "string";
  setText(byId("missing"), ready ? "" : draft);
  byId("draft").hidden = !ready;
  if (!ready) return;
  setText(byId("draft-text"), draft.text);
  setText(byId("last-step"), t(draft.waits ? "stepsOperator" : "stepsAtOnce"));
  setText(
    byId("mail-step"),
    t(linkMail(title, draft.text) ? "mailFilled" : "mailLong", { email: settings.email ?? "" }),
  );
  const { url, filledIn } = issueUrl(settings.repository ?? "", pageLanguage, { title, text: draft.text });
  setText(byId("first-step"), t(filledIn ? "stepsFilled" : "stepsPaste"));
  byId<HTMLAnchorElement>("open").href = url;
}
