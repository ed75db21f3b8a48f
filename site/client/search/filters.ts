import type { SiteIndex } from "../../content/types.ts";
import { byId, fetchJson, pageLanguage } from "../dom.ts";
import { settings } from "./settings.ts";
import { currentState, FILTERS, type State } from "./state.ts";

const form = byId<HTMLFormElement>("search");
let asked = false;

function select(name: string): HTMLSelectElement {
  return form.elements.namedItem(name) as HTMLSelectElement;
}

export function showFilters(state: State): void {
  for (const name of FILTERS) {
    const field = select(name);
    field.value = state[name];
    // A filter from the address stays visible, and can be lifted, even if it is not among the options.
    if (field.selectedIndex < 0) field.add(new Option(state[name], state[name], false, true));
    field.classList.toggle("set", state[name] !== "");
  }
}

function offer(name: string, options: HTMLOptionElement[]): void {
  select(name).length = 1;
  select(name).append(...options);
}

export function expireFilterOptions(): void {
  asked = false;
}

/** Tags and sites grow with the list, so they are not part of the page and wait until the first answer is there. */
export function loadFilterOptions(): void {
  if (asked) return;
  asked = true;
  fetchJson<SiteIndex>(`${settings.base}sites.json`).then(({ tags, sites }) => {
    offer(
      "tag",
      tags.sort(new Intl.Collator(pageLanguage).compare).map((tag) => new Option(tag, tag)),
    );
    offer(
      "site",
      sites.map(([id, name]) => new Option(name, id)),
    );
    showFilters(currentState());
  }, expireFilterOptions);
}
