/** Hosts that a site's template names by mistake: the author's own machine, or a theme's example. */
import { bareHost } from "./address.ts";

const LOCAL = /^[^.]*$|^[\d.]+$|^\[|\.(localhost|local|test|invalid|internal|lan|home\.arpa|ddev\.site|lndo\.site)$/;
const EXAMPLE = /(^|\.)(example\.(com|org|net|de)|beispiel\.de)$/;
const TO_FILL_IN = /^((your|my|ihre|deine|meine)-?(domain|site|website|blog|seite|url)(name)?|domain)\.[a-z]+$/;

export function isPlaceholder(url: URL): boolean {
  const host = bareHost(url);
  // The host includes a port, and no public site is served on one.
  return url.port !== "" || LOCAL.test(host) || EXAMPLE.test(host) || TO_FILL_IN.test(host);
}
