import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { openStore } from "../../pipeline/store/store.ts";
import { CONFIG, PROJECT, temporaryFolder, writeFiles } from "../support/data.ts";
import { startWeb } from "../support/web.ts";
import { ANNA, MAINTAINER, owner, proofFile, SITE, site } from "./fixture.ts";

const workflow = parse(readFileSync(join(PROJECT, ".github/workflows/review.yml"), "utf8"));
const { steps } = workflow.jobs.review;
const run = promisify(execFile);
const IDENTITY = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"];
const INSTALLED = { "data/config.yaml": CONFIG, [`data/${SITE}`]: site() };

type Files = Record<string, string>;

/** A repository whose HEAD is a trial merge as GitHub makes it. `meanwhile` reached the base after the branch left. */
async function pullRequest(base: Files, request: Files, meanwhile: Files = {}) {
  const folder = temporaryFolder();
  const git = (...args: string[]) => run("git", [...IDENTITY, ...args], { cwd: folder });
  async function commit(files: Files) {
    writeFiles(folder, files);
    await git("add", ".");
    await git("commit", "--allow-empty", "-m", "A change");
  }
  for (const part of ["bin", "pipeline", "site", "package.json"])
    cpSync(join(PROJECT, part), join(folder, part), { recursive: true });
  await git("init", "-b", "main");
  await commit(base);
  await git("switch", "-c", "request");
  await commit(request);
  await git("switch", "main");
  await commit(meanwhile);
  await git("merge", "--no-ff", "-m", "Trial merge", "request");
  return folder;
}

/** Runs the workflow's own commands. Only checkout and installation are stood in for, and the network is local. */
async function play(repository: string, authorId: number) {
  const web = await startWeb(proofFile());
  const workspace = temporaryFolder();
  const summary = join(workspace, "summary.md");
  const prelude = `node() { "${process.execPath}" "$@" $([ "$2" != check ] || echo --connect-to ${web.address}); }`;
  const [{ with: checkout }] = steps;
  const depth = `--depth=${checkout["fetch-depth"]}`;
  await run("git", ["clone", depth, `file://${repository}`, checkout.path], { cwd: workspace });
  let passed = true;
  for (const step of steps.filter((step) => step.run)) {
    const cwd = join(workspace, step["working-directory"] ?? "");
    if (step.run.startsWith("npm ci")) {
      symlinkSync(join(PROJECT, "node_modules"), join(cwd, "node_modules"));
      continue;
    }
    const author = step.env?.AUTHOR_ID?.replace(/\$\{\{ github\.event\.pull_request\.user\.id \}\}/, authorId);
    const env = { ...process.env, AUTHOR_ID: author, GITHUB_STEP_SUMMARY: summary };
    await run("bash", ["-ec", `${prelude}\n${step.run}`], { cwd, env }).catch(() => {
      passed &&= Boolean(step["continue-on-error"]);
    });
  }
  return { passed, summary: readFileSync(summary, "utf8") };
}

test("the workflow has read access only, pinned actions, no install scripts and no expression in a command", () => {
  expect([workflow.on, workflow.permissions]).toEqual(["pull_request", { contents: "read" }]);
  for (const { uses, run } of steps) {
    if (uses) expect(uses).toMatch(/@[0-9a-f]{40}$/);
    else expect(run).not.toMatch(/\$\{\{|npm (?!ci --ignore-scripts)/);
  }
});

test("an owner's claim passes from a branch that is behind the base", async () => {
  const meanwhile = { "data/sites/b.example.yaml": "url: b.example", "README.md": "News" };
  const repository = await pullRequest(INSTALLED, { [`data/${SITE}`]: site(owner()) }, meanwhile);
  expect(await play(repository, ANNA)).toEqual({ passed: true, summary: expect.stringContaining("found your proof") });
});

test("a request's own code never runs, and only a maintainer may send it with data", async () => {
  const marker = join(temporaryFolder(), "ran");
  const code = `import { writeFileSync } from "node:fs"; writeFileSync(${JSON.stringify(marker)}, "");`;
  const repository = await pullRequest(INSTALLED, { "bin/findling.js": code, "data/sites/ä $(x).txt": "" });
  expect(await play(repository, ANNA)).toEqual({
    passed: false,
    summary: expect.stringContaining("bin/findling.js: A"),
  });
  const valid = await pullRequest(INSTALLED, { "bin/findling.js": code, "data/sites/ä.yaml": "url: b.example" });
  expect((await play(valid, MAINTAINER)).passed).toBe(true);
  expect(existsSync(marker)).toBe(false);
});

test("without a config in the base, code passes and data does not", async () => {
  expect((await play(await pullRequest({}, { "README.md": "Hello" }), ANNA)).passed).toBe(true);
  const { passed, summary } = await play(await pullRequest({}, INSTALLED), MAINTAINER);
  expect([passed, summary]).toEqual([false, expect.stringContaining("names no maintainer")]);
});

test("a removal is compared with the stored pages where there are any, and passes without them", async () => {
  const repository = await pullRequest(INSTALLED, { "data/removals/x.yaml": "page: http://a.example/typo" });
  expect(await play(repository, ANNA)).toEqual({ passed: true, summary: expect.stringContaining("Nothing is stored") });

  const stored = temporaryFolder();
  openStore(stored).write("a.example", { state: {}, records: [] });
  const git = (...args: string[]) => run("git", [...IDENTITY, ...args], { cwd: join(stored, "crawl") });
  await git("init");
  await git("add", ".");
  await git("commit", "-m", "Store");
  await git("push", repository, "HEAD:refs/heads/crawl-data");
  expect((await play(repository, ANNA)).summary).toContain("matches no stored page");
});
