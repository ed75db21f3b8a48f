/** The few pages that stand for a site on its card in the results. */
import { pageKeys } from "../policy/address.ts";
import type { SiteRecord } from "../store/types.ts";
import type { PublishedSite } from "./types.ts";

const MAIN_PAGES = 6;
const SHORT_TITLE = 30;
/** A menu's links stand on at least this share of the pages that the most linked page's do. */
const MENU_SHARE = 0.5;
/** A long menu links all its pages alike. These are what visitors of any site come for, and what nobody does. */
const SOUGHT = /kontakt|contact|termin|events|mitglied|mitmachen|\bjoin|anfahrt/i;
export const OBLIGATORY = /impressum|imprint|datenschutz|privacy|haftung|disclaimer|legal|cookie|sitemap|\bagb|login/i;

/** In the order of the start page's links. */
export function mainPagesOf(records: SiteRecord[], start: SiteRecord | undefined): PublishedSite["mainPages"] {
  const keyOf = pageKeys();
  const pages = new Map(records.flatMap((record) => (record.listing ? [] : [[keyOf(record.url), record]])));
  function linkedBy({ links }: SiteRecord): SiteRecord[] {
    const linked = links.flatMap((link) => pages.get(keyOf(link)) ?? []);
    // The menu may be a frame or a fragment of its own.
    return linked.flatMap((page) =>
      page.sameAs || page.skipped === "navigation" ? page.links.flatMap((link) => pages.get(keyOf(link)) ?? []) : page,
    );
  }

  const isMain = (page: SiteRecord): boolean =>
    page !== start &&
    page.entry !== undefined &&
    !page.entry.type &&
    !OBLIGATORY.test(page.entry.title) &&
    page.entry.language === (start?.entry ?? page.entry).language;
  const inlinks = new Map((start ? linkedBy(start) : []).filter(isMain).map((page) => [page, 0]));
  for (const record of records) {
    for (const page of new Set(record.entry ? linkedBy(record) : [])) {
      const count = inlinks.get(page);
      if (count !== undefined) inlinks.set(page, count + 1);
    }
  }

  const most = Math.max(...inlinks.values());
  const menu = [...inlinks].flatMap(([{ url, entry }, count]) =>
    entry && count >= MENU_SHARE * most ? { url, title: entry.title } : [],
  );
  const depthOf = (url: string): number => url.replace(/\/(?:index\.\w+)?$/, "").split(/[/?&]/).length;
  const rankOf = ({ url, title }: (typeof menu)[number]): number =>
    depthOf(url) - (SOUGHT.test(title) ? 1.5 : 0) + (title.length > SHORT_TITLE ? 2 : 0);
  const byTitle = Map.groupBy(
    menu.toSorted((a, b) => rankOf(a) - rankOf(b)),
    ({ title }) => title,
  );
  const chosen = new Set([...byTitle.values()].slice(0, MAIN_PAGES).map(([first]) => first));
  return menu.filter((page) => chosen.has(page));
}
