/** The states of the answer: idle, waiting, results, none, failed. */
import type { SearchAnswer } from "../../../pipeline/search/types.ts";
import { byId, type Child, element, setText } from "../dom.ts";
import { resultItem, searchLink } from "./result.ts";
import { settings, t } from "./settings.ts";
import { isFiltered, type State } from "./state.ts";

// A quick answer should replace the last one without a flicker in between.
const PATIENCE_MS = 250;

const status = byId("status");
const answerArea = byId("answer");
const notice = byId("notice");
const list = byId("results");
const more = byId("more");
let patience: number | undefined;

function settle(announcement: Child[], ...notices: Child[]): void {
  clearTimeout(patience);
  patience = undefined;
  answerArea.removeAttribute("aria-busy");
  status.replaceChildren(element("div", {}, ...announcement));
  notice.replaceChildren(element("div", {}, ...notices));
}

/** For screen readers alone: others see the same right beside it. */
function spoken(text: string): HTMLElement {
  return element("span", {}, text);
}

function explanation(title: string, hint: string, ...actions: Child[]): HTMLElement {
  const parts = [element("h2", {}, title), element("p", {}, hint), element("p", { class: "actions" }, ...actions)];
  return element("div", { class: "explanation" }, ...parts);
}

export function resultLinks(): HTMLElement[] {
  return [...list.querySelectorAll<HTMLElement>("[data-result]")];
}

export function showNothing(): void {
  settle([]);
  list.replaceChildren();
  more.hidden = true;
}

export function showWaiting(): void {
  answerArea.setAttribute("aria-busy", "true");
  patience ??= window.setTimeout(() => setText(status, t("loading")), PATIENCE_MS);
}

/** With `offset`, the results continue those that are shown. */
export function showAnswer(state: State, { results, total, corrected, unknown }: SearchAnswer, offset = 0): void {
  const query = state.q.trim();
  const filtered = isFiltered(state);
  const count = t("count", { count: total });
  const insist = searchLink({ exact: "1", prefix: "" }, t("insist", { query }));
  settle(
    [count, query && spoken(` ${t("announce", { query: corrected ?? query })}`)],
    corrected && element("p", {}, `${t("corrected", { query: corrected })} `, insist),
    total > 0 && unknown.length > 0 && element("p", {}, t("unknown", { words: unknown.join(", ") })),
    total === 0 &&
      explanation(
        t(query ? "none" : "noPages", { query }),
        t(filtered ? "noneFiltered" : "noneHint"),
        filtered && searchLink({ lang: "", tag: "", site: "" }, t("clearFilters")),
        element("a", { href: `${settings.home}directory/` }, t("toDirectory")),
      ),
  );
  if (offset === 0) list.replaceChildren();
  list.append(...results.map(resultItem));
  more.hidden = results.length === 0 || list.children.length >= total;
}

/** With `keepResults`, only a continuation has failed. */
export function showFailure(error: unknown, retry: () => void, keepResults: boolean): void {
  const name = error instanceof Error ? error.name : "";
  const kind = name === "IndexReplaced" ? "replaced" : name === "IndexUnreachable" ? "unreachable" : "failed";
  const button = element("button", { type: "button", class: "button" }, t(kind === "unreachable" ? "retry" : "reload"));
  button.addEventListener("click", kind === "unreachable" ? retry : () => location.reload());
  if (!keepResults) showNothing();
  settle([spoken(t(kind))], explanation(t(kind), t(`${kind}Hint`), button));
  if (keepResults) button.focus();
}
