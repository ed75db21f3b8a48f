import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));

export const CONFIG = `name: Testsuche
url: https://search.example/
repository: example/testsuche
maintainers: [1001]
operator: { name: Testverein e. V., address: "Markt 1, 12345 Stadt", email: suche@search.example }
`;

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A folder that is deleted when the test ends. */
export function temporaryFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "findling-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return writeFiles(folder, files);
}

export const dataFolder = (files: Record<string, string | Uint8Array> = {}) =>
  temporaryFolder({ "config.yaml": CONFIG, ...files });

/** Every file below a folder, by its path from there. */
export function readFiles(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((item) => item.isFile());
  const paths = files.map((item) => join(item.parentPath, item.name));
  return Object.fromEntries(paths.map((path) => [path.slice(folder.length + 1), readFileSync(path)]));
}

type RunOptions = { cwd?: string; env?: Record<string, string | undefined>; input?: string };

/** Starts the real command line. */
export function startFindling(args: string[], { cwd, env, input = "" }: RunOptions = {}) {
  const child = spawn(process.execPath, [join(PROJECT, "bin/findling.js"), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const ended = new Promise<typeof output & { status: number | null }>((resolve) =>
    child.on("close", (status) => resolve({ ...output, status })),
  );
  return { child, output, ended };
}

export const findling = (args: string[], options?: RunOptions) => startFindling(args, options).ended;
