/** Plays the real workflow files: their conditions, matrices and `run:` steps, with stand-ins for the actions. */
import { execFile } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { dirname, join, matchesGlob } from "node:path";
import { parse } from "yaml";
import { PROJECT, readFiles, temporaryFolder, writeFiles } from "../support/data.ts";
import type { Api } from "./api.ts";
import { expand, expandAll, holds, mapValues } from "./expressions.ts";
import type { Files, Pages } from "./pages.ts";
import { git } from "./repository.ts";

type Step = {
  id?: string;
  if?: string;
  run?: string;
  uses?: string;
  with?: object;
  env?: object;
  "continue-on-error"?: boolean;
};
type Job = Step & {
  needs?: string | string[];
  steps: Step[];
  outputs?: object;
  permissions?: object;
  strategy?: { matrix: { shard: string } };
};
type Outcome = { result: "success" | "failure" | "skipped"; outputs: object };

export type GitHub = {
  bare: string;
  api: Api;
  /** The value for --connect-to. */
  web: string;
  vars?: object;
  /** Needed where a workflow deploys. */
  pages?: Pages;
};

export type RunOptions = {
  event: string;
  /** The event's content: `github.event`, and the file at GITHUB_EVENT_PATH. */
  payload?: object;
  /** Called before each job, which waits for it. */
  before?: (job: string) => Promise<unknown> | unknown;
  rewrite?: (script: string, job: string) => string;
  /** Those of an earlier attempt. */
  artifacts?: Map<string, Files>;
};

export const readWorkflow = (path: string) => parse(readFileSync(join(PROJECT, path), "utf8"));

