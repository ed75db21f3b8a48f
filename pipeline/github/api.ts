/** GitHub's REST API, for one repository. */
import { z } from "zod";
import { messageOf, UserError } from "../errors.ts";
import { REQUEST } from "../policy/limits.ts";

/** `url` is the API's own address, and `repository` is owner/name. Without a token, only what is public can be read. */
type Access = { url: string; repository: string; token?: string };

/** Each `path` is below the repository's address, as in "/issues/7". An answer other than 2xx throws a `GitHubError`. */
export type GitHub = {
  repository: string;
  get: <T extends z.ZodType>(path: string, schema: T) => Promise<z.output<T>>;
  /** Like `get`, but undefined for a 404. */
  find: <T extends z.ZodType>(path: string, schema: T) => Promise<z.output<T> | undefined>;
  /** The items of a list, fetched page by page for as long as the caller reads on. */
  list: <T extends z.ZodType>(path: string, item: T) => AsyncGenerator<z.output<T>>;
  /** Returns the answer's JSON, if it has any. */
  send: (method: "POST" | "PUT" | "PATCH" | "DELETE", path: string, body?: object) => Promise<unknown>;
};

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

const PER_PAGE = 100;

function reasonOf(answer: unknown): string {
  const { message, errors } = (answer ?? {}) as { message?: string; errors?: unknown };
  const details = Array.isArray(errors) ? errors.map((error) => error?.message ?? error) : [errors];
  return [message, ...details].filter((part) => typeof part === "string").join(": ");
}

export function openGitHub({ url, repository, token }: Access, send: typeof fetch = fetch): GitHub {
  async function request(method: string, path: string, body?: object): Promise<unknown> {
    const name = `${method} /repos/${repository}${path.split("?")[0]}`;
    const response = await send(`${url}/repos/${repository}${path}`, {
      method,
      headers: {
        accept: "application/vnd.github+json",
        "x-github-api-version": "2022-11-28",
        ...(body && { "content-type": "application/json" }),
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(REQUEST.timeoutMs),
    }).catch((error) => {
      throw new UserError(`GitHub did not answer ${name}: ${messageOf(error.cause ?? error)}`, { cause: error });
    });
    const answer: unknown = await response.json().catch(() => undefined);
    if (!response.ok) throw new GitHubError(name, response.status, reasonOf(answer));
    return answer;
  }

  const get: GitHub["get"] = async (path, schema) => readAnswer(await request("GET", path), schema);

  return {
    repository,
    get,
    send: request,
    find: (path, schema) =>
      get(path, schema).catch((error) => (isRefusal(error, 404) ? undefined : Promise.reject(error))),
    async *list(path, item) {
      for (let page = 1; ; page++) {
        const items = await get(
          `${path}${path.includes("?") ? "&" : "?"}per_page=${PER_PAGE}&page=${page}`,
          item.array(),
        );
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

/** The OpenID Connect token with which a job proves where it runs. */
export async function identityToken(): Promise<string> {
  const { ACTIONS_ID_TOKEN_REQUEST_URL: url, ACTIONS_ID_TOKEN_REQUEST_TOKEN: token } = process.env;
  if (!url || !token) throw new UserError('The job lacks the permission "id-token: write".');
  try {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(REQUEST.timeoutMs) });
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    return readAnswer(await response.json(), z.object({ value: z.string() })).value;
  } catch (error) {
    throw new UserError(`GitHub gave the job no identity token: ${messageOf(error)}`, { cause: error });
  }
}
