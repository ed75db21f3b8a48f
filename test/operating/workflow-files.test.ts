import { readdirSync, readFileSync } from "node:fs";
import { registerHooks } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { parseDuration } from "../../pipeline/cli/options.ts";
import { MINUTE } from "../../pipeline/policy/limits.ts";
import { readWorkflow } from "../github/runner.ts";
import { PROJECT } from "../support/data.ts";

// The validator is made for bundlers, and imports its schemas without the attribute that Node demands.
const hooks = registerHooks({
  load: (url, context, next) =>
    next(url, /@actions\/.*\.json$/.test(url) ? { ...context, importAttributes: { type: "json" } } : context),
});
const { validate } = await import("@actions/languageservice");
hooks.deregister();

const FOLDER = ".github/workflows";
const WRITING_JOBS = {
  "crawl.yml": ["publish"],
  "publish.yml": ["publish"],
  "request.yml": ["answer"],
  "schedule.yml": ["crawl"],
};
const read = (path: string) => readFileSync(join(PROJECT, path), "utf8");

async function faultsOf(name: string, text: string) {
  const document = TextDocument.create(pathToFileURL(join(PROJECT, FOLDER, name)).href, "yaml", 1, text);
  const fileProvider = { getFileContent: async ({ path }) => ({ name: path, content: read(path) }) };
  return (await validate(document, { fileProvider })).map(
    ({ range, message }) => `${range.start.line + 1}: ${message}`,
  );
}

test("the validator finds a mistake", async () => {
  const text = read(`${FOLDER}/crawl.yml`).replace("after-crawl:", "after-craw:");
  expect(await faultsOf("wrong.yml", text)).toEqual([expect.stringContaining("after-craw")]);
});

describe.each(readdirSync(join(PROJECT, FOLDER)))("%s", (name) => {
  const workflow = readWorkflow(`${FOLDER}/${name}`);
  const jobs = Object.values(workflow.jobs);
  const steps = jobs.flatMap((job) => job.steps ?? []);

  test("is valid", async () => {
    expect(await faultsOf(name, read(`${FOLDER}/${name}`))).toEqual([]);
  });

  test("pins its actions, keeps no credentials, and has no expression in a script", () => {
    for (const { uses, run, with: given } of steps) {
      if (uses) expect(uses).toMatch(/^actions\/[\w-]+@[0-9a-f]{40}$/);
      if (uses?.includes("/checkout@")) expect(given["persist-credentials"]).toBe(false);
      if (uses?.includes("/upload-")) expect(given["retention-days"]).toBe(1);
      if (run) expect(run).not.toContain("${{");
      if (run?.includes("npm ci")) expect(run).toContain("--ignore-scripts");
    }
  });

  test("lets a job write only if it publishes or answers a request", () => {
    expect(Object.values(workflow.permissions)).not.toContain("write");
    const writing = Object.keys(workflow.jobs).filter((job) =>
      Object.values(workflow.jobs[job].permissions ?? {}).includes("write"),
    );
    expect(writing).toEqual(WRITING_JOBS[name] ?? []);
  });
});

test("crawls queue behind one another, and publishing waits for no crawl", () => {
  const [crawl, publish] = ["crawl", "publish"].map((name) => readWorkflow(`${FOLDER}/${name}.yml`));
  expect(crawl.concurrency).toEqual({ group: "crawl", queue: "max" });
  expect(publish.concurrency).toBeUndefined();
  expect(publish.jobs.publish.concurrency).toEqual({ group: "publish", queue: "max" });
  expect(crawl.jobs.publish.permissions).toEqual(publish.jobs.publish.permissions);
  expect(crawl.jobs.crawl.strategy["fail-fast"]).toBe(false);
});

test("the schedule is the only trigger of its workflow, and grants what publishing needs", () => {
  const scheduled = readdirSync(join(PROJECT, FOLDER)).filter((name) => readWorkflow(`${FOLDER}/${name}`).on.schedule);
  expect(scheduled).toEqual(["schedule.yml"]);
  const { on, jobs } = readWorkflow(`${FOLDER}/schedule.yml`);
  expect(Object.keys(on)).toEqual(["schedule"]);
  expect(jobs.crawl.permissions).toEqual(readWorkflow(`${FOLDER}/publish.yml`).jobs.publish.permissions);
});

test("the budget ends before the step, and the job before GitHub's six hours", () => {
  const job = readWorkflow(`${FOLDER}/crawl.yml`).jobs.crawl;
  const step = job.steps.find(({ run }) => run?.includes("--budget"));
  expect(parseDuration(step.run.split("--budget ")[1]) / MINUTE).toBeLessThan(step["timeout-minutes"]);
  expect(step["timeout-minutes"]).toBeLessThan(job["timeout-minutes"]);
  expect(job["timeout-minutes"]).toBeLessThan(360);
});
