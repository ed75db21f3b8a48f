import { resultLinks } from "./view.ts";

/** `/` leads to the search field, and the arrow keys from there through the results. */
export function listenToKeys(field: HTMLInputElement): void {
  document.addEventListener("keydown", (event) => {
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
  });
}
