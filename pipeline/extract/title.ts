import { cutExcerpt } from "../policy/excerpt.ts";
import { SHOW } from "../policy/limits.ts";
import type { Block } from "./layout.ts";
import { type Naming, placeOf, SEPARATOR } from "./naming.ts";
import { anyOf, gist, whole } from "./wording.ts";

/** Names of a start page, which say less than the site's name does. */
const START_PAGE = whole(anyOf`home(?:page)? | start(?:seite)? | index | (?:herzlich )?willkommen | welcome`);
const MAX_PARTS = 8;
/** How many blocks at either end of a page are searched for the site's name. */
const EDGE_BLOCKS = 10;

export type TitleSources = { naming: Naming; blocks: Block[]; main: Block[]; headline: Block | undefined; url: string };

export function chooseTitle(sources: TitleSources): string {
  const { naming, main, headline, url } = sources;
  const [stated] = naming.titles;
  const heading = (headline?.level ? headline : main.find(({ level }) => level > 0))?.quotable;
  const isStartPage = /^https?:\/\/[^/]+\/?(?:index\.\w+)?$/.test(url);
  // Some sites give every page the same title.
  const namesOnlyTheSite = stated && !isStartPage && headline?.level === 1 && naming.isSiteName(stated);
  const title = stated && !(namesOnlyTheSite && heading) ? withoutSiteName(stated, isStartPage, sources) : heading;
  return cutExcerpt(title || url.replace(/^https?:\/\/|\/$/g, ""), SHOW.titleLength) || "…";
}

function withoutSiteName(title: string, isStartPage: boolean, { naming, blocks, headline }: TitleSources): string {
  // Parts stand at the even places, and the separators between them at the odd ones.
  const pieces = title.split(SEPARATOR);
  if (pieces.length === 1 || pieces.length > 2 * MAX_PARTS) return title;
  const [first = "", last = ""] = [pieces[0], pieces.at(-1)];
  const [withoutFirst, withoutLast] = [pieces.slice(2).join(""), pieces.slice(0, -2).join("")];
  if (START_PAGE.test(first) || !gist(first)) return withoutFirst || title;
  if (START_PAGE.test(last) || !gist(last)) return withoutLast;
  // A start page is about the site.
  if (isStartPage && naming.isSiteName(first)) return title;

  // A heading in the page's header that repeats the end of the title is the site's name.
  const isMasthead = headline !== undefined && placeOf(headline) === "header" && !title.startsWith(headline.text);
  const witnesses = [isMasthead ? "" : (headline?.text ?? ""), ...naming.titles.slice(1)].map(gist).filter(Boolean);
  const runs = runsOf(pieces, naming);
  for (const witness of witnesses) {
    const confirmed = runs.find((run) => gist(run) === witness);
    if (confirmed) return confirmed;
  }
  if (naming.isSiteName(last)) return withoutLast;
  if (naming.isSiteName(first)) return withoutFirst;
  if (pieces.at(-2) === ": " || gist(title) === gist(headline?.text ?? "")) return title;

  const edges = [...blocks.slice(0, EDGE_BLOCKS), ...blocks.slice(-EDGE_BLOCKS)];
  const isAtEdge = edges.some((block) => block.text.includes(last) && (placeOf(block) ?? "content") !== "content");
  const isAppended = pieces.at(-2)?.includes("|") && last.length < withoutLast.length;
  return isAtEdge || isAppended || naming.startsLikeDomain(last) ? withoutLast : title;
}

/** The stretches of a title that could name the page. A colon sets off a site's name, or else joins two halves. */
function runsOf(pieces: string[], { isSiteName }: Naming): string[] {
  const runs: string[] = [];
  for (let from = 0; from < pieces.length; from += 2) {
    if (pieces[from - 1] === ": " && !isSiteName(pieces.slice(0, from - 1).join(""))) continue;
    for (let to = from + 1; to <= pieces.length; to += 2) {
      if (pieces[to] === ": " && !isSiteName(pieces.slice(to + 1).join(""))) continue;
      if (to - from < pieces.length) runs.push(pieces.slice(from, to).join(""));
    }
  }
  return runs.filter((run) => !isSiteName(run) && !START_PAGE.test(run));
}
