export type Child = Node | string | false | undefined;

/** Strings become text nodes, so nothing that was crawled is ever read as markup. */
export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  attributes: Record<string, string | undefined> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Name] {
  const created = document.createElement(name);
  for (const [attribute, value] of Object.entries(attributes)) {
    if (value !== undefined) created.setAttribute(attribute, value);
  }
  created.append(...children.filter((child): child is Node | string => Boolean(child)));
  return created;
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Setting the same text again would make a screen reader repeat it. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export const pageLanguage: string = document.documentElement.lang;

export function pageSettings<T>(): T {
  return JSON.parse(byId("settings").textContent ?? "");
}

export async function fetchJson<T>(url: string): Promise<T> {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
  return response.json();
}

/** After Back, Safari empties the fields that have `autocomplete="off"`, a moment after it has shown the page again. */
export function afterPageShown(refill: () => void): void {
  addEventListener("pageshow", () => setTimeout(refill));
}
