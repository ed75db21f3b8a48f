import { pageSettings } from "./dom.ts";
import { type FilterMessages, filterAsTyped, tellShown } from "./list-filter.ts";

export type DirectorySettings = { messages: FilterMessages };

const { messages } = pageSettings<DirectorySettings>();
const sites = [...document.querySelectorAll<HTMLElement>(".cards li")].map((card) => ({
  card,
  text: [...card.querySelectorAll(".name, small, p")].map((part) => part.textContent).join(" "),
  url: card.dataset.url ?? "",
  isSite: true,
}));

filterAsTyped(sites, (matches) => {
  const shown = new Set(matches);
  for (const site of sites) site.card.hidden = !shown.has(site);
  tellShown(messages, matches.length, sites.length);
});
