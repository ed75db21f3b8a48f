/** A stand-in for GitHub's API. It knows issues and workflows; `route` teaches it more. */
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { openGitHub } from "../../pipeline/github/api.ts";
import { listen } from "../../pipeline/publish/serve.ts";

export const BOT = { login: "github-actions[bot]", id: 41898282 };
const REPOSITORY = "example/testsuche";

/** What can be read of a public repository without a token. */
const PUBLIC = { actions: "read", contents: "read" };

type User = { login: string; id?: number };
export type Comment = { id: number; body: string; user: User };
export type Issue = { number: number; state: string; body: string; user: User; comments: Comment[] };
export type Call = { params: Record<string, string>; query: URLSearchParams; body };
type Answer = [status: number, value?: unknown];
type Route = { method: string; pattern: URLPattern; needs: string; answer: (call: Call) => Answer | Promise<Answer> };
export type Api = Awaited<ReturnType<typeof startApi>>;

/** The page of a list that a request asks for. */
export function pageOf(items: unknown[], query: URLSearchParams): Answer {
  const [page, size] = [Number(query.get("page") ?? 1), Number(query.get("per_page") ?? 30)];
  return [200, items.slice((page - 1) * size, page * size)];
}

function allows(permissions: object | "all", needs: string) {
  const [scope, level] = needs.split(": ");
  return permissions === "all" || !needs || ["write", level].includes(permissions[scope]);
}

export async function startApi() {
  const routes: Route[] = [];
  const tokens = new Map<string, object | "all">([["secret", "all"]]);
  const { server, port } = await listen(async (request, response) => {
    const reply = ([status, value]: Answer) => response.writeHead(status).end(JSON.stringify(value));
    const { pathname, searchParams: query } = new URL(request.url ?? "", api.url);
    const path = { pathname: pathname.replace(`/repos/${REPOSITORY}`, "") || "/" };
    api.log.push(`${request.method} ${path.pathname}`);
    const { authorization } = request.headers;
    const permissions = authorization ? tokens.get(authorization.replace(/^Bearer /i, "")) : PUBLIC;
    if (!permissions) return reply([401, { message: "Bad credentials" }]);
    if (request.headers["x-github-api-version"] === "2022-11-28") return reply([410]);
    if (api.failWith) return reply([api.failWith]);
    const route = routes.findLast(({ method, pattern }) => method === request.method && pattern.test(path));
    if (!route) return reply([404, { message: "Not Found" }]);
    if (!allows(permissions, route.needs)) {
      return reply(authorization ? [403, { message: "Resource not accessible by integration" }] : [401]);
    }
    const params = route.pattern.exec(path)?.pathname.groups as Call["params"];
    const answer = await route.answer({ params, query, body: JSON.parse((await text(request)) || "{}") });
    const lost = api.lostAnswers.indexOf(`${request.method} ${path.pathname}`);
    return reply(lost >= 0 && api.lostAnswers.splice(lost, 1) ? [502] : answer);
  }, 0);
  onTestFinished(() => void server.close());

  const access = { url: `http://127.0.0.1:${port}`, repository: REPOSITORY, token: "secret" };
  const api = {
    ...access,
    /** Findling's client, with a token that may do everything. */
    client: openGitHub(access),
    issues: [] as Issue[],
    dispatches: [] as { workflow: string; ref: string; inputs?: object }[],
    /** The workflows that are not "active", by file. */
    states: {} as Record<string, string>,
    log: [] as string[],
    /** A status with which every request is answered. */
    failWith: 0,
    /** Requests, as in the log, that are carried out and then answered with 502, each once. */
    lostAnswers: [] as string[],
    hasIssues: true,
    /** As in `route("PUT /pulls/:number/merge", "contents: write", …)`. "" needs no token. A later route wins. */
    route(request: string, needs: string, answer: Route["answer"]) {
      const [method, pathname] = request.split(" ");
      routes.push({ method, pattern: new URLPattern({ pathname }), needs, answer });
    },
    /** The token of a job with these `permissions`. */
    tokenFor(permissions: object) {
      const token = `job-${tokens.size}`;
      tokens.set(token, permissions);
      return token;
    },
  };

  const onIssue =
    (answer: (issue: Issue, call: Call) => Answer) =>
    (call: Call): Answer => {
      const issue = api.issues.find(({ number }) => number === Number(call.params.number));
      if (call.body.body?.length > 65_536) return [422, { message: "Body is too long" }];
      if (issue?.state === "deleted") return [410, { message: "This issue was deleted" }];
      return issue ? answer(issue, call) : [404, { message: "Not Found" }];
    };
  let comments = 0;
  api.route("GET /", "", () => [200, { default_branch: "main", has_issues: api.hasIssues }]);
  // The filter by author is ignored, as a careless server might.
  api.route("GET /issues", "", ({ query }) =>
    pageOf(
      api.issues
        .filter(({ state }) => state !== "deleted" && ["all", state].includes(query.get("state") ?? "open"))
        .toReversed(),
      query,
    ),
  );
  api.route("POST /issues", "issues: write", ({ body }) => {
    if (!api.hasIssues) return [410, { message: "Issues are disabled for this repo" }];
    if (body.body.length > 65_536) return [422, { message: "Body is too long" }];
    api.issues.push({ number: api.issues.length + 1, state: "open", user: BOT, comments: [], ...body });
    return [201, api.issues.at(-1)];
  });
  api.route(
    "GET /issues/:number",
    "",
    onIssue((issue) => [200, issue]),
  );
  api.route(
    "PATCH /issues/:number",
    "issues: write",
    onIssue((issue, { body }) => [200, Object.assign(issue, body)]),
  );
  api.route(
    "GET /issues/:number/comments",
    "",
    onIssue((issue, { query }) => pageOf(issue.comments, query)),
  );
  api.route(
    "POST /issues/:number/comments",
    "issues: write",
    onIssue((issue, { body }) => {
      issue.comments.push({ id: ++comments, body: body.body, user: BOT });
      return [201, issue.comments.at(-1)];
    }),
  );
  api.route("GET /actions/workflows/:file", "actions: read", ({ params }) => [
    200,
    { state: api.states[params.file] ?? "active" },
  ]);
  api.route("POST /actions/workflows/:workflow/dispatches", "actions: write", ({ params, body }) => {
    api.dispatches.push({ workflow: params.workflow, ...body });
    return [200, { workflow_run_id: api.dispatches.length }];
  });
  return api;
}
