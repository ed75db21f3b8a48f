import type { SearchResult, TextPart } from "../../../pipeline/search/types.ts";
import { dateFormatter } from "../../../pipeline/wording/translate.ts";
import { addressBeside, initialOf, safeHref, sitePath } from "../../lib/paths.ts";
import { type Child, element, pageLanguage } from "../dom.ts";
import { settings, t } from "./settings.ts";
import { addressOf, type State } from "./state.ts";

const formatDate = dateFormatter(pageLanguage);

/** A link to another search, which is followed without loading the page again. */
export function searchLink(changes: Partial<State>, text: string): HTMLElement {
  return element("a", { href: addressOf(changes), "data-search": "" }, text);
}

function marked(parts: TextPart[]): Child[] {
  return parts.map(({ text, marked }) => (marked ? element("mark", {}, text) : text));
}

function source({ site, url, type }: SearchResult): HTMLElement {
  const avatar = site.logo
    ? element("img", { class: "avatar", src: settings.base + site.logo, alt: "" })
    : element("span", { class: "avatar", "aria-hidden": "true" }, initialOf(site.name));
  return element(
    "div",
    { class: "source" },
    type && element("span", { class: "badge type" }, t(type)),
    avatar,
    element("a", { href: settings.home + sitePath(site.id) }, site.name),
    site.claimed && element("span", { class: "verified" }, t("verified")),
    element("span", { class: "address" }, addressBeside(site.name, url)),
  );
}

/** The browser scrolls to the word that a text fragment names, and marks it. In one, a hyphen has a meaning. */
function resultHref({ url, jumpTo, type }: SearchResult): string | undefined {
  const words = type ? [] : jumpTo;
  const directives = words.map((word) => `text=${encodeURIComponent(word).replaceAll("-", "%2D")}`).join("&");
  return safeHref(directives ? `${url}#:~:${directives}` : url);
}

export function resultItem(result: SearchResult): HTMLElement {
  const { title, excerpt, date, machineWritten, missing, alsoOnPage, moreFromSite, site } = result;
  const text = { lang: result.language === "und" ? undefined : result.language, dir: "auto" };
  const notes = [
    date && element("time", { datetime: date }, formatDate(date)),
    machineWritten && element("span", { class: "badge" }, t("machineWritten")),
    alsoOnPage.length > 0 && element("span", {}, `${t("alsoOnPage")} `, element("b", {}, alsoOnPage.join(", "))),
    missing.length > 0 &&
      element("span", {}, t("missing"), ...missing.flatMap((word) => [" ", element("s", {}, word)])),
    moreFromSite > 0 && searchLink({ site: site.id }, t("moreFromSite", { site: site.name })),
  ];
  return element(
    "li",
    {},
    element("h2", text, element("a", { href: resultHref(result), "data-result": "" }, ...marked(title))),
    source(result),
    excerpt.length > 0 && element("p", text, ...marked(excerpt)),
    notes.some(Boolean) && element("div", { class: "notes" }, ...notes),
  );
}
