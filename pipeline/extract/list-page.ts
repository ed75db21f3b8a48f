/** A list page lists posts and calls itself a tag, category, author, archive or numbered page. It is followed and not indexed. */

import { isStartAddress, type ListAddress, postAddress, readListAddress } from "./addresses.ts";
import { findDate } from "./dates.ts";
import type { Declared } from "./declarations.ts";
import type { PageDocument } from "./document.ts";
import { closest, firstLink, holds, isProse, isStatement, likeness, type Range, type TextBlock } from "./layout.ts";
import { PRICE } from "./main-text/phrases.ts";
import type { Rule } from "./main-text/trim.ts";
import { partsOfTitle } from "./naming.ts";
import type { PageParts } from "./parts.ts";
import { hasDate, type Teaser } from "./teasers.ts";
import type { Labelled } from "./types.ts";
import { anyOf, lettersOf, tidy, whole } from "./wording.ts";

/** With an introduction of its own, a page is indexed and still labels its posts. */
type PostList = { isListPage: boolean; labelled: Labelled };

/** A list page may describe its category. With more prose than this, it is worth finding itself. */
const MAX_OWN_PROSE = 400;
/** Blocks under any other rule belong to a menu, a sidebar or the like. */
const IN_BODY: (Rule | undefined)[] = [undefined, "teaser", "outside", "links", "caption", "label"];
/** More than these are the tag cloud of the whole site. */
const MAX_LABELS = 15;
const BESIDE_POST: (Rule | undefined)[] = ["aside", "sidebar", "related", "navigation", "menu", "epilogue"];
const DATED_ADDRESS = /\/(?:19|20)\d\d[/-]\d\d[/-]./;

export function readPostList(page: PageParts): PostList | undefined {
  const { document, declared, naming, blocks, main, url, links } = page;
  const [address, marked] = [readListAddress(url), readListClass(document, declared)];
  const heading = main.blocks.find(({ level, linked }) => level > 0 && linked === 0)?.text;
  const names = [heading ?? "", naming.titles[0] ?? ""].filter((name) => name && !naming.isSiteName(name));
  const says = new Set([address?.kind, listKindOf(names)].filter((kind) => kind !== undefined));
  if (!marked && says.size === 0) return undefined;

  const posts = findPosts(page);
  const listed = posts.flatMap(({ start, end }) => blocks.slice(start, end));
  const outweigh = lengthOf(listed) > lengthOf(main.blocks.filter(isStatement));
  const areDated = posts.filter((post) => isDated(post, blocks)).length >= Math.max(1, posts.length / 2);
  // The products of a shop are no posts, and its categories stay.
  const isCatalogue =
    listed.filter((block) => !isProse(block) && PRICE.test(block.text)).length >= Math.max(1, posts.length / 2);
  // An index of years or tags has no posts, and nothing to say either.
  const isBareIndex = ["period", "terms"].includes(listKindOf(names) ?? "") && main.blocks.every(({ level }) => level);
  const fitsItsName =
    (says.has("term") && posts.length > 0 && (areDated || outweigh)) ||
    ((says.has("numbered") || says.has("period")) && areDated) ||
    (says.has("sorted") && outweigh) ||
    (says.has("terms") && !main.blocks.some(isProse) && links.some((link) => readListAddress(link)?.kind === "term"));
  if (!marked && !isBareIndex && (!fitsItsName || isCatalogue || (!says.has("sorted") && isPost(page, posts))))
    return undefined;

  // No system writes an introduction to a year's posts, so under "Archiv" any prose is a person's.
  const isOnlyPeriod = !marked && says.size === 1 && says.has("period");
  const hasOwnText = lengthOf(main.blocks.filter(isProse)) > (isOnlyPeriod ? 0 : MAX_OWN_PROSE);
  const hasLabel = marked ? marked !== "other" : says.has("term");
  const label = hasLabel ? chooseLabel(names, address?.kind === "term" ? address.slug : undefined) : "";
  return {
    isListPage: !isStartAddress(url) && (marked === "term" || marked === "other" || !hasOwnText),
    labelled: { label, pages: [...new Set(posts.map((post) => post.url))] },
  };
}

