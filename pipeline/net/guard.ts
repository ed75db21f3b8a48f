/** Which addresses may be dialled. Pure, so that it is tested without connecting. */
import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { ALLOWED, refuse, type Verdict } from "../policy/reasons.ts";

// Azure's host service looks public, and answers inside GitHub's runners.
const AZURE_HOST = "168.63.129.16";
const GLOBAL_UNICAST = ipaddr.parseCIDR("2000::/3");

export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  if (parsed.range() !== "unicast") return false;
  return parsed.kind() === "ipv4" ? parsed.toString() !== AZURE_HOST : parsed.match(GLOBAL_UNICAST);
}

export function isLoopback(address: string): boolean {
  return ipaddr.isValid(address) && ipaddr.parse(address).range() === "loopback";
}

/** The IP address that stands in a URL in place of a name. */
export function literalAddress(url: URL): string | undefined {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  return isIP(host) ? host : undefined;
}

/** What can be told without a DNS look-up. */
export function checkTarget(url: URL): Verdict {
  if (url.protocol !== "http:" && url.protocol !== "https:") return refuse("address-refused", `scheme ${url.protocol}`);
  if (!["", "80", "443"].includes(url.port)) return refuse("address-refused", `port ${url.port}`);
  const literal = literalAddress(url);
  return literal && !isPublicAddress(literal) ? refuse("address-refused", `${literal} is not public`) : ALLOWED;
}
