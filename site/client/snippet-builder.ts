/** /embed/: writes the snippets for what is chosen, and shows the first one at work. */
import type { SiteIndex } from "../../pipeline/publish/details.ts";
import type { Theme } from "../lib/palette.ts";
import { addressBeside } from "../lib/paths.ts";
import { inPlaceSnippet, plainSnippet, type SnippetChoices } from "../lib/snippet.ts";
import { base } from "./common.ts";
import { addCopyButtons } from "./copy.ts";
import { byId, fetchJson, pageLanguage, pageSettings } from "./dom.ts";

export type BuilderSettings = {
  /** Where the site is published, which may not be where it is being looked at. */
  origin: string;
  /** By language: the path of its search page, and the snippet's labels. */
  languages: Record<string, Pick<SnippetChoices, "home" | "labels">>;
};

const { origin, languages } = pageSettings<BuilderSettings>();
const scopeMenu = byId<HTMLSelectElement>("scope");
const preview = byId("preview");
const chosen = (id: string): string => byId<HTMLInputElement>(id).value;

function showPreview(choices: SnippetChoices): void {
  const field = (): HTMLInputElement | null => preview.querySelector("[name=q]");
  const query = field()?.value;
  // The Content-Security-Policy forbids handlers and styles in attributes, but not styles that a script sets.
  preview.innerHTML = inPlaceSnippet(choices).replace(/ (style|onsubmit)="/g, ' data-$1="');
  for (const part of preview.querySelectorAll<HTMLElement>("*")) part.style.cssText = part.dataset.style ?? "";
  preview.dataset.theme = choices.theme;
  if (query) Object.assign(field() as HTMLInputElement, { value: query }).form?.requestSubmit();
}

function update(): void {
  const kind = scopeMenu.selectedOptions[0]?.closest("optgroup")?.dataset.kind;
  const choices: SnippetChoices = {
    ...(languages[chosen("language")] as BuilderSettings["languages"][string]),
    scope: kind ? [kind, scopeMenu.value] : undefined,
    color: chosen("color"),
    theme: chosen("theme") as Theme,
  };
  const published = { ...choices, home: origin + choices.home };
  byId("in-place").textContent = inPlaceSnippet(published);
  byId("plain-form").textContent = plainSnippet(published);
  showPreview(choices);
}

function offerScopes({ sites, tags }: SiteIndex): void {
  const asked = new URLSearchParams(location.search).get("site");
  for (const [id, name, url] of sites) {
    const address = addressBeside(name, url);
    byId("sites").append(new Option(address ? `${name} (${address})` : name, url, false, id === asked));
  }
  byId("tags").append(...tags.sort(new Intl.Collator(pageLanguage).compare).map((tag) => new Option(tag, tag)));
  if (scopeMenu.value) update();
}

addCopyButtons();
// Its lines are long, and Safari lets the keyboard scroll only what can take the focus.
byId("in-place").parentElement?.setAttribute("tabindex", "0");
byId("choices").addEventListener("input", update);
// The next copy gets a frame name of its own.
byId("in-place").parentElement?.addEventListener("copied", update);
update();
fetchJson<SiteIndex>(`${base}sites.json`).then(offerScopes, () => byId("scopes-failed").removeAttribute("hidden"));
