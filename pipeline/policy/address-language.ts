/** The language that an address names, which is all that is known of a page before it is fetched. */

/** ISO 639-1, without the codes that are more often a word or a file's ending: id, is, my, so, to, ps, sh and the like. */
const LANGUAGES = new Set(
  `af ar az bg bn bs ca cs cy da de el en eo es et eu fa fi fr ga gl he hi hr hu hy it ja ka kk ko ku lb lt lv mk nb
  nl nn no pl pt ro ru sk sl sq sr sv sw ta th tr uk ur vi zh`.split(/\s+/),
);
/** A region, a script or both may follow: de-DE, pt_BR, zh-Hans-CN. */
const TAG = "([a-z]{2})(?:[-_](?:hans|hant|latn|cyrl))?(?:[-_][a-z]{2})?";
const PLACES = [
  new RegExp(`[?&](?:lang|language|locale|hl|lng|sprache)=${TAG}(?=&|$)`, "gi"),
  new RegExp(`\\.${TAG}\\.(?:html?|php)(?=\\?|$)`, "gi"),
  new RegExp(`\\.html?\\.${TAG}(?=[.?]|$)`, "gi"),
  new RegExp(`/${TAG}(?=[/?]|$)`, "gi"),
];
/** With a region there is no doubt that a code is one. */
const WITH_REGION = /^\W[a-z]{2}[-_][A-Z]{2}$/;

/** An ISO 639-1 code for addresses such as /de/, /de-DE/, ?lang=de, page.de.html and page.html.de. */
export function languageOfAddress({ pathname, search }: URL): string | undefined {
  for (const place of PLACES) {
    for (const [written, code = ""] of (pathname + search).matchAll(place)) {
      const language = code.toLowerCase();
      if (LANGUAGES.has(language) || WITH_REGION.test(written)) return language.replace(/^n[bn]$/, "no");
    }
  }
  return undefined;
}
