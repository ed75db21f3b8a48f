import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { load } from "cheerio";
import { expect, onTestFinished, test, vi } from "vitest";
import { draftFor } from "../../pipeline/publish/out-folder.ts";
import { inScratchFolder } from "../../pipeline/publish/scratch.ts";
import { dataFolder, findling, PROJECT, readFiles, temporaryFolder, writeFiles } from "../support/data.ts";

test("a bare config builds honest pages, from any folder, and leaves nothing beside them", async () => {
  const config = "name: Bare\nurl: https://bare.example/\nlanguages: [de]\n";
  const [project, scratch, cwd] = [
    temporaryFolder(),
    temporaryFolder(),
    temporaryFolder({ "data/config.yaml": config }),
  ];
  for (const name of ["astro.config.mjs", "package.json", "pipeline", "site", "test/support/pages.ts"]) {
    cpSync(join(PROJECT, name), join(project, name), { recursive: true });
  }
  const before = readdirSync(project, { recursive: true });
  symlinkSync(join(PROJECT, "node_modules"), join(project, "node_modules"), "junction");
  const script = `const { buildPages } = await import("${pathToFileURL(join(project, "test/support/pages.ts"))}");
    await buildPages({ dataDir: "data", outDir: "out" });`;
  const env = { ...process.env, TMPDIR: scratch };
  const output = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], { cwd, env });

  expect(output).toEqual({ stdout: "", stderr: "" });
  expect(readdirSync(scratch)).toEqual([]);
  expect(readdirSync(cwd)).toEqual(["data", "out"]);
  expect(readdirSync(project).filter((name) => !before.includes(name))).toEqual(["node_modules"]);
  const files = readFiles(join(cwd, "out"));
  const text = (path: string) => load(files[path])("main").text();
  expect(text("index.html")).toContain("Noch ist keine Website eingetragen.");
  expect(load(files["index.html"])("select:not([hidden])")).toHaveLength(0);
  expect(text("imprint/index.html")).toContain("noch nicht eingetragen");
  expect(text("bot.html")).toContain("kein öffentliches Repository");
  expect(text("owners/index.html")).toContain("noch keine E-Mail-Adresse");
  for (const path of Object.keys(files).filter((path) => path.endsWith(".html"))) {
    expect(files[path].toString(), path).not.toMatch(
      /undefined|\{\{|mailto:|href="https:\/\/github\.com\/(undefined|")/,
    );
  }
});

test.skipIf(process.platform === "win32").each(["/tmp", "/var/tmp"])(
  "the pages are built with the scratch folder in %s, whichever top folder holds the project",
  async (parent) => {
    const [scratch, out] = [mkdtempSync(join(parent, "findling-test-")), temporaryFolder()];
    onTestFinished(() => rmSync(scratch, { recursive: true }));
    const built = await findling(["build", "--data", dataFolder(), "--out", out], { env: { TMPDIR: scratch } });
    expect(built.status, built.stderr).toBe(0);
    const script = load(readFiles(out)["index.html"])("script[src]").attr("src");
    expect(existsSync(join(out, script))).toBe(true);
  },
);

const hasAstroBegun = (folder: string) => existsSync(join(folder, ".astro"));

test.each([
  ["SIGINT", "at once", existsSync],
  ["SIGTERM", "while Astro runs", hasAstroBegun],
] as const)("a build that gets %s %s ends by it, and leaves no temporary folder", async (signal, _, isReady) => {
  const scratch = temporaryFolder();
  const script = `const { buildPages } = await import("${pathToFileURL(join(PROJECT, "test/support/pages.ts"))}");
    await buildPages(${JSON.stringify({ dataDir: dataFolder({}), outDir: temporaryFolder() })});`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script], {
    env: { ...process.env, TMPDIR: scratch },
  });
  const ended = once(child, "exit");
  const ready = () => readdirSync(scratch).some((name) => isReady(join(scratch, name)));
  await expect.poll(ready, { timeout: 100_000, interval: 20 }).toBe(true);
  child.kill(signal);
  expect(await ended).toEqual([null, signal]);
  expect(readdirSync(scratch)).toEqual([]);
});

test("a build that is refused ends Astro's process, and leaves no temporary folder", async () => {
  const [scratch, out] = [temporaryFolder(), temporaryFolder()];
  const refused = await findling(["build", "--data", temporaryFolder(), "--out", out], { env: { TMPDIR: scratch } });
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringMatching(/config\.yaml: does not exist/) });
  expect(readdirSync(scratch).filter((name) => name.startsWith("findling-"))).toEqual([]);
});

test("the folder that a killed build left long ago is deleted, and no other", async () => {
  const scratch = temporaryFolder({ "pages-old/a": "", "pages-running/a": "", "other/a": "" });
  for (const name of ["pages-old", "other"]) utimesSync(join(scratch, name), 0, 0);
  vi.stubEnv("TMPDIR", scratch);
  onTestFinished(() => void vi.unstubAllEnvs());
  await inScratchFolder("pages-", async () => {});
  expect(readdirSync(scratch)).toEqual(["other", "pages-running"]);
});

test("a second build into the same folder is refused in words, and leaves the first one's files alone", async () => {
  const out = join(temporaryFolder(), "dist");
  using first = draftFor(out);
  writeFiles(first.folder("pages"), { "index.html": "first" });
  expect(await findling(["build", "--data", dataFolder(), "--out", out])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/dist: another build is writing this folder/),
  });
  first.publish([first.folder("pages")]);
  expect(readFileSync(join(out, "index.html"), "utf8")).toBe("first");
});

test("an output that is a file, or a folder with other files, is refused in words and left as it is", () => {
  const folder = temporaryFolder({ "notes.txt": "mine" });
  expect(() => draftFor(join(folder, "notes.txt"))).toThrow("is a file");
  expect(() => draftFor(folder)).toThrow("not a built site");
  expect(readdirSync(folder)).toEqual(["notes.txt"]);
});
