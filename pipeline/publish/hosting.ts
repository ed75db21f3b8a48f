/** A built site on its host: whether it fits the limits of free hosting, and which build is being served. */
import { randomUUID } from "node:crypto";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { counted, size } from "../text.ts";

export type SiteSize = { files: number; bytes: number; largestFile: number };

const WARN_AT = 0.8;

export function measure(folders: string[]): SiteSize {
  const items = folders.flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }));
  const sizes = items.filter((item) => item.isFile()).map((item) => statSync(join(item.parentPath, item.name)).size);
  const bytes = sizes.reduce((a, b) => a + b, 0);
  return { files: sizes.length, bytes, largestFile: sizes.reduce((a, b) => Math.max(a, b), 0) };
}

export function hostingWarnings({ files, bytes, largestFile }: SiteSize): string[] {
  const takes = `The site takes ${size(bytes)}`;
  const largest = `The site's largest file takes ${size(largestFile)}`;
  const limits: [figure: number, limit: number, warning: string][] = [
    [files, 20_000, `The site has ${counted(files, "file")}, and Cloudflare Pages takes at most 20,000 files.`],
    [largestFile, 25 * 1024 * 1024, `${largest}, and Cloudflare Pages takes no file over 25 MiB.`],
    [bytes, 700e6, `${takes}, and a deploy to GitHub Pages ends after 10 minutes, which 700 MB can take.`],
    [bytes, 1e9, `${takes}, and GitHub Pages takes at most 1 GB.`],
  ];
  return limits.flatMap(([figure, limit, warning]) => (figure >= WARN_AT * limit ? warning : []));
}

/** A small file by which anyone can tell which build a host is serving. */
export const BUILD_FILE = "build.json";

/** `id` differs for every build, also of the same data. `built` is an ISO time. */
export type BuildStamp = { id: string; built: string };

export function writeBuildStamp(folder: string): void {
  const stamp: BuildStamp = { id: randomUUID(), built: new Date().toISOString() };
  writeFileSync(join(folder, BUILD_FILE), `${JSON.stringify(stamp)}\n`);
}
