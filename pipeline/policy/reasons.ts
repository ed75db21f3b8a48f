/** Every reason for which a page is not indexed. reasons.json and fixes.json in site/i18n/ put each into words. */

/** Someone has asked for the page to stay out. */
const OPT_OUTS = ["disallowed", "content-signal", "excluded", "removed", "noindex", "expired"] as const;

/** An entry outlasts such a failure for a while, and the page is tried again in the next crawl. */
const TEMPORARY = [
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
] as const;

export const SKIP_REASONS = [
  ...OPT_OUTS,
  ...TEMPORARY,
  "personal-data",
  "restricted",
  "gone",
  "soft-404",
  "redirect",
  "off-site",
  "too-many-redirects",
  "canonical",
  "duplicate",
  "archive",
  "navigation",
  "login-form",
  "error-page",
  "variant",
  "put-off",
  "not-html",
  "too-large",
  "empty",
  "needs-javascript",
  "consent-wall",
  "full",
] as const;

export type SkipReason = (typeof SKIP_REASONS)[number];
export type SkipCounts = Partial<Record<SkipReason, number>>;

/** `detail` names the line, header or status that decided. */
export type Refusal = { allowed: false; reason: SkipReason; detail?: string };
export type Verdict = { allowed: true } | Refusal;

export const ALLOWED: Verdict = { allowed: true };

export function refuse(reason: SkipReason, detail?: string): Refusal {
  return { allowed: false, reason, detail };
}

export function isTemporary(reason: SkipReason): boolean {
  return TEMPORARY.some((temporary) => temporary === reason);
}

export function isOptOut(reason: SkipReason | undefined): boolean {
  return OPT_OUTS.some((optOut) => optOut === reason);
}

export function addCount(counts: SkipCounts, reason: SkipReason, amount = 1): void {
  if (amount > 0) counts[reason] = (counts[reason] ?? 0) + amount;
}

export function mostFrequentFirst(counts: SkipCounts): [SkipReason, number][] {
  return (Object.entries(counts) as [SkipReason, number][]).sort(([, a], [, b]) => b - a);
}
