/** An installation on the stand-in for GitHub, which here also knows pull requests and the rules about them. */
import { BOT, pageOf, startApi } from "../github/api.ts";
import { git, repository } from "../github/repository.ts";
import { play, type RunOptions } from "../github/runner.ts";
import { ANNA, BERT, MAINTAINER, SITE, site } from "../owners/fixture.ts";
import { CONFIG, temporaryFolder } from "../support/data.ts";
import { type Routes, startWeb } from "../support/web.ts";

const anna = { login: "anna", id: ANNA };
export const bert = { login: "bert", id: BERT };
export const operator = { login: "olga", id: MAINTAINER };

/** An issue's text as GitHub makes it of the issue form. */
export const formBody = (task: string, ...lines: string[]) =>
  ["### Request", "", "```text", `findling-request: ${task}`, ...lines, "end-of-request", "```"].join("\r\n");

export async function installation(routes: Routes = {}, files: Record<string, string> = {}) {
  const [api, web] = await Promise.all([startApi(), startWeb(routes)]);
  const repo = repository({ "data/config.yaml": CONFIG, [`data/${SITE}`]: site(), ...files });
  const tip = (branch: string) => git(repo.bare, ["rev-parse", branch]);
  const pulls = [];
  const reviewed = new Set<string>();
  const rules = {
    mayOpenPulls: true,
    approvals: 0,
    failingMerges: 0,
    mergeMethods: ["squash", "merge", "rebase"],
    onPull: () => {},
  };

  function mergePull(pull) {
    const folder = temporaryFolder();
    git(folder, ["clone", "--quiet", repo.bare, "."]);
    git(folder, ["merge", "--squash", `origin/${pull.head.ref}`]);
    git(folder, ["commit", "-m", pull.title]);
    git(folder, ["push", "origin", "main"]);
    pull.state = "merged";
  }

  api.route("GET /assignees", "issues: read", () => [200, [{ login: "helper", id: 5 }, operator]]);
  api.route("GET /pulls", "pull-requests: read", ({ query }) =>
    pageOf(
      pulls.filter(({ state }) => state === "open"),
      query,
    ),
  );
  api.route("POST /pulls", "pull-requests: write", ({ body }) => {
    if (!rules.mayOpenPulls)
      return [403, { message: "GitHub Actions is not permitted to create or approve pull requests." }];
    pulls.push({ ...body, number: 1000 + pulls.length, state: "open", user: BOT, head: { ref: body.head } });
    rules.onPull();
    return [201, pulls.at(-1)];
  });
  api.route("GET /pulls/:number", "pull-requests: read", ({ params }) => [
    200,
    { merged: pulls[Number(params.number) - 1000].state === "merged" },
  ]);
  api.route("PATCH /pulls/:number", "pull-requests: write", ({ params, body }) => [
    200,
    Object.assign(pulls[Number(params.number) - 1000], body),
  ]);
  api.route("POST /statuses/:commit", "statuses: write", ({ params, body }) => {
    if (body.context === "review" && body.state === "success") reviewed.add(params.commit);
    return [201, body];
  });
  api.route("PUT /pulls/:number/merge", "contents: write", ({ params, body }) => {
    const pull = pulls[Number(params.number) - 1000];
    const violation = (rule: string) => [405, { message: `Repository rule violations found\n\n${rule}` }];
    if (rules.failingMerges-- > 0) return [502];
    if (body.sha !== tip(pull.head.ref)) return [409, { message: "Head branch was modified." }];
    if (!rules.mergeMethods.includes(body.merge_method)) {
      return [405, { message: "Squash merges are not allowed on this repository." }];
    }
    if (!reviewed.has(body.sha)) return violation('Required status check "review" is expected.');
    if (rules.approvals > 0) return violation("At least 1 approving review is required.");
    mergePull(pull);
    return [200, { merged: true }];
  });

  function start(event: string, payload: object, options: Partial<RunOptions> = {}) {
    const rewrite = (script: string) => script.replace(/issue look$/, `$& --connect-to ${web.address}`);
    return play({ bare: repo.bare, api, web: web.address }, "request.yml", { event, payload, rewrite, ...options });
  }

  /** The payload is a copy, as it is on GitHub: the issue may change while the run waits. */
  const deliver = (event: string, issue, payload: object, options?: Partial<RunOptions>) =>
    start(event, { issue: structuredClone(issue), ...payload }, options);

  /** An issue whose workflow has not run yet. */
  function write(body: string, user = anna) {
    const created = { number: api.issues.length + 1, created_at: new Date().toISOString() };
    const issue = { ...created, state: "open", body, user, comments: [] };
    api.issues.push(issue);
    return {
      issue,
      answer: () => issue.comments.findLast((comment) => comment.user === BOT)?.body,
      opened: (options?: Partial<RunOptions>) => deliver("issues", issue, { action: "opened", sender: user }, options),
      edit(text: string, sender = user) {
        const changes = { body: { from: issue.body } };
        issue.body = text;
        return deliver("issues", issue, { action: "edited", changes, sender });
      },
      comment(text: string, sender = user) {
        // So GitHub calls a maintainer whose membership of the organisation is private.
        const association = sender === operator ? "CONTRIBUTOR" : "NONE";
        const comment = { id: 0, body: text, user: sender, author_association: association };
        issue.comments.push(comment);
        return deliver("issue_comment", issue, { action: "created", comment, sender });
      },
    };
  }

  return {
    api,
    web,
    repo,
    pulls,
    rules,
    mergePull,
    write,
    /** Runs what the workflow has started of itself. */
    async runDispatches() {
      for (const { inputs } of api.dispatches.filter(({ workflow }) => workflow === "request.yml")) {
        await start("workflow_dispatch", { inputs, sender: BOT });
      }
    },
    async open(body: string, user = anna) {
      const request = write(body, user);
      return { ...request, run: await request.opened() };
    },
    onMain: (file = SITE) => `${git(repo.bare, ["show", `main:data/${file}`])}\n`,
    /** A maintainer's own commit. */
    push(changes: Record<string, string>) {
      git(repo.clone, ["pull", "--quiet", "origin", "main"]);
      repo.merge(changes);
    },
  };
}
