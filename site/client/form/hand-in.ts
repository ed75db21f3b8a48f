/** The last step: the request, and the way to GitHub or to the mail program. */
import { issueFormOf } from "../../../pipeline/requests/request.ts";
import { byId, pageLanguage, setText } from "../dom.ts";
import type { RequestDraft } from "./draft.ts";
import { settings, t } from "./settings.ts";

// Mail programs cut off or refuse longer addresses.
const LONGEST_MAIL_BODY = 1800;
// GitHub refuses longer addresses, and its sign-in page escapes the address once more.
const LONGEST_ADDRESS = 6000;

function escapeMail(text: string): string {
  return encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\ufffd").replaceAll("\n", "\r\n"));
}

function linkMail(subject: string, body: string): void {
  const { email = "" } = settings;
  const escaped = escapeMail(`${body}\n`);
  const fits = escaped.length <= LONGEST_MAIL_BODY;
  byId<HTMLAnchorElement>("mail").href =
    `mailto:${email}?subject=${escapeMail(subject)}${fits ? `&body=${escaped}` : ""}`;
  setText(byId("mail-step"), t(fits ? "mailFilled" : "mailLong", { email }));
}

/** A request that is too long for an address has to be pasted. */
function linkIssue(title: string, text: string): void {
  const { template, field } = issueFormOf(pageLanguage);
  const empty = `https://github.com/${settings.repository}/issues/new?${new URLSearchParams({ template, title })}`;
  const full = `${empty}&${new URLSearchParams({ [field]: text })}`;
  const fits = encodeURIComponent(full).length <= LONGEST_ADDRESS;
  byId<HTMLAnchorElement>("open").href = fits ? full : empty;
  setText(byId("first-step"), t(fits ? "stepsFilled" : "stepsPaste"));
}

/** Text in place of a draft says what is still missing. */
export function showDraft(draft: RequestDraft | string, title: string): void {
  const ready = typeof draft !== "string";
  setText(byId("missing"), ready ? "" : draft);
  byId("draft").hidden = !ready;
  if (!ready) return;
  setText(byId("draft-text"), draft.text);
  setText(byId("last-step"), t(draft.waits ? "stepsOperator" : "stepsAtOnce"));
  linkMail(title, draft.text);
  linkIssue(title, draft.text);
}