/** The tags and categories that a post links to as its own. They hold where its list pages cannot be crawled. */
export function readOwnLabels({ blocks, main }: PageParts): string[] {
  const labels = blocks.flatMap(({ lines, box }, index) => {
    const links = lines.flat().filter(({ attribs }) => attribs.rel && /\b(?:tag|category)\b/i.test(attribs.rel));
    const isInPost =
      links.length > 0 &&
      (main.excluded[index] === "filing" || closest(box, ({ tag }) => tag === "article" || tag === "main"));
    return isInPost && !main.teasers[index] && !BESIDE_POST.includes(main.excluded[index]) ? links : [];
  });
  return labels.length > MAX_LABELS ? [] : labels.map(({ text }) => tidy(text));
}

function lengthOf(blocks: TextBlock[]): number {
  return blocks.reduce((sum, { text }) => sum + text.length, 0);
}

/** The teasers in the page's body, or else its largest group of links that come from one template. */
function findPosts(page: PageParts): Teaser[] {
  const { blocks, main } = page;
  const teasers = main.teasers.flatMap((teaser, index) => (teaser?.lead === index ? teaser : []));
  const inBody = teasers.filter(({ lead, url }) => IN_BODY.includes(main.excluded[lead]) && postAddress(url, page));
  const lines = blocks.flatMap((block, index) => {
    const url = main.excluded[index] === "links" && postAddress(firstLink(block)?.href, page);
    return url ? { start: index, end: index + 1, lead: index, url, box: block.box } : [];
  });
  const groups = Map.groupBy(lines, ({ box }) => [box, box.parent].map((outer) => outer && likeness(outer)).join());
  const largest = groups.values().reduce((a, b) => (b.length > a.length ? b : a), []);
  return inBody.length > 0 && (main.isOverview || largest.length <= inBody.length) ? inBody : largest;
}

/** The entries of a table of contents have neither a date nor a lead. */
function isDated({ start, end, url }: Teaser, blocks: TextBlock[]): boolean {
  const hasLead = end - start > 1 && blocks.slice(start, end).some(({ level }) => level);
  const showsDate =
    findDate(blocks[start]?.text ?? "") || hasDate({ start: Math.max(0, start - 1), end: end + 1 }, blocks);
  return hasLead || DATED_ADDRESS.test(url) || Boolean(showsDate);
}

/** Whether the page's heading belongs to a text of its own. A post may well point to other posts. */
function isPost({ declared, naming, blocks, main, headline, kind }: PageParts, posts: Range[]): boolean {
  const heading = blocks[headline];
  if (kind === "thread") return true;
  if (!heading || !naming.titles.some((title) => lettersOf(title).includes(lettersOf(heading.text)))) return false;
  const article = closest(heading.box, ({ tag }) => tag === "article");
  const hasOwnBox = article !== undefined && !posts.some(({ start }) => holds(article, start));
  const standsBelow = main.blocks.some(isProse) && posts.every(({ start }) => start < headline);
  return hasOwnBox || standsBelow || declared("article:published_time").length > 0;
}

/** WordPress, Ghost and MediaWiki name the kind of a page in the classes of its body, whatever the theme or language. */
const CLASSES = {
  term: ["archive category", "archive tag", "archive author", "tag-template", "author-template"],
  other: [
    "archive date",
    "blog paged",
    "search search-results",
    "search search-no-results",
    "attachment single-attachment",
    "attachment attachment-template-default",
  ],
  "wiki-category": ["mediawiki ns-14"],
};
/** Archives of products or events have classes of their own. They are catalogues, and stay. */
const OWN_PAGE = /^(?:post-type-archive|tax-|(?:page|single-post|home)$)/;

function readListClass({ bodyClasses: classes }: PageDocument, declared: Declared): keyof typeof CLASSES | undefined {
  const has = (needed: string): boolean => needed.split(" ").every((name) => classes.includes(name));
  const kind = (["term", "other", "wiki-category"] as const).find((name) => CLASSES[name].some(has));
  if (kind || classes.some((name) => OWN_PAGE.test(name))) return kind;
  const isWordPress = declared("generator").some((name) => name.startsWith("WordPress"));
  return isWordPress && (has("archive") || has("attachment")) ? "other" : undefined;
}

/** "sorted" is an index of a mailing list. */
type ListKind = ListAddress["kind"] | "sorted";

const POSTS = "(?:all |alle )?(?:posts?|articles?|entries|pages|beiträge|artikel|einträge|seiten)";
const TERM = anyOf`
  tags? | [ck]at[eé]gor(?:y|ies?|ien|ía) | schlagw(?:ort|örter|orte) | stichwort | label | auth?or(?:in|s|en)? | étiquette`;
