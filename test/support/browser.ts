import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { describe, test } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];
const ADVICE = "Install Chromium or Chrome (on Debian: apt install chromium), or name its program in CHROMIUM_PATH.";

function findBrowser(): string | undefined {
  const named = process.env.CHROMIUM_PATH;
  if (named && !existsSync(named)) throw new Error(`CHROMIUM_PATH names ${named}, which does not exist.`);
  const folders = (process.env.PATH ?? "").split(delimiter);
  return named || NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

const executablePath = findBrowser();

/** Like `describe`, for tests that need a browser. Without one they are skipped, except in CI, where that fails. */
export function describeInBrowser(name: string, body: () => void): void {
  if (executablePath) {
    describe(name, body);
  } else if (process.env.CI) {
    test(name, () => {
      throw new Error(`No browser was found. ${ADVICE}`);
    });
  } else {
    process.stderr.write(`Skipping "${name}": no browser was found. ${ADVICE}\n`);
    describe.skip(name, body);
  }
}

export function launchBrowser(flags: string[] = []): Promise<Browser> {
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...flags] });
}
