/** What an address says about being that of a list page. An article can have any of these, so none is proof. */
import { anyOf } from "../wording.ts";

export type ListAddress =
  /** One tag, category or author. `slug` is its name as the address spells it. */
  | { kind: "term"; slug: string }
  /** All tags, categories or authors. */
  | { kind: "terms" }
  /** The posts of a year or month, or a later page of any list. */
  | { kind: "period" | "numbered" };

const TAXONOMY = anyOf`
  tags? | tagged | labels? | [ck]at[eé]gor(?:y|ies?|ien|ias?|ieen) | cat | schlagw(?:ort|orte|oerter|örter) | stichworte?
  mots?-cl[eé]s? | [eé]tiquettes? | etiquetas? | auth?ors? | autoren | auteurs? | taxonomy/term | series`;
const PAGE_NUMBER = /\/(?:page|seite|pagina)[/:_-]?\d+\/?(?:index\.html?|\.html?)?$|(?<=\/)index[-_]?\d+\.html?$/i;
const PAGE_PARAMETER = /[?&][^=&]{0,40}(?:paged?|seite|start|offset|skip|page_n\d+|updated-max)\]?=(?![01](?:&|$))\d/i;

const TERM_IN_PATH = new RegExp(
  `/${TAXONOMY}[/:](?:[^/]+/){0,2}?([^/]+?)(?:/archives?)?(?:/|/index\\.\\w+|\\.\\w{3,4})?$`,
  "i",
);
const TERM_IN_QUERY = new RegExp(`[?&](?:${TAXONOMY}(?:_?(?:name|id))?=|\\w+=${TAXONOMY}:)([^&]+)`, "i");
const ALL_TERMS = new RegExp(`/${TAXONOMY}(?:/|/index\\.\\w+|\\.\\w{3,4})?$`, "i");
const PERIOD =
  /\/(?:archiv(?:es?)?|(?:19|20)\d\d(?:[/_-]\d\d?){0,2}(?:_archive)?)(?:\/|\/index\.\w+|\.\w{3,4})?$|[?&]m=\d{4,8}$/i;

function readable(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

export function readListAddress(address: string): ListAddress | undefined {
  const [, path = "", query = ""] = /^[^/]*\/\/[^/]*([^?]*)(.*)/s.exec(readable(address)) ?? [];
  const firstPage = path.replace(PAGE_NUMBER, "/");
  const inQuery = TERM_IN_QUERY.exec(query)?.[1];
  if (!inQuery && ALL_TERMS.test(firstPage)) return { kind: "terms" };
  const slug = inQuery ?? TERM_IN_PATH.exec(firstPage)?.[1];
  if (slug) return { kind: "term", slug };
  if (firstPage !== path || PAGE_PARAMETER.test(query)) return { kind: "numbered" };
  return PERIOD.test(path + query) ? { kind: "period" } : undefined;
}

/** The root of a host. */
export function isStartAddress(address: string): boolean {
  return /^https?:\/\/[^/]+\/?(?:index\.\w+)?$/.test(address);
}
