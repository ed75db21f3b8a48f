import type { PageDocument } from "./document.ts";
import type { Declared } from "./meta.ts";
import type { Schema } from "./schema.ts";
import { anyOf, containing } from "./wording.ts";

/** "thread" is a discussion in a forum, "single" one article or product, and "other" whatever does not say. */
export type ContentKind = "thread" | "single" | "other";

const THREAD = {
  type: /^(?:DiscussionForumPosting|QAPage)$/,
  software: /\b(?:discourse|vbulletin|phpbb|bbpress|xenforo|mybb|flarum|nodebb|woltlab|invision|simple machines)\b/i,
  address: containing(anyOf`
    //(?:forums?|discuss\w*|community)\. | /(?:forums?|threads?|topic|discussions?|viewtopic|showthread)(?:$|[/.?])
    /(?:t|questions|comments)/[^/]+/ | /item\?id=`),
  bodyName: /(?:^|[\s_-])(?:forums?|viewtopic|thread)(?:$|[\s_-])/i,
};
const ARTICLE_TYPE = /(?:Article|BlogPosting|Recipe)$/;

export function kindOf({ all }: PageDocument, declared: Declared, { types }: Schema, url: string): ContentKind {
  const hasType = (pattern: RegExp): boolean => types.values().some((type) => pattern.test(type));
  const { id = "", class: classes = "" } = all("body")[0]?.attribs ?? {};
  const software = [...declared("generator"), id, ...classes.split(" ").filter((name) => !name.includes("-"))];
  if (hasType(THREAD.type) || software.some((name) => THREAD.software.test(name))) return "thread";
  if (hasType(ARTICLE_TYPE)) return "single";
  if (THREAD.address.test(url) || THREAD.bodyName.test(`${id} ${classes}`)) return "thread";
  // Plug-ins set og:type to "article" on every page, but a date only on posts.
  const isProduct = /^(?:og:)?product$/i.test(declared("og:type")[0] ?? "");
  return isProduct || declared("article:published_time").length > 0 ? "single" : "other";
}
