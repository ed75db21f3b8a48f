/** What an owner publishes, and where. No `node:` imports: the site's claim form uses this too. */
import { bareHost } from "./address.ts";

export const PROOF_META_NAME = "findling-verification";

export function proofText(githubId: number, searchUrl: string): string {
  return `${githubId}@${searchUrl}`;
}

/** The names of the TXT record: for the host as it is listed, and without its `www.`. */
export function proofRecordNames(siteUrl: string): string[] {
  const url = new URL(siteUrl);
  return [...new Set([`_findling.${url.hostname}`, `_findling.${bareHost(url)}`])];
}

export function proofFileUrl(siteUrl: string): string {
  return new URL(".well-known/findling.txt", siteUrl).href;
}
