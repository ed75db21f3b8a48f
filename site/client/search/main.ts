/** The search page. Every action changes the address, and the page then shows what the address says. */
import { connectSearch } from "../../search/connect.ts";
import { byId, element } from "../dom.ts";
import { expireFilterOptions, loadFilterOptions, showFilters } from "./filters.ts";
import { listenToKeys } from "./keys.ts";
import { settings } from "./settings.ts";
import { addressOf, currentState, isFiltered, PAGE_SIZE, requestOf } from "./state.ts";
import { resultLinks, showAnswer, showFailure, showNothing, showWaiting } from "./view.ts";

// While an answer is on its way, quick keystrokes are gathered so as not to crowd a slow line.
const GATHER_MS = 120;

const form = byId<HTMLFormElement>("search");
const field = byId<HTMLInputElement>("q");
const startTitle = document.title;
const noindex = element("meta", { name: "robots", content: "noindex" });

/** Counts the questions, so that an answer can tell whether it is still wanted. */
let latest = 0;
let waiting = false;
let failed = false;
let gathering: number | undefined;
/** All keystrokes of one query share a step in the browser's history. */
let editing = false;
/** The results that are shown may be those of an earlier index, which the present one cannot continue. */
let outdated = false;

const search = connectSearch(settings.base, () => {
  outdated = true;
  expireFilterOptions();
});

/** Resolves to whether the answer was shown. */
async function ask(offset = 0): Promise<boolean> {
  const state = currentState();
  const turn = ++latest;
  failed = false;
  waiting = state.q.trim() !== "" || isFiltered(state);
  if (!waiting) {
    showNothing();
    return false;
  }
  showWaiting();
  try {
    const answer = await search({ ...requestOf(state), ...(offset > 0 && { offset, limit: PAGE_SIZE }) });
    if (turn !== latest) return false;
    if (outdated && offset > 0) return ask();
    outdated = false;
    showAnswer(state, answer, offset);
    loadFilterOptions();
  } catch (error) {
    if (turn !== latest) return false;
    failed = true;
    showFailure(error, retry, offset > 0);
  }
  waiting = false;
  return !failed;
}

/** The button that calls this is about to disappear, and the focus must not go with it. */
function retry(): void {
  field.focus();
  ask();
}

function showAddress(): void {
  const state = currentState();
  const searching = state.q !== "" || isFiltered(state);
  clearTimeout(gathering);
  if (field.value !== state.q) field.value = state.q;
  showFilters(state);
  document.title = state.q.trim() ? `${state.q} · ${startTitle}` : startTitle;
  document.documentElement.classList.toggle("searching", searching);
  if (searching) document.head.append(noindex);
  else noindex.remove();
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[hreflang]")) link.search = location.search;
}

function go(address: string, replace = false): void {
  const same = new URL(address, location.href).href === location.href;
  history[replace || same ? "replaceState" : "pushState"](null, "", address);
  editing = false;
  showAddress();
}

async function restore(): Promise<void> {
  editing = false;
  showAddress();
  if ((await ask()) && history.state?.scrollY) scrollTo(0, history.state.scrollY);
}

function onInput(): void {
  go(addressOf({ q: field.value, prefix: /\S$/.test(field.value) ? "1" : "", exact: "" }), editing);
  editing = true;
  if (!waiting) return void ask();
  latest++;
  gathering = window.setTimeout(ask, GATHER_MS);
}

field.addEventListener("input", onInput);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  go(addressOf({ q: field.value.trim(), prefix: "" }), editing);
  // Puts away the keyboard of a phone, which covers the results.
  if (matchMedia("(pointer: coarse)").matches) field.blur();
  ask();
});

form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement)) return;
  go(addressOf({ [target.name]: target.value }));
  ask();
});

byId("more").addEventListener("click", async () => {
  if (waiting) return;
  const shown = resultLinks().length;
  go(addressOf({ n: String(shown + PAGE_SIZE) }), true);
  if (await ask(shown)) (resultLinks()[shown] ?? resultLinks().at(-1))?.focus();
});

byId("answer").addEventListener("click", async (event) => {
  const link = (event.target as Element).closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  history.replaceState({ scrollY }, "");
  editing = false;
  if (!link.hasAttribute("data-search")) return;
  event.preventDefault();
  go(link.href);
  scrollTo(0, 0);
  if (await ask()) resultLinks()[0]?.focus();
});

addEventListener("popstate", restore);
addEventListener("online", () => failed && ask());
listenToKeys(field);

// On a slow line, the visitor may have begun to type before this script arrived.
if (field.value && !location.search) onInput();
else restore();
if (!currentState().q && matchMedia("(pointer: fine)").matches) field.focus({ preventScroll: true });
