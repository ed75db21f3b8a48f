import { pageSettings } from "./dom.ts";
import { filterAsTyped, tellShown } from "./list-filter.ts";

export type DirectorySettings = { messages: { shown: string } };

const { messages } = pageSettings<DirectorySettings>();
const cards = [...document.querySelectorAll<HTMLElement>(".cards li")];

filterAsTyped(
  cards,
  (card) => card.textContent ?? "",
  (matches) => {
    const shown = new Set(matches);
    for (const card of cards) card.hidden = !shown.has(card);
    tellShown(messages, matches.length, cards.length);
  },
);
