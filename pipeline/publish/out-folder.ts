/** Replaces the content of the output folder, and only once the new site is complete. */
import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "../errors.ts";
import { tryLock } from "../store/lock.ts";

/** Holds the lock and the unfinished site. It lies inside the output folder, from where files can be moved at once. */
const UNFINISHED = ".building";
/** What a host or a deployment keeps beside the site. */
const KEPT = [UNFINISHED, ".git", "CNAME", ".well-known", ".DS_Store"];
const SIGNS_OF_A_BUILD = ["bot.html", "pagefind"];

export type Draft = {
  /** A new folder for a part of the site. */
  folder(name: string): string;
  /** Puts the content of these folders in place of the old site. */
  publish(folders: string[]): void;
} & Disposable;

/** Writes a file of the site, and the folders that lead to it. */
export function writeInto(outDir: string, path: string, content: string | Buffer): void {
  mkdirSync(dirname(join(outDir, path)), { recursive: true });
  writeFileSync(join(outDir, path), content);
}

/** The next build may have begun in the folder already. */
function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

export function draftFor(outDir: string): Draft {
  const existed = existsSync(outDir);
  if (existed && !statSync(outDir).isDirectory()) {
    throw new UserError(`${outDir}: is a file. Name an empty or new folder with --out.`);
  }
  const present = (): string[] => readdirSync(outDir).filter((name) => !KEPT.includes(name));
  const unfinished = join(outDir, UNFINISHED);
  const isOurs = existsSync(unfinished) || SIGNS_OF_A_BUILD.every((name) => existsSync(join(outDir, name)));
  if (existed && !isOurs && present().length > 0) {
    throw new UserError(
      `${outDir}: holds files that are not a built site, and a build would delete them. Name an empty or new folder with --out.`,
    );
  }
  const lock = tryLock(unfinished);
  if (!lock) {
    throw new UserError(
      `${outDir}: another build is writing this folder. Wait for it to end, or name another with --out.`,
    );
  }
  // A build that was killed leaves its files behind.
  const parts = join(unfinished, "parts");
  const clear = (): void => rmSync(parts, { recursive: true, force: true });
  clear();

  function folder(name: string): string {
    mkdirSync(join(parts, name), { recursive: true });
    return join(parts, name);
  }

  return {
    folder,
    publish(folders) {
      const old = folder("old");
      for (const name of present()) renameSync(join(outDir, name), join(old, name));
      for (const part of folders)
        for (const name of readdirSync(part)) renameSync(join(part, name), join(outDir, name));
    },
    [Symbol.dispose]() {
      clear();
      lock[Symbol.dispose]();
      removeIfEmpty(unfinished);
      if (!existed) removeIfEmpty(outDir);
    },
  };
}
