/** Pages as its users report it: a commit that was deployed before succeeds, and the old site stays. */
import { onTestFinished } from "vitest";
import { listen } from "../../pipeline/publish/serve.ts";
import type { Api } from "./api.ts";
import { git } from "./repository.ts";

export type Files = Record<string, Buffer>;
export type Pages = Awaited<ReturnType<typeof startPages>>;

export async function startPages(api: Api, bare: string) {
  const { server, port } = await listen((request, response) => {
    const path = new URL(request.url ?? "", pages.url).pathname.slice(1);
    const file = pages.live?.[path] ?? pages.live?.[`${path}/index.html`];
    response.writeHead(file ? 200 : 404).end(file);
  }, 0);
  onTestFinished(() => void server.close());

  const pages = {
    url: "http://search.example/",
    /** The value for --connect-to. */
    address: `127.0.0.1:${port}`,
    /** "workflow", "legacy" for a branch, or undefined where Pages is off. */
    source: "workflow" as string | undefined,
    /** Uploaded sites. An artifact's id is its position, counted from 1. */
    uploads: [] as Files[],
    commits: [] as string[],
    live: undefined as Files | undefined,
    /** Every deployment succeeds and changes nothing. */
    isStuck: false,
    /** What the next questions about a deployment are told, before "succeed". */
    statuses: [] as string[],
  };

  const isCommit = (hash: string) => git(bare, ["for-each-ref", "--format=%(objectname)"]).split("\n").includes(hash);
  api.route("GET /identity", "id-token: write", () => [200, { value: "identity" }]);
  api.route("GET /pages", "pages: read", () =>
    pages.source ? [200, { build_type: pages.source, html_url: pages.url }] : [404, { message: "Not Found" }],
  );
  api.route("POST /pages/deployments", "pages: write", ({ body }) => {
    const { artifact_id: artifact, pages_build_version: commit, oidc_token: identity } = body;
    if (!pages.source || !isCommit(commit)) return [404, { message: "Not Found" }];
    if (identity !== "identity" || !pages.uploads[artifact - 1]) return [400, { message: "Invalid request" }];
    if (!pages.commits.includes(commit) && !pages.isStuck) pages.live = pages.uploads[artifact - 1];
    pages.commits.push(commit);
    return [200, { id: commit, page_url: pages.url }];
  });
  api.route("GET /pages/deployments/:id", "pages: read", () => [200, { status: pages.statuses.shift() ?? "succeed" }]);
  return pages;
}
