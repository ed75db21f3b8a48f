import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DAY } from "../../pipeline/policy/limits.ts";
import { findling, PROJECT, readFiles, writeFiles } from "../support/data.ts";
import { setUp } from "./fixture.ts";

const CONFIG = `name: Testsuche
url: http://suche.testverein.de/
repository: example/testsuche
maintainers: [1001]
operator: { name: Testverein e. V., address: "Markt 1, 12345 Stadt", email: suche@testverein.de }
`;

/** An installation that has been published once, with every setting right. */
async function installation() {
  const workflows = Object.entries(readFiles(join(PROJECT, ".github/workflows")));
  const files = Object.fromEntries(workflows.map(([name, text]) => [`.github/workflows/${name}`, String(text)]));
  const all = await setUp({ "data/config.yaml": CONFIG, ...files });
  const { api, pages, repo } = all;
  const settings = { default_branch: "main", has_issues: true, mayOpenPullRequests: true, rules: {}, runs: [] };
  pages.url = "http://suche.testverein.de/";
  api.route("GET /", "", () => [200, { ...settings, has_pages: Boolean(pages.source) }]);
  api.route("GET /actions/permissions", "administration: read", () => [200, { enabled: true }]);
  api.route("GET /actions/permissions/workflow", "administration: read", () => [
    200,
    { can_approve_pull_request_reviews: settings.mayOpenPullRequests },
  ]);
  api.route("GET /rules/branches/:name", "", ({ params }) => [200, settings.rules[params.name.split("%2F")[0]] ?? []]);
  api.route("GET /actions/workflows/:file/runs", "", () => [200, { workflow_runs: settings.runs }]);
  await all.run("publish.yml", "push");

  function doctor(token = api.token) {
    const env = { GITHUB_API_URL: api.url, GH_TOKEN: token, GITHUB_TOKEN: undefined };
    return findling(["doctor", "--connect-to", pages.address], { cwd: repo.clone, env });
  }
  return { ...all, settings, doctor };
}

test("a sound installation passes, and doctor only reads", async () => {
  const { api, doctor } = await installation();
  api.log.length = 0;
  const { status, stdout } = await doctor();
  expect([status, stdout.split("\n").filter((line) => !line.startsWith("ok"))]).toEqual([0, [""]]);
  expect(api.log.filter((request) => !request.startsWith("GET"))).toEqual([]);

  const withoutToken = await doctor("");
  expect(withoutToken.status).toBe(0);
  expect(withoutToken.stdout.match(/^unknown.*/gm)).toEqual(["unknown  Pages", "unknown  What workflows may do"]);
});

test("every wrong setting is named in one run, with what to click", async () => {
  const { api, pages, repo, settings, doctor } = await installation();
  pages.source = "legacy";
  pages.url = "https://example.github.io/testsuche/";
  api.states = { "schedule.yml": "disabled_inactivity", "request.yml": "disabled_fork" };
  Object.assign(settings, {
    has_issues: false,
    mayOpenPullRequests: false,
    rules: {
      "crawl-data": [{ type: "non_fast_forward" }],
      main: [{ type: "pull_request", parameters: { required_approving_review_count: 1 } }],
    },
    runs: [{ conclusion: "failure", html_url: "https://github.com/run/7", created_at: "2026-01-04T02:30:00Z" }],
  });
  api.route("GET /branches/deployment", "", () => [200, { protection: { enabled: true } }]);
  const publish = ".github/workflows/publish.yml";
  writeFiles(repo.clone, { [publish]: readFileSync(join(PROJECT, publish), "utf8").replace(/ +pages: write\n/, "") });

  const { status, stdout } = await doctor();
  expect(status).toBe(1);
  for (const advice of [
    'settings/pages, set "Source" to "GitHub Actions"',
    "Pages serves the site at https://example.github.io/testsuche/",
    'workflows/schedule.yml, click "Enable workflow"',
    'workflows/request.yml, click "Enable workflow"',
    'tick "Issues"',
    'tick "Allow GitHub Actions to create and approve pull requests"',
    "tick it in the organisation's settings first",
    "Rules protect the branch crawl-data",
    "protection rule covers deployment",
    'set "Required approvals" to 0',
    "https://github.com/run/7",
    'publish.yml grants no job "pages: write"',
  ])
    expect(stdout).toContain(advice);
});

