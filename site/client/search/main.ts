/** The search page, and the results on a member's page. Every action changes the address, and the page follows it. */
import { afterPageShown, byId, element } from "../dom.ts";
import { currentAddress, notePlace, savedPlace, writeAddress } from "../history.ts";
import { ask, askAfterKeystroke, isWaiting, needsCompletion } from "./asking.ts";
import { showFilters } from "./filters.ts";
import { addressOf, currentState, isFiltered, PAGE_SIZE } from "./state.ts";
import { focusResult, resultLinks } from "./view.ts";

const SCROLL_REST_MS = 200;

const form = byId<HTMLFormElement>("search");
const field = byId<HTMLInputElement>("q");
const startTitle = document.title;
const noindex = element("meta", { name: "robots", content: "noindex" });

/** All keystrokes of one query share a step in the browser's history. */
let editing = false;
let scrolling: number | undefined;

function showAddress(): void {
  const state = currentState();
  const searching = state.q !== "" || isFiltered(state);
  if (field.value !== state.q) field.value = state.q;
  showFilters(state);
  document.title = state.q.trim() ? `${state.q} · ${startTitle}` : startTitle;
  document.documentElement.classList.toggle("searching", searching);
  if (searching) document.head.append(noindex);
  else noindex.remove();
  for (const link of document.querySelectorAll<HTMLAnchorElement>("[data-keeps-search]")) {
    link.search = currentAddress().search;
  }
}

function go(address: string, replace = false): void {
  writeAddress(address, !replace);
  editing = false;
  showAddress();
}

async function restore(): Promise<void> {
  const place = savedPlace();
  clearTimeout(scrolling);
  editing = false;
  showAddress();
  if ((await ask()) && place) scrollTo(0, place);
}

function onInput(): void {
  go(addressOf({ q: field.value, prefix: /\S$/.test(field.value) ? "1" : "", exact: "" }), editing);
  editing = true;
  askAfterKeystroke();
}

/** `/` leads to the search field, and the arrow keys from there through the results. */
function onKey(event: KeyboardEvent): void {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "/" && target !== field) {
    event.preventDefault();
    field.focus();
    field.select();
  }
  if ((key !== "ArrowDown" && key !== "ArrowUp") || target instanceof HTMLSelectElement) return;
  const stops = [field, ...resultLinks()];
  const position = stops.findIndex((stop) => (stop.closest("li") ?? stop).contains(target as Node));
  // Elsewhere the keys scroll as usual, except at the top of a page that was opened with a query.
  if (position < 0 && (target !== document.body || scrollY > 0)) return;
  const next = stops[Math.max(position, 0) + (key === "ArrowDown" ? 1 : -1)];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

field.addEventListener("input", onInput);
document.addEventListener("keydown", onKey);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  // Enter ends the last word, unless results that are shown would go.
  const prefix = needsCompletion(field.value) ? currentState().prefix : "";
  go(addressOf({ q: field.value.trim(), prefix }), editing);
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
  if (isWaiting()) return;
  const shown = resultLinks().length;
  go(addressOf({ n: String(shown + PAGE_SIZE) }), true);
  if (await ask(shown)) focusResult(shown);
});

byId("answer").addEventListener("click", async (event) => {
  const link = (event.target as Element).closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  notePlace();
  editing = false;
  if (!link.hasAttribute("data-search")) return;
  event.preventDefault();
  go(link.href);
  scrollTo(0, 0);
  await ask();
  if (field.value) focusResult(0);
  else field.focus();
});

addEventListener("scroll", () => {
  clearTimeout(scrolling);
  scrolling = window.setTimeout(() => isWaiting() || notePlace(), SCROLL_REST_MS);
});
addEventListener("beforeunload", notePlace);
addEventListener("popstate", restore);
afterPageShown(showAddress);

// On a slow line, the visitor may have begun to type before this script arrived.
if (field.value && !location.search) onInput();
else restore();
if (!currentState().q && matchMedia("(pointer: fine)").matches) field.focus({ preventScroll: true });
