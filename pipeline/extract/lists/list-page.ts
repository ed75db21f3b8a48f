/** Pages that list posts. One that also calls itself a tag, category, author or numbered page is a list page. */
import type { PageDocument } from "../document.ts";
import type { ContentKind } from "../kind.ts";
import { closest, holds, isProse, isStatement, type TextBlock } from "../layout.ts";
import type { MainText } from "../main-text/find.ts";
import { PRICE } from "../main-text/phrases.ts";
import type { Declared } from "../meta.ts";
import type { Naming } from "../naming.ts";
import type { Resolver } from "../resolve.ts";
import type { Labelled } from "../types.ts";
import { gist } from "../wording.ts";
import { isStartAddress, readListAddress } from "./address.ts";
import { readListClass } from "./classes.ts";
import { chooseLabel, type ListKind, listKindOf } from "./label.ts";
import { divide, type ListParts } from "./parts.ts";
import { findPosts, isPostBox, type ListedPost } from "./posts.ts";

type ListSources = {
  document: PageDocument;
  declared: Declared;
  naming: Naming;
  blocks: TextBlock[];
  main: MainText;
  headline: number;
  kind: ContentKind;
  url: string;
  resolve: Resolver;
  links: string[];
};

export type PostList = ListParts & {
  /** Its links are followed, and it is not indexed. */
  isListPage: boolean;
  labelled?: Labelled;
};

/** A list page may describe its category. With more prose than this, it is worth finding itself. */
const MAX_OWN_PROSE = 400;

/** The heading that repeats the title. A headline that does not may be that of the first post. */
function findOwnHeading({ naming, blocks, headline }: ListSources): number {
  const wording = gist(blocks[headline]?.text ?? "");
  return wording && naming.titles.some((title) => gist(title).includes(wording)) ? headline : -1;
}

/** A thread or a post may well point to other posts. */
function declaresItselfPost({ declared, kind }: ListSources, ownHeading: number): boolean {
  return kind === "thread" || (ownHeading >= 0 && declared("article:published_time").length > 0);
}

/** Whether the page's heading belongs to a text of its own, and not to the list. */
function isPost({ blocks, main }: ListSources, ownHeading: number, posts: ListedPost[]): boolean {
  if (ownHeading < 0) return false;
  const hasText = blocks.some((block, index) => index > ownHeading && !main.excluded[index] && isProse(block));
  if (hasText && posts.length > 0 && posts.every(({ lead }) => lead < ownHeading)) return true;
  const box = closest(blocks[ownHeading]?.box, isPostBox);
  return box !== undefined && !posts.some(({ lead }) => holds(box, lead));
}

function lengthOf(blocks: TextBlock[]): number {
  return blocks.reduce((sum, { text }) => sum + text.length, 0);
}

/** Whether the links are what a page of each kind lists. A short article below /category/ has a link or two as well. */
function fitsItsName(says: Set<ListKind>, posts: ListedPost[], parts: ListParts, links: string[]): boolean {
  const outweigh = lengthOf(parts.quoted) > lengthOf(parts.own.filter(isStatement));
  if (says.has("term") && posts.length > 0 && (areSure(posts) || outweigh)) return true;
  if ((says.has("numbered") || says.has("period")) && areSure(posts)) return true;
  if (says.has("sorted") && outweigh) return true;
  const listsTerms = (): boolean => links.some((link) => readListAddress(link)?.kind === "term");
  return says.has("terms") && !parts.own.some(isProse) && listsTerms();
}

function areSure(posts: ListedPost[]): boolean {
  return posts.filter(({ isSure }) => isSure).length >= Math.max(1, posts.length / 2);
}

/** Whether the posts are so much of a page that is no list page that its text and date would be theirs. */
function dominate(posts: ListedPost[], parts: ListParts, { blocks, main, url }: ListSources): boolean {
  if (!areSure(posts)) return false;
  if (isStartAddress(url)) return posts.length > 1 || posts.some(({ lead }) => blocks[lead]?.level);
  return (
    posts.length > 1 &&
    lengthOf(main.blocks) > 2 * lengthOf(parts.own.filter(isStatement)) &&
    parts.own.length < main.blocks.length
  );
}

/** The first heading that is no link, and the title. */
function namesOf({ naming, main }: ListSources): string[] {
  const heading = main.blocks.find(({ level, linked }) => level > 0 && linked === 0)?.text;
  return [heading ?? "", naming.titles[0] ?? ""].filter((name) => name && !naming.isSiteName(name));
}

export function readPostList(sources: ListSources): PostList | undefined {
  const { document, declared, main, url, links } = sources;
  const [address, marked] = [readListAddress(url), readListClass(document, declared)];
  const ownHeading = findOwnHeading(sources);
  const names = namesOf(sources);
  const says = new Set([address?.kind, listKindOf(names)].filter((kind) => kind !== undefined));
  const mayBeArticle = !marked && !says.has("sorted") && !isStartAddress(url);
  if (mayBeArticle && declaresItselfPost(sources, ownHeading)) return undefined;
  const posts = findPosts({ ...sources, ownHeading, excluded: main.excluded });
  // Most pages end here.
  if (!marked && says.size === 0 && !areSure(posts)) return undefined;
  const parts = divide(sources.blocks, main.blocks, posts);

  // The products of a shop are no posts, and its categories stay.
  const isCatalogue =
    parts.quoted.filter((block) => !isProse(block) && PRICE.test(block.text)).length >= Math.max(1, posts.length / 2);
  const mayList = !isCatalogue && !isPost(sources, ownHeading, posts);
  const isNamed = marked === "wiki-category" || (mayList && fitsItsName(says, posts, parts, links));
  const hasOwnText = lengthOf(parts.own.filter(isProse)) > MAX_OWN_PROSE;
  const isListPage = !isStartAddress(url) && (marked === "term" || marked === "other" || (isNamed && !hasOwnText));
  if (!isListPage && !isNamed) return mayList && dominate(posts, parts, sources) ? { isListPage, ...parts } : undefined;

  const hasLabel = marked ? marked !== "other" : says.has("term");
  const label = hasLabel ? chooseLabel(names, address?.kind === "term" ? address.slug : undefined) : "";
  return { isListPage, labelled: { label, pages: posts.map((post) => post.url) }, ...parts };
}
