/** GitHub's REST API, for one repository. */
import pRetry from "p-retry";
import { z } from "zod";
import { messageOf, UserError } from "../errors.ts";
import { REQUEST } from "../policy/limits.ts";

/** The author of whatever a job's token writes. */
export const BOT_LOGIN = "github-actions[bot]";
/** The check of review.yml, which branch rules may require. */
export const REVIEW_CHECK = "review";

const API_VERSION = "2026-03-10";
const PER_PAGE = 100;

/** `url` is the API's own address, and `repository` is owner/name. Without a token, only what is public can be read. */
type Access = { url: string; repository: string; token?: string };
type Send = (method: "GET" | "POST" | "PUT" | "PATCH", path: string, body?: object) => Promise<unknown>;

/** Each `path` is below the repository's address, as in "/issues/7". An answer other than 2xx throws a `GitHubError`. */
export type GitHub = {
  repository: string;
  get: <T extends z.ZodType>(path: string, schema: T) => Promise<z.output<T>>;
  /** Like `get`, but undefined for what does not exist or was deleted. */
  find: <T extends z.ZodType>(path: string, schema: T) => Promise<z.output<T> | undefined>;
  /** The items of a list, fetched page by page for as long as the caller reads on, and up to `most`. */
  list: <T extends z.ZodType>(path: string, item: T, most?: number) => AsyncGenerator<z.output<T>>;
  /** Returns the answer's JSON, if it has any. It is sent again where GitHub fails, so it has to be safe to repeat. */
  send: Send;
  /** For a request that would do its work twice. */
  sendOnce: Send;
};

/** An account that was deleted comes as null. */
export const userSchema = z
  .object({ id: z.number().default(0), login: z.string() })
  .nullish()
  .transform((user) => user ?? { id: 0, login: "ghost" });

export const textSchema = z
  .string()
  .nullish()
  .transform((text) => text ?? "");

export const issueSchema = z.object({
  number: z.number(),
  state: z.string(),
  body: textSchema,
  user: userSchema,
  created_at: z.string().optional(),
  pull_request: z.unknown().optional(),
});
export type Issue = z.output<typeof issueSchema>;

export const repositorySchema = z.object({
  default_branch: z.string(),
  has_issues: z.boolean(),
  has_pages: z.boolean().optional(),
});

export class GitHubError extends UserError {
  readonly status: number;
  /** GitHub's own explanation. */
  readonly reason: string;

  constructor(request: string, status: number, reason: string) {
    super(`GitHub answered ${status} to ${request}${reason && `: ${reason}`}`);
    this.status = status;
    this.reason = reason;
  }
}

export function isRefusal(error: unknown, ...statuses: number[]): error is GitHubError {
  return error instanceof GitHubError && statuses.includes(error.status);
}

/** Unless GitHub has answered with 4xx, a request that failed may have been carried out all the same. */
export function isOutage(error: unknown): boolean {
  return !(error instanceof GitHubError) || error.status >= 500;
}

/** The pauses last 1 s, 3 s, 9 s and so on. */
export function retryOutages<T>(attempt: (number: number) => Promise<T>, retries = 2): Promise<T> {
  return pRetry(attempt, { retries, factor: 3, shouldRetry: ({ error }) => isOutage(error) });
}

function reasonOf(answer: unknown): string {
  const { message, errors } = (answer ?? {}) as { message?: string; errors?: unknown };
  const details = Array.isArray(errors) ? errors.map((error) => error?.message ?? error) : [errors];
  return [message, ...details].filter((part) => typeof part === "string").join(": ");
}

/** Gives the answer's JSON, if it has any. `name` stands for the request in messages. */
async function request(
  name: string,
  url: string,
  init: RequestInit,
  fetchFrom: typeof fetch = fetch,
): Promise<unknown> {
  const response = await fetchFrom(url, { ...init, signal: AbortSignal.timeout(REQUEST.timeoutMs) }).catch((error) => {
    throw new UserError(`GitHub did not answer ${name}: ${messageOf(error.cause ?? error)}`, { cause: error });
  });
  const answer: unknown = await response.json().catch(() => undefined);
  if (!response.ok) throw new GitHubError(name, response.status, reasonOf(answer));
  return answer;
}

