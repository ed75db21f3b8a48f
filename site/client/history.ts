/** Writes the page's address to the browser's history. WebKit throws after 100 writes in 10 s (30 s in older versions). */

const BURST = 35;
/** The part of the allowance that typing leaves to `writeNow`. */
const RESERVE = 10;
const REFILL_MS = 500;

let allowance = BURST;
let lastWrite = 0;
let timer: number | undefined;
/** The write that waits for the allowance. */
let pending: { url: URL; isNewStep: boolean } | undefined;

/** The address as it is, or will be after the write that waits. */
export function currentAddress(): URL {
  return pending?.url ?? new URL(location.href);
}

function dropPending(): void {
  clearTimeout(timer);
  pending = undefined;
}

function flush(): void {
  if (!pending) return;
  const { url, isNewStep } = pending;
  if (isNewStep) history.pushState(null, "", url);
  else history.replaceState({ scrollY }, "", url);
  allowance--;
  dropPending();
}

/** Writes at once where the allowance lasts. Otherwise the latest address is written a moment later. */
export function writeAddress(address: string, isNewStep: boolean): void {
  const now = performance.now();
  allowance = Math.min(BURST, allowance + (now - lastWrite) / REFILL_MS);
  lastWrite = now;
  const url = new URL(address, location.href);
  const wasWaiting = pending !== undefined;
  pending = { url, isNewStep: pending?.isNewStep || (isNewStep && url.href !== currentAddress().href) };
  if (allowance > RESERVE) flush();
  else if (!wasWaiting) timer = window.setTimeout(flush, REFILL_MS);
}

/** For a finished input: a reload uses the address as it is, and would lose a write that still waits. */
export function writeNow(): void {
  if (allowance >= 1) flush();
}

/** Notes how far the list is scrolled. The browser cannot restore that, since the results come after the page. */
export function notePlace(): void {
  if (scrollY !== (savedPlace() ?? 0)) writeAddress(currentAddress().href, false);
}

export function savedPlace(): number | undefined {
  return history.state?.scrollY;
}

addEventListener("popstate", dropPending);
addEventListener("beforeunload", flush);
