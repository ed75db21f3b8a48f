/** No `node:` imports: the form shows an owner the proof with this code. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** The same as `sha256` in policy/hash.ts, for a browser, where the built-in one needs https and a wait. */
export function sha256InBrowser(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

/** From an address, with or without a name and angle brackets around it. */
export function mailAddressOf(typed: string): string | undefined {
  const address = (/<([^<>]*)>\s*$/.exec(typed)?.[1] ?? typed).trim().replace(/^mailto:/i, "");
  return /^[^\s@<>,;]+@[^\s@<>,;]+\.[^\s@<>,;.]+$/.test(address) ? address.normalize("NFC").toLowerCase() : undefined;
}

/**
 * Stands for an e-mail address in a proof and in a site's file, which are both public. Only mail from that address
 * fits the proof. The search site's address goes into the hash, so that codes cannot be matched across installations.
 */
export function mailCode(address: string, searchUrl: string): string {
  return sha256InBrowser(`${address} ${searchUrl}`).slice(0, 20);
}
