/** The issue form's address, and the one question that the form asks GitHub, on a click. */
import { issueFormOf } from "../../../pipeline/requests/request.ts";

type Account = { login: string; id: number; type: string };

// GitHub refuses longer addresses, and its sign-in page escapes the address once more.
const LONGEST_ADDRESS = 6000;
const TIMEOUT_MS = 15_000;

/** A request that is too long for an address has to be pasted. */
export function issueUrl(
  repository: string,
  language: string,
  { title, text }: { title: string; text: string },
): { url: string; filledIn: boolean } {
  const { template, field } = issueFormOf(language);
  const empty = `https://github.com/${repository}/issues/new?${new URLSearchParams({ template, title })}`;
  const full = `${empty}&${new URLSearchParams({ [field]: text })}`;
  const filledIn = encodeURIComponent(full).length <= LONGEST_ADDRESS;
  return { url: filledIn ? full : empty, filledIn };
}

/** From a name, an @name or the address of a profile. */
export function loginOf(typed: string): string | undefined {
  return /^(?:@|(?:https?:\/\/)?(?:www\.)?github\.com\/)?([\w-]{1,39})\/?$/i.exec(typed.trim())?.[1];
}

export function accountUrl(login: string): string {
  return `https://api.github.com/users/${login}`;
}

export async function fetchAccount(login: string): Promise<Account | undefined> {
  const response = await fetch(accountUrl(login), {
    headers: { accept: "application/vnd.github+json" },
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(`GitHub answered with status ${response.status}.`);
  return response.json();
}
