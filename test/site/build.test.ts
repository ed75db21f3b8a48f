import { execFile } from "node:child_process";
import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { load } from "cheerio";
import { expect, test } from "vitest";
import { UserError } from "../../pipeline/errors.ts";
import { buildPages } from "../../pipeline/publish/pages.ts";
import { dataFolder, PROJECT, readFiles, temporaryFolder } from "../support/data.ts";

test("a bare config builds honest pages, from any folder, and leaves nothing beside them", async () => {
  const config = "name: Bare\nurl: https://bare.example/\nlanguages: [de]\n";
  const [project, scratch, cwd] = [
    temporaryFolder(),
    temporaryFolder(),
    temporaryFolder({ "data/config.yaml": config }),
  ];
  for (const name of ["astro.config.mjs", "package.json", "pipeline", "site"]) {
    cpSync(join(PROJECT, name), join(project, name), { recursive: true });
  }
  const before = readdirSync(project, { recursive: true });
  symlinkSync(join(PROJECT, "node_modules"), join(project, "node_modules"), "junction");
  const script = `const { buildPages } = await import("${pathToFileURL(join(project, "pipeline/publish/pages.ts"))}");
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
  expect(text("imprint/index.html")).toContain("noch nicht eingetragen");
  expect(text("bot.html")).toContain("kein öffentliches Repository");
  expect(text("owners/index.html")).toContain("noch keine E-Mail-Adresse");
  for (const path of Object.keys(files).filter((path) => path.endsWith(".html"))) {
    expect(files[path].toString(), path).not.toMatch(/undefined|\{\{|mailto:|href="https:\/\/github/);
  }
});

test("a mistake in the operator's own page stops the build with its place", async () => {
  const dataDir = dataFolder({ "pages/privacy.de.md": "# Datenschutz\n\n{{emial}}\n" });
  const error = await buildPages({ dataDir, outDir: temporaryFolder() }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(/^\S+privacy.de.md:3: unknown placeholder "emial". Known: .*email/);
});
