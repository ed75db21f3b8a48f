/** Every reason for which a page is not indexed, with the sentence that the command line gives for it. */
export const SKIP_REASONS = {
  disallowed: "robots.txt disallows it",
  "content-signal": "a content signal rules out search",
  excluded: "the site's file excludes it",
  removed: "a removal covers it",
  "personal-data": "its address holds an e-mail address or an IBAN",
  noindex: "it is marked noindex",
  expired: "its unavailable_after date has passed",
  restricted: "it needs a login or a payment, or is forbidden",
  gone: "it does not exist",
  "soft-404": "it says that it was not found",
  redirect: "it redirects to another page",
  "off-site": "it leads outside the site",
  "too-many-redirects": "it redirects too often",
  canonical: "it names another address as canonical",
  duplicate: "another page has the same content",
  archive: "it is a tag, category, archive or attachment page",
  navigation: "it only leads to other pages",
  "login-form": "it shows only a login or password form",
  "error-page": "it shows only an error or a maintenance notice",
  trap: "its address belongs to an endless series",
  barren: "addresses of its shape have yielded nothing on this site",
  "not-html": "it is not HTML",
  "too-large": "it is over the size limit",
  "too-complex": "reading it takes too much time or memory",
  "internal-error": "Findling failed to read it, which is a bug in Findling",
  empty: "it has no text",
  "needs-javascript": "it is empty without JavaScript",
  "consent-wall": "it shows only a consent wall",
  full: "the site has reached its page limit",
  challenge: "it answers with a bot challenge",
  "server-error": "the server answers with an error",
  "rate-limited": "the server asks for a pause",
  "bad-response": "the answer is not valid HTTP",
  timeout: "the answer takes too long",
  unreachable: "the server cannot be reached",
  "bad-certificate": "the certificate is not valid",
  "address-refused": "it is not at a public address on port 80 or 443",
  "robots-unavailable": "robots.txt cannot be read",
} as const;

export type SkipReason = keyof typeof SKIP_REASONS;
export type SkipCounts = Partial<Record<SkipReason, number>>;

/** `detail` names the line, header or status that decided. */
export type Refusal = { allowed: false; reason: SkipReason; detail?: string };
export type Verdict = { allowed: true } | Refusal;

export const ALLOWED: Verdict = { allowed: true };

export function refuse(reason: SkipReason, detail?: string): Refusal {
  return { allowed: false, reason, detail };
}

export function explain({ reason, detail }: Refusal): string {
  return detail ? `${SKIP_REASONS[reason]} (${detail})` : SKIP_REASONS[reason];
}

const TEMPORARY: SkipReason[] = [
  "challenge",
  "server-error",
  "rate-limited",
  "bad-response",
  "timeout",
  "unreachable",
  "bad-certificate",
  "address-refused",
  "robots-unavailable",
  "too-complex",
  "internal-error",
];

/** An entry outlasts such a failure for a while, and the page is tried again in the next crawl. */
export function isTemporary(reason: SkipReason): boolean {
  return TEMPORARY.includes(reason);
}

export function addCount(counts: SkipCounts, reason: SkipReason, amount = 1): void {
  if (amount > 0) counts[reason] = (counts[reason] ?? 0) + amount;
}

const OPT_OUTS: SkipReason[] = ["disallowed", "content-signal", "excluded", "removed", "noindex", "expired"];

/** Someone has asked for the page to stay out. */
export function isOptOut(reason: SkipReason | undefined): boolean {
  return reason !== undefined && OPT_OUTS.includes(reason);
}
