/** What an owner publishes, and where. No `node:` imports: the site's claim form uses this too. */
import { bareHost } from "./address.ts";

export const PROOF_META_NAME = "findling-verification";

/** Whom a proof names: a numeric GitHub id, or the code of an e-mail address. */
export type Claimant = number | `mail-${string}`;

export function claimantOf(owner: { id?: number; mail?: string } | undefined): Claimant | undefined {
  return owner?.mail ? `mail-${owner.mail}` : owner?.id;
}

export function proofText(claimant: Claimant, searchUrl: string): string {
  return `${claimant}@${searchUrl}`;
}

/** The names of the TXT record: for the host as it is listed, and without its `www.`. */
export function proofRecordNames(siteUrl: string): string[] {
  const url = new URL(siteUrl);
  return [...new Set([`_findling.${url.hostname}`, `_findling.${bareHost(url)}`])];
}

export function proofFileUrl(siteUrl: string): string {
  return new URL(".well-known/findling.txt", siteUrl).href;
}
