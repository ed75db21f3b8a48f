import { setFlagsFromString } from "node:v8";

const SMALL_BUILD_PAGES = 15_000;

/**
 * In a small build, V8's highest compiler costs more than it saves: a second of CPU time at 10,000 pages. The flag can be
 * set at any time, since it only decides whether further functions are optimised.
 */
export function tuneForSize(pages: number): void {
  setFlagsFromString(pages < SMALL_BUILD_PAGES ? "--no-turbofan" : "--turbofan");
}
