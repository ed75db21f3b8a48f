import { statSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { openStore } from "../store/store.ts";

/** Of stored data. This is about 15,000 ordinary pages. */
const SMALL_BUILD_BYTES = 30e6;

/**
 * In a small build, V8's highest compiler costs more than it saves: a second of CPU time at 10,000 pages. The flag can be
 * set at any time, since it only decides whether further functions are optimised.
 */
export function tuneForSize(dataDir: string): void {
  const { ids, fileOf } = openStore(dataDir);
  const bytes = ids().reduce((sum, id) => sum + (statSync(fileOf(id), { throwIfNoEntry: false })?.size ?? 0), 0);
  setFlagsFromString(bytes < SMALL_BUILD_BYTES ? "--no-turbofan" : "--turbofan");
}
