/** Asks the engine for what the address says and shows the answer. It asks again after a failure or a new index. */
import { connectSearch } from "../../search/connect.ts";
import { expireFilterOptions, loadFilterOptions } from "./filters.ts";
import { settings } from "./settings.ts";
import { currentState, isFiltered, PAGE_SIZE, requestOf } from "./state.ts";
import { focusResult, showAnswer, showFailure, showNothing, showWaiting } from "./view.ts";

// While an answer is on its way, quick keystrokes are gathered so as not to crowd a slow line.
const GATHER_MS = 120;
const FIRST_RETRY_MS = 3000;
const LONGEST_RETRY_MS = 30_000;

/** Counts the questions, so that an answer can tell whether it is still wanted. */
let latest = 0;
let waiting = false;
/** The gathered keystrokes, or the next attempt after a failure. */
let timer: number | undefined;
/** The question that failed, and how long the next attempt at it waits. */
let failed: { offset: number; delayMs: number } | undefined;
/** The results that are shown may be those of an earlier index, which the present one cannot continue. */
let outdated = false;

/** The query whose shown results have its last word only as the beginning of another. */
let completed: string | undefined;

export const needsCompletion = (query: string): boolean => query === completed;

const search = connectSearch(settings.base, () => {
  outdated = true;
  expireFilterOptions();
  if (!waiting && !failed) ask();
});

export function isWaiting(): boolean {
  return waiting;
}

function fail(error: unknown, offset: number, isRetry: boolean): void {
  const delayMs = isRetry && failed ? Math.min(2 * failed.delayMs, LONGEST_RETRY_MS) : FIRST_RETRY_MS;
  failed = { offset, delayMs };
  const kind = error instanceof Error ? error.name : "";
  if (kind === "IndexUnreachable") timer = window.setTimeout(retry, delayMs);
  showFailure(kind, retry, offset > 0);
}

/** With `offset`, the answer continues the results that are shown. Resolves to whether it was shown. */
export async function ask(offset = 0, isRetry = false): Promise<boolean> {
  clearTimeout(timer);
  const state = currentState();
  const turn = ++latest;
  waiting = state.q.trim() !== "" || isFiltered(state);
  if (!waiting) {
    failed = undefined;
    showNothing();
    return false;
  }
  showWaiting();
  try {
    const answer = await search({ ...requestOf(state), ...(offset > 0 && { offset, limit: PAGE_SIZE }) });
    if (turn !== latest) return false;
    if (outdated && offset > 0) return ask();
    [outdated, failed] = [false, undefined];
    if (answer.results.some(({ isCompleted }) => isCompleted)) completed = state.q;
    showAnswer(state, answer, offset);
    loadFilterOptions();
  } catch (error) {
    if (turn !== latest) return false;
    fail(error, offset, isRetry);
  }
  waiting = false;
  return !failed;
}

export function askAfterKeystroke(): void {
  if (!waiting) return void ask();
  latest++;
  clearTimeout(timer);
  timer = window.setTimeout(ask, GATHER_MS);
}

async function retry(): Promise<void> {
  if (!failed || waiting) return;
  const { offset } = failed;
  const hadFocus = document.activeElement?.matches("#retry");
  if ((await ask(offset, true)) && hadFocus && document.activeElement === document.body) focusResult(offset);
}

addEventListener("online", retry);