export async function play(github: GitHub, file: string, options: RunOptions, givenInputs = {}) {
  const { artifacts = new Map<string, Files>(), event } = options;
  const run = { artifacts, log: "", summary: "", results: {} as Record<string, string>, green: true };
  const payload = { repository: { default_branch: "main" }, ...options.payload };
  const base = {
    github: { event_name: event, ref: "refs/heads/main", run_attempt: 1, event: payload },
    vars: github.vars ?? {},
    secrets: {},
  };

  function act(action: string, given: Record<string, string>, workspace: string): object {
    const path = join(workspace, given.path?.split("\n")[0] ?? "");
    if (action === "checkout") {
      git(workspace, [
        "clone",
        "--depth=1",
        `--branch=${(given.ref ?? "main").replace("refs/heads/", "")}`,
        `file://${github.bare}`,
        ".",
      ]);
    } else if (action === "upload-artifact" || action === "upload-pages-artifact") {
      const isLeftOut = (name: string) =>
        /(^|\/)\./.test(name) || given.path.includes(`!${given.path.split("\n")[0]}/${name}`);
      artifacts.set(
        given.name,
        Object.fromEntries(Object.entries(readFiles(path)).filter(([name]) => !isLeftOut(name))),
      );
      if (action === "upload-pages-artifact")
        return { artifact_id: github.pages?.uploads.push(artifacts.get(given.name) ?? {}) };
    } else if (action === "download-artifact") {
      if (given.name && !artifacts.has(given.name)) throw new Error(`No artifact ${given.name}`);
      for (const [name, files] of artifacts) {
        if (matchesGlob(name, given.name ?? given.pattern))
          writeFiles(given.name || given["merge-multiple"] === "true" ? path : join(path, name), files);
      }
    } else if (action !== "setup-node") throw new Error(`No stand-in for ${action}`);
    return {};
  }

  async function shell(script: string, env: object, cwd: string) {
    if (script.startsWith("npm ci ")) {
      symlinkSync(join(PROJECT, "bin"), join(cwd, "bin"));
      return { failed: false, outputs: {} };
    }
    const folder = temporaryFolder({ output: "", summary: "", "event.json": JSON.stringify(payload) });
    const variables = {
      PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
      HOME: folder,
      GITHUB_OUTPUT: join(folder, "output"),
      GITHUB_STEP_SUMMARY: join(folder, "summary"),
      GITHUB_API_URL: github.api.url,
      GITHUB_SERVER_URL: github.api.url,
      GITHUB_REPOSITORY: github.api.repository,
      GITHUB_EVENT_NAME: event,
      GITHUB_EVENT_PATH: join(folder, "event.json"),
      GITHUB_RUN_ID: "1",
      ...env,
    };
    const local = script
      .replace(/workflow crawl .*/, `$& --connect-to ${github.web}`)
      .replace(/workflow deploy$/, `$& --connect-to ${github.pages?.address} --wait 1s`);
    const failed = await new Promise((resolve) =>
      execFile("bash", ["-e", "-c", local], { cwd, env: variables }, (error, stdout, stderr) => {
        run.log += stdout + stderr;
        resolve(error);
      }),
    );
    const { output, summary } = readFiles(folder);
    run.summary += summary;
    const lines = String(output).matchAll(/^(.+?)=(.*)$/gm);
    return { failed: Boolean(failed), outputs: Object.fromEntries(lines.map((line) => line.slice(1))) };
  }

  async function runJob(name: string, job: Job, outer: object): Promise<Outcome> {
    await options.before?.(name);
    const workspace = temporaryFolder();
    const token = github.api.tokenFor(job.permissions ?? {});
    const context = {
      ...outer,
      github: { ...base.github, token },
      steps: {} as Record<string, object>,
      job: { status: "success" as Outcome["result"] },
    };
    const identity = job.permissions?.["id-token"] === "write" && {
      ACTIONS_ID_TOKEN_REQUEST_URL: `${github.api.url}/identity`,
      ACTIONS_ID_TOKEN_REQUEST_TOKEN: token,
    };
    for (const step of job.steps) {
      if (!holds(step.if, context, { failed: context.job.status === "failure" })) continue;
      const action = /^actions\/(.+)@/.exec(step.uses ?? "")?.[1] ?? "";
      const { failed, outputs } = step.run
        ? await shell(
            options.rewrite?.(step.run, name) ?? step.run,
            expandAll({ ...identity, ...job.env, ...step.env }, context),
            workspace,
          )
        : { failed: false, outputs: act(action, expandAll(step.with, context), workspace) };
      if (failed && !step["continue-on-error"]) context.job.status = "failure";
      context.steps[step.id ?? "unnamed"] = { outputs, outcome: failed ? "failure" : "success" };
    }
    run.results[name] = context.job.status;
    run.green &&= context.job.status === "success";
    return { result: context.job.status, outputs: expandAll(job.outputs, context) };
  }

  async function runWorkflow(path: string, inputs: object): Promise<Outcome[]> {
    const needs: Record<string, Outcome> = {};
    const { jobs, permissions } = readWorkflow(path);
    for (const [name, job] of Object.entries<Job>(jobs)) {
      const context = { ...base, inputs, needs };
      const before = [job.needs ?? []].flat().map((other) => needs[other].result);
      let outcomes: Outcome[] = [{ result: "skipped", outputs: {} }];
      if (holds(job.if, context, { failed: before.includes("failure"), skipped: before.includes("skipped") })) {
        const shards: number[] = expand(job.strategy?.matrix.shard ?? [0], context);
        const runShard = (shard: number) =>
          runJob(shard ? `${name} ${shard}` : name, { permissions, ...job }, { ...context, matrix: { shard } });
        outcomes = await (job.uses
          ? runWorkflow(
              job.uses,
              mapValues(job.with, (value) => expand(value, context)),
            )
          : Promise.all(shards.map(runShard)));
      }
      needs[name] = outcomes.find(({ result }) => result === "failure") ?? outcomes[0];
    }
    return Object.values(needs);
  }

  await runWorkflow(`.github/workflows/${file}`, givenInputs);
  return run;
}
