/** WordPress, Ghost and MediaWiki name the kind of a page in the classes of its body, whatever the theme or language. */
import type { PageDocument } from "../document.ts";
import type { Declared } from "../meta.ts";

/** Each entry holds classes that have to meet. */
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

export function readListClass({ all }: PageDocument, declared: Declared): keyof typeof CLASSES | undefined {
  const classes = all("body")[0]?.attribs.class?.split(/\s+/) ?? [];
  const has = (needed: string): boolean => needed.split(" ").every((name) => classes.includes(name));
  const kind = (["term", "other", "wiki-category"] as const).find((name) => CLASSES[name].some(has));
  if (kind || classes.some((name) => OWN_PAGE.test(name))) return kind;
  const isWordPress = declared("generator").some((name) => name.startsWith("WordPress"));
  return isWordPress && (has("archive") || has("attachment")) ? "other" : undefined;
}
