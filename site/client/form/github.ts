/** Addresses on GitHub, and the two questions that the form asks it, each on a click. */

export type Repository = { name: string; branch: string };
export type Account = { login: string; id: number; type: string };

const API = "https://api.github.com";
// GitHub refuses longer addresses, and its sign-in page escapes the address once more.
const LONGEST_ADDRESS = 6000;
const TIMEOUT_MS = 15_000;

function escapePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

export function fileUrl({ name, branch }: Repository, view: "blob" | "edit" | "tree", path: string): string {
  return `https://github.com/${name}/${view}/${escapePath(`${branch}/${path}`)}`;
}

/** GitHub fills in a new file from the address, but not one that exists. */
export function editorUrl(
  repository: Repository,
  { path, text, isNew }: { path: string; text: string; isNew: boolean },
): { url: string; filledIn: boolean } {
  if (!isNew) return { url: fileUrl(repository, "edit", path), filledIn: false };
  const empty = `https://github.com/${repository.name}/new/${escapePath(repository.branch)}?filename=${encodeURIComponent(path)}`;
  const full = `${empty}&value=${encodeURIComponent(text)}`;
  return encodeURIComponent(full).length <= LONGEST_ADDRESS
    ? { url: full, filledIn: true }
    : { url: empty, filledIn: false };
}

async function ask(url: string, accept: string): Promise<Response | undefined> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, {
    headers: { accept },
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal,
  });
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(`GitHub answered with status ${response.status}.`);
  return response;
}

/** From a name, an @name or the address of a profile. */
export function loginOf(typed: string): string | undefined {
  return /^(?:@|(?:https?:\/\/)?(?:www\.)?github\.com\/)?([\w-]{1,39})\/?$/i.exec(typed.trim())?.[1];
}

export function accountUrl(login: string): string {
  return `${API}/users/${login}`;
}

export async function fetchAccount(login: string): Promise<Account | undefined> {
  return (await ask(accountUrl(login), "application/vnd.github+json"))?.json();
}

export async function fetchFile({ name, branch }: Repository, path: string): Promise<string | undefined> {
  const url = `${API}/repos/${name}/contents/${escapePath(path)}?ref=${encodeURIComponent(branch)}`;
  return (await ask(url, "application/vnd.github.raw+json"))?.text();
}
