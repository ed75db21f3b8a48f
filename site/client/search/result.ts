import type { SearchResult, TextPart } from "../../../pipeline/search/types.ts";
import { dateFormatter } from "../../../pipeline/wording/translate.ts";
import { addressBeside, initialOf, safeHref, sitePath } from "../../lib/paths.ts";
import { type Child, element, pageLanguage } from "../dom.ts";
import { settings, t } from "./settings.ts";
import { addressOf, currentState, type State } from "./state.ts";

const formatDate = dateFormatter(pageLanguage);

/** A link to another search, which is followed without loading the page again. */
export function searchLink(changes: Partial<State>, text: string): HTMLElement {
  return element("a", { href: addressOf(changes), "data-search": "" }, text);
}

function marked(parts: TextPart[]): Child[] {
  return parts.map(({ text, marked }) => (marked ? element("mark", {}, text) : text));
}

function avatar({ site }: SearchResult): HTMLElement {
  return site.logo
    ? element("img", { class: "avatar", src: settings.base + site.logo, alt: "" })
    : element("span", { class: "avatar", "aria-hidden": "true" }, initialOf(site.name));
}

function source({ site, url }: SearchResult, ...first: Child[]): HTMLElement {
  return element(
    "div",
    { class: "source" },
    ...first,
    site.claimed && element("span", { class: "verified" }, t("verified")),
    element("span", { class: "address" }, addressBeside(site.name, url)),
  );
}

const textAttributes = ({ language }: SearchResult) => ({
  lang: language === "und" ? undefined : language,
  dir: "auto",
});
const summaryBadge = (): HTMLElement => element("span", { class: "badge" }, t("machineWritten"));

/** The start page of a site that the query names. */
function siteCard(result: SearchResult): HTMLElement {
  const { site, url, excerpt, machineWritten } = result;
  const text = textAttributes(result);
  const description = site.description ? [site.description] : marked(excerpt);
  const links = (site.mainPages ?? []).map(({ url, title }) => element("a", { ...text, href: safeHref(url) }, title));
  const name = element("h2", { dir: "auto" }, element("a", { href: safeHref(url), "data-result": "" }, site.name));
  return element(
    "li",
    { class: "site-card" },
    element("header", {}, avatar(result), element("div", {}, name, source(result))),
    description.length > 0 && element("p", text, ...description),
    links.length > 0 && element("nav", { class: "chips", "aria-label": t("mainPages", { site: site.name }) }, ...links),
    element(
      "div",
      { class: "notes" },
      machineWritten && !site.description && summaryBadge(),
      !currentState().site && searchLink({ site: site.id, q: "", prefix: "", exact: "" }, t("searchSite")),
      element("a", { href: settings.home + sitePath(site.id) }, t("aboutSite")),
    ),
  );
}

/** The browser scrolls to the word that a text fragment names, and marks it. In one, a hyphen has a meaning. */
function resultHref({ url, jumpTo, type }: SearchResult): string | undefined {
  const words = type ? [] : jumpTo;
  const directives = words.map((word) => `text=${encodeURIComponent(word).replaceAll("-", "%2D")}`).join("&");
  return safeHref(directives ? `${url}#:~:${directives}` : url);
}

function wordsNote(label: string, words: string[]): Child {
  return words.length > 0 && element("span", {}, `${label} `, element("b", {}, words.join(", ")));
}

export function resultItem(result: SearchResult): HTMLElement {
  if (result.isNamed) return siteCard(result);
  const { title, excerpt, date, type, machineWritten, missing, onlyParts, alsoOnPage, moreFromSite, site } = result;
  const text = textAttributes(result);
  const notes = [
    date && element("time", { datetime: date }, formatDate(date)),
    machineWritten && summaryBadge(),
    wordsNote(t("alsoOnPage"), alsoOnPage),
    missing.length > 0 &&
      element("span", {}, t("missing"), ...missing.flatMap((word) => [" ", element("s", {}, word)])),
    wordsNote(t("onlyParts"), onlyParts),
    moreFromSite > 0 && searchLink({ site: site.id }, t("moreFromSite", { site: site.name })),
  ];
  const siteLink = element("a", { href: settings.home + sitePath(site.id) }, site.name);
  return element(
    "li",
    {},
    element("h2", text, element("a", { href: resultHref(result), "data-result": "" }, ...marked(title))),
    source(result, type && element("span", { class: "badge type" }, t(type)), avatar(result), siteLink),
    excerpt.length > 0 && element("p", text, ...marked(excerpt)),
    notes.some(Boolean) && element("div", { class: "notes" }, ...notes),
  );
}
