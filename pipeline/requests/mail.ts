/** A request that came by e-mail, entered by a maintainer. The proof has to name the address that it came from. */
import { UserError } from "../errors.ts";
import type { Registry } from "../registry/registry.ts";
import type { SiteAccess } from "../review/site-checks.ts";
import { mailAnswer } from "./answer.ts";
import { decide, type RequestDecision, writeChanges } from "./decide.ts";
import { mailCode } from "./mail-code.ts";
import { readRequest } from "./read.ts";
import { checkRemoval } from "./removal-check.ts";
import { ENGLISH } from "./wording/en.ts";

export type Entered = {
  accepted: boolean;
  /** In the owner's language. */
  reply: string;
  /** For the maintainer: the changed files, and what to look at before committing them. */
  report: string[];
};

function mailText(bytes: Uint8Array): string {
  const text = new TextDecoder().decode(bytes);
  if (/[\ufffd\0]/.test(text)) throw new UserError("The request is not UTF-8 text. Save it with the encoding UTF-8.");
  if (/^content-transfer-encoding: *(quoted-printable|base64)/im.test(text)) {
    throw new UserError("This is the encoded source of an e-mail. Copy its text from your mail program instead.");
  }
  return text;
}

function reportOn(decision: RequestDecision): string[] {
  if (decision.kind !== "accepted") return ["Nothing was changed."];
  const { files, holds, review } = decision;
  return [
    ...[...files].map(([path, content]) => `${content ? "Wrote" : "Deleted"} ${path}`),
    ...review.remarks.map(({ message }) => message),
    ...holds.filter((hold) => hold !== "off").map((hold) => `Look before you commit: ${ENGLISH.holds[hold]}.`),
    "Commit and push the data folder to publish this.",
  ];
}

export async function enterMail(bytes: Uint8Array, from: string, base: Registry, access: SiteAccess): Promise<Entered> {
  const reading = readRequest(mailText(bytes));
  const decision: RequestDecision = reading.request
    ? await decide(reading.request, { mail: mailCode(from, base.config.url) }, base, access)
    : { kind: "faulty", faults: reading.faults };
  const removal = reading.request && decision.kind === "accepted" ? checkRemoval(reading.request, base) : {};
  if (decision.kind === "accepted") writeChanges(base.dataDir, decision.files);
  return {
    accepted: decision.kind === "accepted" || decision.kind === "unchanged",
    reply: mailAnswer(decision, reading, base.config, removal),
    report: reportOn(decision),
  };
}
