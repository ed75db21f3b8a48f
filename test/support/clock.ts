import { setImmediate as tick } from "node:timers/promises";

/** Deadlines run in real time, at this share of their length: 30 s becomes 3 s. */
const DEADLINE_SHARE = 0.1;

/** A clock on which waiting takes no time. */
export function fastClock(start = Date.now()) {
  let elapsed = 0;
  return {
    now: () => start + elapsed,
    ticks: () => elapsed,
    async waitUntil(moment: number, signal?: AbortSignal) {
      await tick();
      signal?.throwIfAborted();
      elapsed = Math.max(elapsed, moment);
    },
    after(ms: number, callback: () => void) {
      const timer = setTimeout(callback, ms * DEADLINE_SHARE);
      return () => clearTimeout(timer);
    },
    advance(ms: number) {
      elapsed += ms;
    },
  };
}
