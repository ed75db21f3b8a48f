import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { listen } from "../../pipeline/publish/serve.ts";

export const BOT = { login: "github-actions[bot]" };
export const REPOSITORY = "example/testsuche";

export type Issue = { number: number; state: string; body: string; user: { login: string }; comments: string[] };

/** The part of GitHub's API that deals with issues. It ignores the filter by author, as a careless server might. */
export async function startApi() {
  const api = { url: "", repository: REPOSITORY, token: "secret", issues: [] as Issue[], failWith: 0 };
  const { server, port } = await listen(async (request, response) => {
    const reply = (status: number, value = {}) => response.writeHead(status).end(JSON.stringify(value));
    const { pathname, searchParams } = new URL(request.url ?? "", api.url);
    const [path, number, comments] = pathname.replace(`/repos/${REPOSITORY}/`, "").split("/");
    if (request.headers.authorization !== `Bearer ${api.token}`) return reply(401);
    if (api.failWith || path !== "issues") return reply(api.failWith || 404);
    if (request.method === "GET") {
      const [page, size] = ["page", "per_page"].map((name) => Number(searchParams.get(name)));
      const wanted = api.issues.filter(({ state }) => ["all", state].includes(searchParams.get("state") ?? "open"));
      return reply(200, wanted.toReversed().slice((page - 1) * size, page * size));
    }
    const sent = (await json(request)) as { body: string };
    if (sent.body.length > 65_536) return reply(422);
    const issue = api.issues.find((other) => other.number === Number(number));
    if (!number) api.issues.push({ number: api.issues.length + 1, state: "open", user: BOT, comments: [], ...sent });
    else if (!issue) return reply(404);
    else if (comments) issue.comments.push(sent.body);
    else Object.assign(issue, sent);
    return reply(request.method === "POST" ? 201 : 200);
  }, 0);
  onTestFinished(() => void server.close());
  api.url = `http://127.0.0.1:${port}`;
  return api;
}
