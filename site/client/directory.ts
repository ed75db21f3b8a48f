import { filterAsTyped, tellShown } from "./list-filter.ts";

const sites = [...document.querySelectorAll<HTMLElement>(".cards li")].map((card) => ({
  card,
  text: [...card.querySelectorAll(".name, small, p")].map((part) => part.textContent).join(" "),
  url: card.dataset.url ?? "",
  isSite: true,
}));

filterAsTyped(sites, (matches) => {
  const shown = new Set(matches);
  for (const site of sites) site.card.hidden = !shown.has(site);
  tellShown(matches.length, sites.length);
});