export function openGitHub({ url, repository, token }: Access, fetchFrom?: typeof fetch): GitHub {
  const headers = {
    accept: "application/vnd.github+json",
    "content-type": "application/json",
    "x-github-api-version": API_VERSION,
    ...(token && { authorization: `Bearer ${token}` }),
  };

  const sendOnce: Send = (method, path, body) => {
    const name = `${method} /repos/${repository}${path.split("?")[0]}`;
    const init = { method, headers, body: body && JSON.stringify(body) };
    return request(name, `${url}/repos/${repository}${path}`, init, fetchFrom).catch(async (error) => {
      // A deleted issue gets 410, but so does every request once a version of the API has ended.
      if (!isRefusal(error, 410)) throw error;
      if (path === "") throw new UserError(`GitHub has ended version ${API_VERSION} of its API. Upgrade Findling.`);
      await sendOnce("GET", "");
      throw error;
    });
  };

  const send: Send = (method, path, body) => retryOutages(() => sendOnce(method, path, body));
  const get: GitHub["get"] = async (path, schema) => readAnswer(await send("GET", path), schema);

  return {
    repository,
    get,
    send,
    sendOnce,
    find: (path, schema) =>
      get(path, schema).catch((error) => (isRefusal(error, 404, 410) ? undefined : Promise.reject(error))),
    async *list(path, item, most = Infinity) {
      const paged = `${path}${path.includes("?") ? "&" : "?"}per_page=${PER_PAGE}`;
      for (let page = 1; page <= most / PER_PAGE; page++) {
        const items = await get(`${paged}&page=${page}`, item.array());
        yield* items;
        if (items.length < PER_PAGE) return;
      }
    },
  };
}

/** The fields that the caller needs of an answer from GitHub. */
export function readAnswer<T extends z.ZodType>(answer: unknown, schema: T): z.output<T> {
  const { data, error } = schema.safeParse(answer);
  if (!error) return data;
  const [issue] = error.issues;
  throw new UserError(`GitHub's answer is not as documented (${issue?.path.join(".")}: ${issue?.message}).`);
}

/** The API as the running workflow job may use it. Undefined outside a job, or in a step that was given no token. */
export function gitHubOfJob(): GitHub | undefined {
  const { GITHUB_API_URL: url, GITHUB_REPOSITORY: repository, GITHUB_TOKEN: token } = process.env;
  return url && repository && token ? openGitHub({ url, repository, token }) : undefined;
}

export function requireGitHubOfJob(): GitHub {
  const github = gitHubOfJob();
  if (!github) throw new UserError("This step runs only in a job on GitHub, with GITHUB_TOKEN set.");
  return github;
}

/** The address of one of the repository's pages on GitHub, such as "settings/pages". */
export function gitHubPage({ repository }: { repository: string }, path: string): string {
  return `https://github.com/${repository}/${path}`;
}

export function howToAllowPulls(github: { repository: string }): string {
  return `At ${gitHubPage(github, "settings/actions")}, tick "Allow GitHub Actions to create and approve pull requests". If it is greyed out, tick it in the organisation's settings first.`;
}

/** The OpenID Connect token with which a job proves where it runs. */
export async function identityToken(): Promise<string> {
  const { ACTIONS_ID_TOKEN_REQUEST_URL: url, ACTIONS_ID_TOKEN_REQUEST_TOKEN: token } = process.env;
  if (!url || !token) throw new UserError('The job lacks the permission "id-token: write".');
  const headers = { authorization: `Bearer ${token}` };
  const answer = await retryOutages(() => request("the request for an identity token", url, { headers }));
  return readAnswer(answer, z.object({ value: z.string() })).value;
}

/** Waits out an outage of two minutes: a merge has closed its issue, so nobody could ask for another try. */
export function startWorkflow(github: GitHub, file: string, ref: string, inputs?: object): Promise<unknown> {
  return retryOutages(() => github.sendOnce("POST", `/actions/workflows/${file}/dispatches`, { ref, inputs }), 5);
}

/**
 * A merge made with a job's token starts no workflow, so this starts what a push would have. Publish makes removals
 * and exclusions live at once, and Crawl reads the changed sites, which verifies a new claim. Needs `actions: write`.
 */
export async function publishMerge(github: GitHub, branch: string): Promise<void> {
  await startWorkflow(github, "publish.yml", branch);
  await startWorkflow(github, "crawl.yml", branch, { "only-changed": "true" });
}
