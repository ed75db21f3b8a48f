/** The indexed pages of a site: filtered, shown in portions, and selected for exclusion. */

import type { SiteDetails } from "../../pipeline/publish/details.ts";
import { exactPattern, readableAddress, safeHref } from "../lib/paths.ts";
import { t } from "./common.ts";
import { byId, element, pageSettings } from "./dom.ts";
import { filterAsTyped, tellShown } from "./list-filter.ts";
import { fetchDetails } from "./site-details.ts";

export type PageListSettings = { siteId: string; excludeForm: string };

const FIRST_PORTION = 25;
const PORTION = 200;

const { siteId, excludeForm } = pageSettings<PageListSettings>();
const list = byId("pages");
const selected = new Set<string>();

function showSelection(): void {
  const link = byId<HTMLAnchorElement>("exclude");
  // In the fragment, since a server would refuse so long an address.
  link.href = `${excludeForm}#${new URLSearchParams([...selected].map((url) => ["p", exactPattern(new URL(url))]))}`;
  link.textContent = t("excludeSelected", { count: selected.size });
  byId("selection").hidden = selected.size === 0;
  for (const box of list.querySelectorAll("input")) box.checked = selected.has(box.value);
}

function row({ url, title }: { url: string; title: string }): HTMLElement {
  const box = element("input", { type: "checkbox", value: url, "aria-label": t("selectPage", { title }) });
  box.checked = selected.has(url);
  const link = element("a", { href: safeHref(url) }, title);
  return element("li", {}, element("div", {}, link, element("small", {}, readableAddress(url))), box);
}

function start(details: Pick<SiteDetails, "pages">): void {
  const pages = details.pages.map(([url, title]) => ({ url, title, text: `${title} ${url} ${readableAddress(url)}` }));
  let matches = pages;
  const showMore = (count: number): void => {
    list.append(...matches.slice(list.children.length, list.children.length + count).map(row));
    byId("more").hidden = list.children.length === matches.length;
    tellShown(list.children.length, matches.length || pages.length);
  };
  filterAsTyped(pages, (found) => {
    matches = found;
    list.replaceChildren();
    showMore(FIRST_PORTION);
    byId("select-all").hidden = matches.length < 2 || matches.length === pages.length;
  });
  byId("more").addEventListener("click", () => {
    const firstNew = list.children.length;
    showMore(PORTION);
    list.children[firstNew]?.querySelector("a")?.focus();
  });
  list.addEventListener("change", ({ target }) => {
    const { checked, value } = target as HTMLInputElement;
    if (checked) selected.add(value);
    else selected.delete(value);
    showSelection();
  });
  byId("select-all").addEventListener("click", () => {
    for (const { url } of matches) selected.add(url);
    showSelection();
  });
  byId("select-none").addEventListener("click", () => {
    selected.clear();
    showSelection();
  });
}

fetchDetails(siteId).then(start, () => list.after(element("p", { class: "note", role: "alert" }, t("listFailed"))));