test("settings under which the workflows only seem to work are found, and their sound neighbours pass", async () => {
  const { api, settings, doctor } = await installation();
  const answers = {
    "/actions/permissions": { enabled: true, allowed_actions: "selected" },
    "/actions/permissions/selected-actions": { github_owned_allowed: false, patterns_allowed: ["actions/*"] },
    "/branches/main": { protection: { enabled: true } },
    "/branches/main/protection": { required_status_checks: { contexts: ["review"] } },
    "/environments/github-pages": { deployment_branch_policy: { custom_branch_policies: true } },
    "/environments/github-pages/deployment-branch-policies": { branch_policies: [{ name: "ma*", type: "branch" }] },
  };
  for (const path of Object.keys(answers)) {
    api.route(`GET ${path}`, /permissions|protection/.test(path) ? "administration: read" : "", () => [
      200,
      answers[path],
    ]);
  }
  const checks = (...names: string[]) => ({
    type: "required_status_checks",
    parameters: { required_status_checks: names.map((context) => ({ context })) },
  });
  settings.rules = { main: [{ type: "non_fast_forward" }, { type: "pull_request", parameters: {} }, checks("review")] };
  expect(await doctor()).toMatchObject({ status: 0, stdout: expect.not.stringContaining("unknown") });
  expect((await doctor("")).stdout).toContain("unknown  Rules for the default branch");

  Object.assign(answers, {
    "/actions/permissions/selected-actions": { patterns_allowed: ["*", "!actions/setup-node@*"] },
    "/branches/main/protection": {
      required_pull_request_reviews: { required_approving_review_count: 1 },
      restrictions: {},
    },
    "/environments/github-pages/deployment-branch-policies": { branch_policies: [{ name: "gh-pages" }] },
  });
  Object.assign(settings.rules, { request: [{ type: "creation" }] });
  const { stdout } = await doctor();
  for (const advice of [
    "may not use actions/setup-node.",
    'settings/branches, set "Required approvals" to 0, and switch off the rule "update"',
    "Rules protect the branch request/*",
    "github-pages does not let main deploy",
  ])
    expect(stdout).toContain(advice);

  settings.rules = { main: [checks("review", "test"), { type: "required_signatures" }, { type: "merge_queue" }] };
  Object.assign(answers, {
    "/actions/permissions/selected-actions": { patterns_allowed: ["actions/checkout@*"] },
    "/environments/github-pages": { protection_rules: [{ type: "required_reviewers" }] },
  });
  expect((await doctor()).stdout).toMatch(
    /may not use actions\/setup-node, actions\/upload.*check "test".*"required_signatures".*"merge_queue".*waits for a reviewer/s,
  );
});

test("an old build, an unpublished commit and a missing /bot are found", async () => {
  const { pages, repo, doctor } = await installation();
  repo.merge({ "data/removals/one.yaml": "site: a.example" });
  pages.live = { "build.json": Buffer.from(JSON.stringify({ id: "old", built: new Date(Date.now() - 9 * DAY) })) };
  const { stdout } = await doctor();
  for (const problem of [
    "built 9 days ago",
    "is the build old",
    "commit of main is not published",
    "/bot cannot be read",
  ])
    expect(stdout).toContain(problem);
});

test("a token that GitHub refuses is named once", async () => {
  const { doctor } = await installation();
  const { status, stdout } = await doctor("expired");
  expect([status, stdout.match(/Bad credentials/g)]).toEqual([1, ["Bad credentials"]]);
});

test("an operator who serves the site elsewhere is not told to enable Pages", async () => {
  const { api, pages, doctor } = await installation();
  pages.source = undefined;
  expect((await doctor()).stdout).toContain("Pages is not enabled");
  for (const name of ["schedule", "crawl", "publish"]) api.states[`${name}.yml`] = "disabled_manually";
  expect(await doctor()).toMatchObject({ status: 0 });
});
