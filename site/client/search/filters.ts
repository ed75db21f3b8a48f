/** The menus below the search field. The results on a member's page have none. */
import type { SiteIndex } from "../../../pipeline/publish/details.ts";
import { fetchJson, pageLanguage } from "../dom.ts";
import { settings } from "./settings.ts";
import { currentState, type State } from "./state.ts";

const menus = [...document.querySelectorAll<HTMLSelectElement>(".filters select")];
let asked = false;

export function showFilters(state: State): void {
  for (const menu of menus) {
    const value = state[menu.name as keyof State];
    // The index matches values in any letter case.
    menu.selectedIndex = [...menu.options].findIndex((option) => option.value.toLowerCase() === value.toLowerCase());
    // A filter from the address stays visible, and can be lifted, even if it is not among the options.
    if (menu.selectedIndex < 0) menu.add(new Option(value, value, false, true));
    menu.classList.toggle("set", value !== "");
    if (value !== "") menu.hidden = false;
  }
}

function offer(name: string, options: HTMLOptionElement[]): void {
  const menu = menus.find((candidate) => candidate.name === name);
  menu?.replaceChildren(menu.options[0] ?? "", ...options);
}

export function expireFilterOptions(): void {
  asked = false;
}

/** Tags and sites grow with the list, so they are not part of the page and wait until the first answer is there. */
export function loadFilterOptions(): void {
  if (asked || menus.length === 0) return;
  asked = true;
  fetchJson<SiteIndex>(`${settings.base}sites.json`).then(({ tags, sites }) => {
    const tagOptions = tags.sort(new Intl.Collator(pageLanguage).compare).map((tag) => new Option(tag, tag));
    const siteOptions = sites.map(([id, name]) => new Option(name, id));
    offer("tag", tagOptions);
    offer("site", siteOptions);
    showFilters(currentState());
  }, expireFilterOptions);
}
