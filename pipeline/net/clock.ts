import { setTimeout as delay } from "node:timers/promises";

/** All waiting goes through this, so that tests can pass a clock that does not wait. */
export type Clock = {
  /** The time of day, in milliseconds since 1970. */
  now: () => number;
  /** Milliseconds on a scale that never jumps. */
  ticks: () => number;
  /** Resolves once `ticks()` has reached `moment`; rejects when the signal aborts. */
  waitUntil: (moment: number, signal?: AbortSignal) => Promise<void>;
  /** Calls back after `ms`, and returns what cancels that. */
  after: (ms: number, callback: () => void) => () => void;
};

export const systemClock: Clock = {
  now: () => Date.now(),
  ticks: () => performance.now(),
  async waitUntil(moment, signal) {
    // A timer may fire a little early.
    while (performance.now() < moment) await delay(Math.ceil(moment - performance.now()), undefined, { signal });
  },
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

export function isoTime(time: number): string {
  return new Date(time).toISOString();
}
