/** Who the owner is, by GitHub account or by e-mail address, and the proof that names them. */

import {
  type Claimant,
  claimantOf,
  PROOF_META_NAME,
  proofFileUrl,
  proofRecordNames,
  proofText,
} from "../../../pipeline/policy/proof-text.ts";
import { mailAddressOf, mailCode } from "../../../pipeline/requests/mail-code.ts";
import { escapeXml } from "../../lib/markup.ts";
import { readableAddress } from "../../lib/paths.ts";
import { byId, setText } from "../dom.ts";
import { answerTo, setAnswer } from "./answers.ts";
import { field, settings, t } from "./settings.ts";
import { inLetters } from "./target.ts";

const TIMEOUT_MS = 15_000;

/** Undefined until the field for it holds something usable. Says what is wrong once the owner has left the field. */
export function claimantFor(byMail: boolean): Claimant | undefined {
  const input = field(byMail ? "email" : "account-id");
  const typed = input.value.trim();
  const address = mailAddressOf(typed);
  const id = /^[1-9]\d{0,14}$/.test(typed) ? Number(typed) : undefined;
  const claimant = byMail ? claimantOf({ mail: address && mailCode(address, settings.url) }) : id;
  const isWrong = typed && !claimant && document.activeElement !== input;
  setText(byId("claimant-status"), isWrong ? t(byMail ? "badEmail" : "badId") : "");
  return claimant;
}

/** From a name, an @name or the address of a profile. */
function loginOf(typed: string): string | undefined {
  return /^(?:@|(?:https?:\/\/)?(?:www\.)?github\.com\/)?([\w-]{1,39})\/?$/i.exec(typed.trim())?.[1];
}

async function lookUp(login: string): Promise<{ message: string; id?: number }> {
  const url = `https://api.github.com/users/${login}`;
  const response = await fetch(url, {
    headers: { accept: "application/vnd.github+json" },
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  if (response?.status === 404) return { message: t("noSuchUser", { login }) };
  const account: { id: number; type: string } | false = response?.ok && (await response.json().catch(() => false));
  if (!account) return { message: t("lookUpFailed", { url }) };
  if (account.type === "Organization") return { message: t("organisation", { login }) };
  return { message: t("found", { login, id: String(account.id) }), id: account.id };
}

export function listenToAccount(onChange: () => void): void {
  const status = byId("account-status");
  let lookedUp = Boolean(answerTo("login") && answerTo("account-id"));
  for (const id of ["account-id", "email"]) field(id).addEventListener("blur", onChange);
  field("login").addEventListener("input", () => {
    // The number belongs to the name that stood here.
    if (lookedUp) setAnswer("account-id", "");
    lookedUp = false;
    setText(status, "");
  });
  byId("look-up").addEventListener("click", async () => {
    const login = loginOf(field("login").value);
    setText(status, t(login ? "asking" : "badLogin"));
    if (!login) return;
    const { message, id } = await lookUp(login);
    if (login !== loginOf(field("login").value)) return;
    setText(status, message);
    if (!id) return;
    setAnswer("account-id", String(id));
    lookedUp = true;
    onChange();
  });
}

export function showProof(siteUrl: string | undefined, claimant: Claimant | undefined): void {
  byId("proof-waits").hidden = Boolean(siteUrl && claimant);
  byId("proof").hidden = !(siteUrl && claimant);
  if (!siteUrl || !claimant) return;
  const proof = proofText(claimant, settings.url);
  setText(byId("proof-meta"), `<meta name="${PROOF_META_NAME}" content="${escapeXml(proof)}">`);
  setText(byId("proof-file-url"), inLetters(proofFileUrl(siteUrl)));
  setText(byId("proof-file"), proof);
  setText(byId("proof-record-name"), readableAddress(proofRecordNames(siteUrl).at(-1) ?? ""));
  setText(byId("proof-record"), proof);
}
