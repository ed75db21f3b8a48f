/** What the form says about the address, and about how much a request takes out. */
import { exactPattern, readableAddress, sitePath } from "../../lib/paths.ts";
import { byId, setText } from "../dom.ts";
import { patternsIn } from "./draft.ts";
import type { Indexed } from "./indexed.ts";
import { settings, type Task, t } from "./settings.ts";
import type { Target } from "./target.ts";

const MAX_NAMED_SITES = 5;
const MAX_NAMED_DOCUMENTS = 20;
const siteFileLink = document.querySelector<HTMLAnchorElement>("#site-file");
const siteFilesUrl = siteFileLink?.href ?? "";

/** Why the task makes no sense for this site, if so. */
export function obstacleTo(task: Task, { standing, holder, page }: Target): string | undefined {
  if (standing === "removed") return task === "restore" ? undefined : t("wasRemoved");
  if (task === "restore") return page ? undefined : t("notRemoved");
  if (task === "suggest" && holder) return t("alreadyListed");
  if (task === "suggest" && standing === "closed") return t("optedOut");
  if (task === "exclude" && standing === "new") return t("nothingToExclude");
  return undefined;
}

export function showAddress(target: Target | undefined, message: string, indexed?: Indexed): void {
  const site = target?.standing === "listed" ? target.holder : undefined;
  const url = readableAddress(target?.url ?? "");
  const standing = target
    ? t(site?.name === url ? "listedWithoutName" : target.standing, { name: site?.name ?? "", url })
    : "";
  setText(byId("address-status"), `${standing} ${message}`.trim());
  const link = byId<HTMLAnchorElement>("site-page");
  link.hidden = !site;
  if (site) link.href = settings.home + sitePath(site.id);
  // The patterns name pages that are not indexed, so this site leads to them and never shows them.
  if (siteFileLink) siteFileLink.href = siteFilesUrl + encodeURIComponent((site && indexed?.file) ?? "");
  setText(byId("separate-label"), t("separate", { folder: readableAddress(target?.folder ?? "") }));
}

const firstOf = (items: string[], most: number): string =>
  items.slice(0, most).join(", ") + (items.length > most ? ", …" : "");

function aboutDocuments(titles: string[]): string {
  const quoted = titles.map((title) => t("document", { title }));
  const documents = firstOf(quoted, MAX_NAMED_DOCUMENTS);
  return titles.length > 0 ? t("removesDocuments", { count: titles.length, documents }) : "";
}

export function showExtent(target: Target, isOnePage: boolean, { exclusions, file }: Indexed): void {
  const isKnown = file !== undefined;
  const [url, page] = [readableAddress(target.url), readableAddress(target.page ?? "")];
  setText(byId("one-page-label"), t("onePage", { page }));
  setText(byId("whole-site-label"), t("wholeSite", { url }));
  const nested = target.nested.map((site) => readableAddress(site.url));
  const sentences = [
    t("removesSite", { url }),
    isKnown && t("removesPages", { count: exclusions.pageCount }),
    nested.length > 0 && t("removesNested", { count: nested.length, sites: firstOf(nested, MAX_NAMED_SITES) }),
  ];
  const effect = isOnePage && isKnown ? exclusions.effectOf([exactPattern(new URL(target.page ?? ""))]) : undefined;
  const aboutPage = [
    t("removesPage", { page }),
    aboutDocuments(effect?.documents ?? []),
    t(effect?.matches === 0 ? "pageNotIndexed" : "restStays"),
  ];
  const shown = isOnePage ? aboutPage : sentences;
  setText(byId("extent"), shown.filter(Boolean).join(" "));
}

export function describeMatches(indexed: Indexed): string {
  const { pageCount, effectOf } = indexed.exclusions;
  const patterns = patternsIn("exclude", indexed).filter((pattern) => /^[/*]/.test(pattern));
  if (pageCount === 0 || patterns.length === 0) return "";
  const { matches: count, documents } = effectOf(patterns);
  return `${t(count === 0 ? "noMatches" : "matches", { count, total: pageCount })} ${aboutDocuments(documents)}`.trim();
}
