/** The states of the answer: idle, waiting, results, none, failed. */
import type { SearchAnswer } from "../../../pipeline/search/types.ts";
import { byId, type Child, element, setText } from "../dom.ts";
import { resultItem, searchLink } from "./result.ts";
import { settings, t } from "./settings.ts";
import { isFiltered, NO_FILTERS, type State } from "./state.ts";

// A quick answer should replace the last one without a flicker in between.
const PATIENCE_MS = 250;

const status = byId("status");
const answerArea = byId("answer");
const notice = byId("notice");
const list = byId("results");
/** Below the results, so that it is in sight where "More results" was. */
const failure = byId("failure");
const more = byId("more");
let patience: number | undefined;

function settle(...announcement: Child[]): void {
  clearTimeout(patience);
  patience = undefined;
  answerArea.removeAttribute("aria-busy");
  status.replaceChildren(element("div", {}, ...announcement));
}

/** For screen readers alone: others see the same right beside it. */
function spoken(text: string): HTMLElement {
  return element("span", {}, text);
}

function explanation(title: string, hint: string, ...actions: Child[]): HTMLElement {
  return element(
    "div",
    { class: "explanation" },
    element("h2", { tabindex: "-1" }, title),
    element("p", {}, hint),
    element("p", { class: "actions" }, ...actions),
  );
}

export function resultLinks(): HTMLElement[] {
  return [...list.querySelectorAll<HTMLElement>("[data-result]")];
}

/** For when the link or button that had the focus is gone. Without results, the explanation or the field takes it. */
export function focusResult(position: number): void {
  const links = resultLinks();
  (links[position] ?? links.at(-1) ?? answerArea.querySelector("h2") ?? byId("q")).focus();
}

export function showNothing(): void {
  settle();
  for (const part of [notice, list, failure]) part.replaceChildren();
  more.hidden = true;
}

export function showWaiting(): void {
  answerArea.setAttribute("aria-busy", "true");
  patience ??= window.setTimeout(() => setText(status, t("loading")), PATIENCE_MS);
}

function offer(suggestion: string): HTMLElement {
  return searchLink({ q: suggestion, prefix: "", exact: "" }, t("didYouMean", { query: suggestion }));
}

function nothingFound(state: State, { suggestion, withoutFilters }: SearchAnswer): HTMLElement {
  const query = state.q.trim();
  // A member has chosen what is searched on their page, and a visitor does not lift that.
  const hasMenuFilter = isFiltered(state) && !settings.embedded;
  const isNarrowed = hasMenuFilter || withoutFilters !== undefined;
  const widened = { ...(hasMenuFilter && NO_FILTERS), q: withoutFilters ?? state.q };
  return explanation(
    t(query ? "none" : "noPages", { query }),
    t(isNarrowed ? "noneFiltered" : settings.embedded ? "noneEmbedded" : "noneHint"),
    suggestion && offer(suggestion),
    isNarrowed && searchLink(widened, t("clearFilters")),
    !settings.embedded && element("a", { href: `${settings.home}directory/` }, t("toDirectory")),
  );
}

function unknownFilter({ filter, offers }: SearchAnswer["unknownFilters"][number]): HTMLElement {
  const links = offers.flatMap(({ filter, query }, at) => [
    at > 0 ? ", " : ` ${t("tryFilters")} `,
    searchLink({ q: query }, filter),
  ]);
  return element("p", {}, t("unknownFilter", { filter }), ...links);
}

function notices(state: State, answer: SearchAnswer): Child[] {
  const { total, corrected, unknown, suggestion } = answer;
  const insist = searchLink({ exact: "1", prefix: "" }, t("insist", { query: state.q.trim() }));
  const correction = corrected && element("p", {}, `${t("corrected", { query: corrected })} `, insist);
  const filters = answer.unknownFilters.map(unknownFilter);
  if (total === 0) return [correction, ...filters, nothingFound(state, answer)];
  return [
    correction,
    ...filters,
    unknown.length > 0 && element("p", {}, t("unknown", { words: unknown.join(", ") })),
    suggestion && element("p", {}, offer(suggestion)),
  ];
}

/** With `offset`, the results continue those that are shown. */
export function showAnswer(state: State, answer: SearchAnswer, offset: number): void {
  const { results, total, totalIsMinimum, corrected } = answer;
  const query = state.q.trim();
  const focused = resultLinks().findIndex((link) => link.closest("li")?.contains(document.activeElement));
  const count = t(totalIsMinimum ? "countAtLeast" : "count", { count: total });
  settle(count, query && spoken(` ${t("announce", { query: corrected ?? query })}`));
  notice.replaceChildren(element("div", {}, ...notices(state, answer)));
  failure.replaceChildren();
  if (offset === 0) list.replaceChildren();
  list.append(...results.map(resultItem));
  more.hidden = results.length === 0 || (list.children.length >= total && !totalIsMinimum);
  if (focused >= 0) resultLinks()[focused]?.focus({ preventScroll: true });
}

/** With `keepResults`, only a continuation has failed. */
export function showFailure(errorName: string, retry: () => void, keepResults: boolean): void {
  const kind = errorName === "IndexReplaced" ? "replaced" : errorName === "IndexUnreachable" ? "unreachable" : "failed";
  const takesFocus = document.activeElement?.matches("#more, #retry");
  const label = t(kind === "unreachable" ? "retry" : "reload");
  const button = element("button", { type: "button", class: "button", id: "retry" }, label);
  button.addEventListener("click", kind === "unreachable" ? retry : () => location.reload());
  if (!keepResults) showNothing();
  settle(spoken(t(kind)));
  (keepResults ? failure : notice).replaceChildren(explanation(t(kind), t(`${kind}Hint`), button));
  more.hidden = true;
  if (takesFocus) button.focus({ preventScroll: true });
}