/** "Category: Sport", "Posts tagged with Sport", "Artikel von Anna". */
const BEFORE_LABEL = new RegExp(
  `^${anyOf`
    TERM(?:[- ]?archive?s?)? ?: ? | (?:archives? (?:for|of)|archiv (?:der|des|für)) (?:the |d\w\w )?TERM:?\s
    POSTS (?:tagged(?: with| as)?|filed (?:under|in)|by|about|von|über|zum thema|getaggt mit):?\s
    POSTS (?:in|with|mit|zum?) (?:the |de[rm] )?TERM:?\s | tagged(?: with)?:?\s`
    .replaceAll("TERM", TERM)
    .replaceAll("POSTS", POSTS)}`,
  "i",
);
/** "Sport category", "Sport Archives". A capital "Tag" is the German for day. */
const AFTER_LABEL = /(?<=[\p{L}\d]) (?:tag|[Cc]ategory|Archives?|Kategorie)$/u;
const ONLY_TERM = whole(TERM);
const SITEMAP = whole("site ?map|seitenübersicht");
const PAGE_NUMBER = whole("(?:page|seite) \\d+(?: (?:of|von) \\d+)?");
const PERIOD = whole(
  anyOf`(?:blog ?|news ?|monats|jahres|monthly |yearly )?archiv(?:es?)?(?: (?:for|für) .+|:? \d{4})?`,
);
const SORTED = /\b(?:date|thread|subject|author) index\b|\barchives? by (?:date|thread|subject|author)\b/i;
const NO_LABEL = whole(anyOf`uncategori[sz]ed | allgemein | unkategorisiert | ohne kategorie | misc | admin | \d+`);

/** What the title or a heading of a page says that it lists. */
function listKindOf(names: string[]): ListKind | undefined {
  const parts = names.flatMap(partsOfTitle);
  if (names.some((name) => bareLabels(name).length > 0)) return "term";
  if (names.some((name) => SORTED.test(name))) return "sorted";
  if (parts.some((part) => PAGE_NUMBER.test(part) && !/\D1\b/.test(part))) return "numbered";
  if (parts.some((part) => PERIOD.test(part))) return "period";
  return parts.some((part) => ONLY_TERM.test(part) || SITEMAP.test(part)) ? "terms" : undefined;
}

function unquoted(label: string): string {
  return label.replace(/^[\s"'„“‘«»#]+|(?:["“”«»]\.|[\s"'“”’«»]|\(\d+\))+$/g, "");
}

/** The labels in a name that says that it holds one. */
function bareLabels(name: string): string[] {
  return [name, ...partsOfTitle(name)].flatMap((part) => {
    const bare = BEFORE_LABEL.test(part) ? part.replace(BEFORE_LABEL, "") : part.replace(AFTER_LABEL, "");
    const [label = ""] = partsOfTitle(bare);
    return bare !== part && label && (bare === label || BEFORE_LABEL.test(part)) ? [unquoted(label)] : [];
  });
}

/** Addresses spell "Fußball" as fussball, fusball or fuball, so only the start is compared, and without vowels. */
function startOf(name: string): string {
  const letters = lettersOf(name.normalize("NFKD").replace(/\p{M}|ß/gu, ""));
  return (
    letters.charAt(0) +
    letters
      .slice(1)
      .replace(/[aeious]/g, "")
      .slice(0, 3)
  );
}

/** `names` are the page's title and its own headings, without the site's name. "" where the label says nothing. */
function chooseLabel(names: string[], slug: string | undefined): string {
  const stated = names.flatMap(bareLabels);
  const parts = names
    .flatMap(partsOfTitle)
    .map(unquoted)
    .filter((part) => ![ONLY_TERM, PAGE_NUMBER, PERIOD].some((wording) => wording.test(part)));
  const words = slug && /\p{L}/u.test(slug) ? slug.replace(/[-_+]+/g, " ") : undefined;
  // Some generators number the later pages by a digit behind the slug.
  const isSlug = (name: string): boolean =>
    [words, words?.replace(/\d+$/, "")].some((spelt) => spelt && startOf(spelt) === startOf(name));
  const label = [...stated, ...parts].find(isSlug) ?? stated[0] ?? words ?? parts[0];
  return label && !NO_LABEL.test(label) ? label : "";
}
