/** When a host may be asked next. */
import pLimit from "p-limit";
import { PACE, SECOND } from "../policy/limits.ts";
import type { Clock } from "./clock.ts";

// The server notes the end of a request a moment after the client does.
const MARGIN_MS = 5;

export type HostPace = {
  /** Runs the request when it is its turn; resolves to undefined once the host is left alone. */
  turn: <T>(request: (signal: AbortSignal) => Promise<T>) => Promise<T | undefined>;
  raiseGap: (ms: number) => void;
  pauseUntil: (time: number) => void;
  /** Takes note of an answer's status, and pauses or leaves the host where it asks for that. */
  observe: (status: number, retryAfter: string | undefined) => void;
  gapMs: () => number;
  /** The time of day at which the gap after the last request has passed, and a Retry-After that is being waited out. */
  restedAt: () => number;
  isLeftAlone: () => boolean;
};

export function retryAfterMs(value: string | undefined, now: number): number {
  const text = value?.trim() ?? "";
  // Date.parse takes a bare number for a year.
  return (/^[\d.]+$/.test(text) ? Number(text) * SECOND : Date.parse(text) - now) || 0;
}

export function createHostPace(clock: Clock, shared?: AbortSignal): HostPace {
  // Adding a listener takes as long as there are listeners, so each host has a signal of its own.
  const signal = AbortSignal.any(shared ? [shared] : []);
  const oneAtATime = pLimit(1);
  let gap: number = PACE.gapMs;
  let lastEnd = -Infinity;
  let pausedUntil = -Infinity;
  let askedUntil = -Infinity;
  let pausesInARow = 0;
  let leftAlone = false;
  const restedAt = (): number => lastEnd + gap + MARGIN_MS;
  const readyAt = (): number => Math.max(restedAt(), pausedUntil);

  return {
    turn: (request) =>
      oneAtATime(async () => {
        while (!leftAlone && clock.ticks() < readyAt()) await clock.waitUntil(readyAt(), signal);
        signal.throwIfAborted();
        if (leftAlone) return undefined;
        try {
          return await request(signal);
        } finally {
          lastEnd = clock.ticks();
        }
      }),
    raiseGap(ms) {
      gap = Math.max(gap, ms);
    },
    pauseUntil(time) {
      const wait = Math.min(time - clock.now(), PACE.maxRetryAfterMs + MARGIN_MS);
      pausedUntil = Math.max(pausedUntil, clock.ticks() + wait);
    },
    observe(status, retryAfter) {
      if (status !== 429 && status !== 503) {
        pausesInARow = 0;
        return;
      }
      const asked = retryAfterMs(retryAfter, clock.now());
      leftAlone = ++pausesInARow >= PACE.maxPausesInARow || asked > PACE.maxRetryAfterMs;
      pausedUntil = clock.ticks() + Math.max(PACE.pauseMs, asked) + MARGIN_MS;
      askedUntil = leftAlone ? -Infinity : clock.ticks() + asked;
    },
    gapMs: () => gap,
    restedAt: () => clock.now() + Math.max(0, Math.ceil(Math.max(restedAt(), askedUntil) - clock.ticks())),
    isLeftAlone: () => leftAlone,
  };
}
