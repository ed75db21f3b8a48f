/** A request that came by e-mail, entered by a maintainer. The proof has to name the address that it came from. */

import { load } from "cheerio";
import PostalMime from "postal-mime";
import { UserError } from "../errors.ts";
import type { Registry } from "../registry/registry.ts";
import type { SiteAccess } from "../review/site-checks.ts";
import { decodeText } from "../text.ts";
import { english } from "../wording/messages.ts";
import { answerTo, type Result } from "./answer.ts";
import { decide, type RequestDecision, writeChanges } from "./decide.ts";
import { effectsOf } from "./effects.ts";
import { mailAddressOf, mailCode } from "./mail-code.ts";
import { readRequest } from "./read.ts";
import { FIRST_KEY } from "./request.ts";

type Mail = { text: string; from?: string };

type Entered = {
  accepted: boolean;
  /** In the owner's language. */
  reply: string;
  /** For the maintainer: the changed files, and what to look at before committing them. */
  report: string[];
};

function textOfHtml(html: string): string {
  const $ = load(/<pre\b|white-space: *pre/i.test(html) ? html : html.replace(/\s+/g, " "));
  $("br, p, div, li, tr").before("\n").after("\n");
  return $("body").text();
}

/** From a whole message, as in an .eml file, or from its bare text. */
export async function readMail(bytes: Uint8Array): Promise<Mail> {
  const text = decodeText(bytes);
  const [head = ""] = text.split(/\r?\n\r?\n/, 1);
  const isMessage =
    /^(from|content-type|content-transfer-encoding):/im.test(head) && !new RegExp(`^${FIRST_KEY}:`, "im").test(head);
  if (!isMessage) return { text };
  // Only a MIME message says how its bytes are encoded, and not once an editor has put a byte order mark before it.
  const mail = await PostalMime.parse(/^content-type:/im.test(head) && bytes[0] === text.charCodeAt(0) ? bytes : text);
  const attached = mail.attachments.filter(({ mimeType }) => mimeType === "text/plain");
  const parts = [
    mail.text,
    textOfHtml(mail.html ?? ""),
    ...attached.map(({ content }) => decodeText(new Uint8Array(content as ArrayBuffer))),
  ];
  const request = parts.find((part) => part?.toLowerCase().includes(FIRST_KEY));
  return { text: request ?? "", from: mailAddressOf(mail.from?.address ?? "") };
}

function reportOn(decision: RequestDecision): string[] {
  if (decision.kind !== "accepted") return ["Nothing was changed.", ...("reasons" in decision ? decision.reasons : [])];
  const { files, waitsFor, review } = decision;
  const warnings = waitsFor.filter((reason) => reason !== "off");
  return [
    ...[...files].map(([path, content]) => `${content ? "Wrote" : "Deleted"} ${path}`),
    ...review.remarks.map(({ message }) => message),
    ...warnings.map((reason) => `Look before you commit: ${english(`answers.waitsBecause.${reason}`)}.`),
    "Commit and push the data folder to publish this.",
  ];
}

export async function enterMail({ text, from }: Mail, base: Registry, access: SiteAccess): Promise<Entered> {
  if (!from) throw new UserError("The file names no sender. Save the whole e-mail as .eml, or give --from ADDRESS.");
  const { request, faults, language } = readRequest(text);
  const decision: RequestDecision = request
    ? await decide(request, { mail: mailCode(from, base.config.url) }, base, access)
    : { kind: "faulty", faults };
  const isAccepted = decision.kind === "accepted";
  const effects = isAccepted ? effectsOf(decision.request, base) : {};
  if (isAccepted) writeChanges(base.dataDir, decision.files);
  const result: Result = isAccepted ? { kind: "entered", decision } : decision;
  return {
    accepted: isAccepted || decision.kind === "unchanged",
    reply: answerTo(result, { ...base, language, via: "inMail", effects }).replaceAll("`", ""),
    report: [`The request is from ${from}.`, ...reportOn(decision)],
  };
}
