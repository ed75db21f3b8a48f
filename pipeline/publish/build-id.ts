/** A small file by which anyone can tell which build a host is serving. */
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

export const BUILD_FILE = "build.json";

/** `id` differs for every build, also of the same data. `built` is an ISO time. */
export type BuildStamp = { id: string; built: string };

export function writeBuildStamp(folder: string): void {
  const stamp: BuildStamp = { id: randomUUID(), built: new Date().toISOString() };
  writeFileSync(join(folder, BUILD_FILE), `${JSON.stringify(stamp)}\n`);
}
