/** Replaces the content of the output folder, and only once the new site is complete. */
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.ts";

const WORKSHOP = ".building";
// What a host or a deployment keeps beside the site.
const KEPT = [WORKSHOP, ".git", "CNAME", ".well-known", ".DS_Store"];
const SIGNS_OF_A_BUILD = ["bot.html", "pagefind"];

export type Draft = {
  folder: (name: string) => string /** Puts the content of these folders in place. */;
  publish: (folders: string[]) => void;
} & Disposable;

export function draftFor(outDir: string): Draft {
  const existed = existsSync(outDir);
  const present = (): string[] => readdirSync(outDir).filter((name) => !KEPT.includes(name));
  const workshop = join(outDir, WORKSHOP);
  const isOurs = existsSync(workshop) || SIGNS_OF_A_BUILD.every((name) => existsSync(join(outDir, name)));
  if (existed && !isOurs && present().length > 0) {
    throw new UserError(
      `${outDir}: holds files that are not a built site, and a build would delete them. Name an empty or new folder with --out.`,
    );
  }
  rmSync(workshop, { recursive: true, force: true });
  let published = false;

  function folder(name: string): string {
    mkdirSync(join(workshop, name), { recursive: true });
    return join(workshop, name);
  }

  return {
    folder,
    publish(folders) {
      const old = folder("old");
      for (const name of present()) renameSync(join(outDir, name), join(old, name));
      for (const part of folders)
        for (const name of readdirSync(part)) renameSync(join(part, name), join(outDir, name));
      published = true;
    },
    [Symbol.dispose]: () => rmSync(existed || published ? workshop : outDir, { recursive: true, force: true }),
  };
}
