import { setTimeout as delay } from "node:timers/promises";
import { SECOND } from "../policy/limits.ts";

const LONGEST_PAUSE_MS = 15 * SECOND;

/** Yields at once, then after ever longer pauses, and a last time when `ms` have passed. */
export async function* attemptsWithin(ms: number): AsyncGenerator<void> {
  const end = performance.now() + ms;
  yield;
  for (let pause = SECOND; performance.now() < end; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    await delay(Math.min(pause, Math.max(0, end - performance.now())));
    yield;
  }
}
