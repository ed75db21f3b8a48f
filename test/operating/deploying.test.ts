import { writeFileSync } from "node:fs";
import { join, matchesGlob } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { publishMerge } from "../../pipeline/github/api.ts";
import { git } from "../github/repository.ts";
import { readWorkflow } from "../github/runner.ts";
import { CONFIG } from "../support/data.ts";
import { setUp, site } from "./fixture.ts";

async function installation() {
  const all = await setUp({ "data/config.yaml": CONFIG });
  const liveBuild = () => JSON.parse(String(all.pages.live?.["build.json"])).id;
  return { ...all, liveBuild, publish: () => all.run("publish.yml", "workflow_dispatch") };
}

test("each deployment has a commit of its own, though neither main nor the data has changed", async () => {
  const { repo, pages, publish, liveBuild } = await installation();
  const first = await publish();
  expect(first.green, first.log).toBe(true);
  const [before, data] = [liveBuild(), repo.dataCommits()];
  pages.statuses = ["deployment_in_progress"];
  const second = await publish();

  expect(second.summary).toContain(`serves the new build ${liveBuild()}`);
  expect(liveBuild()).not.toBe(before);
  expect(new Set([...pages.commits, ...data, git(repo.bare, ["rev-parse", "main"])]).size).toBe(4);
  expect(git(repo.bare, ["rev-list", "deployment"])).toBe(pages.commits[1]);
  expect(repo.dataCommits()).toEqual(data);
});

test("a site that stays old fails the run, and the issue gives the cause until it is new", async () => {
  const { api, pages, publish, liveBuild } = await installation();
  await publish();
  pages.isStuck = true;
  const stuck = await publish();
  expect(stuck.green).toBe(false);
  for (const text of [stuck.log, api.issues[0].body]) expect(text).toContain(`still serves the build ${liveBuild()}`);

  pages.isStuck = false;
  expect((await publish()).green).toBe(true);
  expect(api.issues[0].state).toBe("closed");
});

test("where Pages is off, the data is stored and the operator is told what to click", async () => {
  const { repo, api, pages, publish } = await installation();
  pages.source = undefined;
  expect((await publish()).green).toBe(false);
  expect(repo.dataCommits()).toHaveLength(1);
  expect(api.issues[0].body).toMatch(
    /Pages is not enabled\. At \S+\/settings\/pages, set "Source" to "GitHub Actions"/,
  );
});

test("a deployment that GitHub gives up fails the run in GitHub's words", async () => {
  const { api, pages, publish } = await installation();
  pages.statuses = ["deployment_content_failed"];
  expect((await publish()).green).toBe(false);
  expect(api.issues[0].body).toContain("deployment_content_failed");
});

test("a 502 while deploying is got over", async () => {
  const { api, pages, publish } = await installation();
  api.lostAnswers = ["GET /identity", "POST /pages/deployments"];
  expect([(await publish()).green, api.lostAnswers, new Set(pages.commits).size]).toEqual([true, [], 1]);
});

test("both branches exempt the sites' data from push protection", async () => {
  const { repo, publish } = await installation();
  await publish();
  const exemption = parse(repo.stored(".github/secret_scanning.yml"));
  expect(exemption).toEqual(readWorkflow(".github/secret_scanning.yml"));
  expect(matchesGlob("garten.example.jsonl", exemption["paths-ignore"][0])).toBe(true);
});

test.for([
  ["GITHUB PUSH PROTECTION: Push cannot contain secrets, path: a.example.jsonl:7", /GH013.*looks like an access token/],
  ["Cannot force-push to this branch", /A rule on GitHub forbids replacing the branch crawl-data/],
] as const)("a push refused with %j is explained in the issue, which names no site", async ([reason, explanation]) => {
  const { repo, api, publish } = await installation();
  const hook = `#!/bin/sh\necho "error: GH013: Repository rule violations found. ${reason}"; exit 1\n`;
  writeFileSync(join(repo.bare, "hooks/pre-receive"), hook, { mode: 0o755 });
  expect(await publish()).toMatchObject({ green: false, log: expect.stringContaining(reason) });
  expect(api.issues[0].body).toMatch(explanation);
  expect(api.issues[0].body).not.toContain("a.example");
});

test("someone's own branch with the name of the deployments' one is not replaced", async () => {
  const { repo, publish } = await installation();
  git(repo.bare, ["branch", "deployment", "main"]);
  expect((await publish()).log).toContain("which holds something else");
  expect(git(repo.bare, ["rev-parse", "deployment"])).toBe(git(repo.bare, ["rev-parse", "main"]));
});

test("a merge by a job's token is published, and its claim verified, without waiting for the weekly crawl", async () => {
  const { web, repo, api, pages, run } = await setUp({ "data/config.yaml": CONFIG, ...site("b.example") });
  await run("crawl.yml", "push");
  web.routes["b.example/.well-known/findling.txt"] = "4711@https://search.example/";
  repo.merge({ "data/sites/b.example.yaml": "url: http://b.example/\nowner: { github: anna, id: 4711 }\n" });

  await publishMerge(api.client, "main");
  for (const { workflow, inputs } of api.dispatches) await run(workflow, "workflow_dispatch", {}, inputs);
  expect(JSON.parse(repo.stored("b.example.jsonl").split("\n")[0]).state.verification).toBeDefined();
  expect(pages.commits).toHaveLength(3);
});

test("a broken image holds up no deployment, and the operator is told of a red run", async () => {
  const { api, pages, run } = await setUp({
    "data/config.yaml": `${CONFIG}logo: logo.png\n`,
    "data/logo.png": "no image",
  });
  expect((await run("publish.yml", "push")).green).toBe(false);
  expect(pages.live).toBeDefined();
  expect(api.issues[0].body).toMatch(/broken file \|.*logo\.png/);
});
