import { ALLOWED, refuse, type Verdict } from "./reasons.ts";

/** What a status means for a page, where it is neither a redirect nor a 304. */
export function judgeStatus(status: number): Verdict {
  const detail = `status ${status}`;
  if (status === 200 || status === 203) return ALLOWED;
  if (status === 204) return refuse("empty", detail);
  if ([401, 402, 403, 407, 451].includes(status)) return refuse("restricted", detail);
  if (status === 404 || status === 410) return refuse("gone", detail);
  if (status === 429 || status === 503) return refuse("rate-limited", detail);
  return refuse(status >= 400 ? "server-error" : "bad-response", detail);
}
