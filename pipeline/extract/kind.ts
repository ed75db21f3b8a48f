import type { PageDocument } from "./document.ts";
import type { Declared } from "./meta.ts";
import type { Schema } from "./schema.ts";

/** "thread" is a discussion in a forum, "single" one article or product, and "other" whatever does not say. */
export type PageKind = "thread" | "single" | "other";

const THREAD = {
  type: /^(?:DiscussionForumPosting|QAPage)$/,
  generator: /discourse|vbulletin|phpbb|xenforo|mybb|flarum|nodebb|woltlab|invision|vanilla|simple machines/i,
  address:
    /\/\/(?:forums?|discuss\w*)\.|\/(?:forums?|threads?|discussions?|viewtopic|showthread)\b|\/(?:t|questions|comments)\/[^/]+\//i,
  bodyName: /(?:^|[\s_-])(?:forums?|phpbb|viewtopic|thread|bbpress)(?:$|[\s_-])/i,
};
const SINGLE_TYPE = /(?:Article|BlogPosting|Recipe)$/;

export function kindOf({ all }: PageDocument, declared: Declared, { types }: Schema, url: string): PageKind {
  const hasType = (pattern: RegExp): boolean => types.values().some((type) => pattern.test(type));
  if (hasType(THREAD.type) || declared("generator").some((name) => THREAD.generator.test(name))) return "thread";
  if (hasType(SINGLE_TYPE)) return "single";
  const { id = "", class: classes = "" } = all("body")[0]?.attribs ?? {};
  if (THREAD.address.test(url) || THREAD.bodyName.test(`${id} ${classes}`)) return "thread";
  return /^(?:article|product)$/i.test(declared("og:type")[0] ?? "") ? "single" : "other";
}
