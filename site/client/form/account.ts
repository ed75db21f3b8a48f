/** The steps that need a GitHub account: its number, and the proof that names it. */
import { PROOF_META_NAME, proofFileUrl, proofRecordNames, proofText } from "../../../pipeline/policy/proof-text.ts";
import { escapeXml } from "../../lib/markup.ts";
import { byId, setText } from "../dom.ts";
import { accountUrl, fetchAccount, loginOf } from "./github.ts";
import { field, settings, t } from "./settings.ts";

export function accountId(): number | undefined {
  const typed = field("account-id").value.trim();
  return /^[1-9]\d{0,14}$/.test(typed) ? Number(typed) : undefined;
}

async function lookUp(login: string): Promise<{ message: string; id?: number }> {
  try {
    const account = await fetchAccount(login);
    if (!account) return { message: t("noSuchUser", { login }) };
    if (account.type === "Organization") return { message: t("organisation", { login }) };
    return { message: t("found", { login, id: String(account.id) }), id: account.id };
  } catch {
    return { message: t("lookUpFailed", { url: accountUrl(login) }) };
  }
}

export function listenToAccount(onChange: () => void): void {
  const status = byId("account-status");
  let lookedUp = false;
  field("login").addEventListener("input", () => {
    // The number that was found belongs to the name that stood here.
    if (lookedUp) field("account-id").value = "";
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
    field("account-id").value = String(id);
    lookedUp = true;
    onChange();
  });
}

export function showProof(siteUrl: string | undefined): void {
  const id = accountId();
  byId("proof-waits").hidden = Boolean(siteUrl && id);
  byId("proof").hidden = !(siteUrl && id);
  if (!siteUrl || !id) return;
  const proof = proofText(id, settings.url);
  setText(byId("proof-meta"), `<meta name="${PROOF_META_NAME}" content="${escapeXml(proof)}">`);
  setText(byId("proof-file-url"), proofFileUrl(siteUrl));
  setText(byId("proof-file"), proof);
  setText(byId("proof-record-name"), proofRecordNames(siteUrl).at(-1) ?? "");
  setText(byId("proof-record"), proof);
}
