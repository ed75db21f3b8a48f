/** What the markup of an element says about it: that it is no main text, or that it holds the article. */
import { isHidden } from "../flow.ts";
import type { Box } from "../layout.ts";
import { remembering } from "../remembering.ts";
import { anyOf } from "../wording.ts";

/** A sign in the markup that an element is not main text. */
type Signal = {
  name: string;
  /**
   * How much text under this sign counts when the page's core is looked for. A sign that turns out to be on the
   * core was misleading, as a class `sidebar-left` on the page's wrapper is.
   */
  trust: number;
  /** An element that is mostly prose, and has more characters of it than this, is not what the sign says. */
  maxProse?: number;
  tags?: string;
  roles?: string;
  /** A pattern for whole words of a class or id: `relatedPosts` and `related_posts` both read `related-posts`. */
  words?: string;
};

/** The first signal that fits a name is its meaning. Of several on one element, the least trusted counts. */
const SIGNALS = [
  {
    name: "consent",
    trust: 0,
    words: anyOf`
      cookies?-?(?:banner|bar|box|consent|dialog|disclaimer|hint|hinweis|info|law|layer|message|modal|notice|popup)\w*
      cookies?-?(?:alert|notification|overlay|settings|warning|wall) | consent\w* | gdpr | cmplz | onetrust | didomi
      \w*cookiebot\w* | borlabs-?cookie\w* | usercentrics | cc-(?:window|banner) | cli-(?:modal|bar) | cmp-?box`,
  },
  { name: "navigation", trust: 0.02, tags: "nav", roles: "navigation menu menubar search toolbar" },
  { name: "page-header", trust: 0.02, tags: "header", roles: "banner", words: anyOf`^site-header$ | ^masthead$` },
  { name: "page-footer", trust: 0.02, tags: "footer", roles: "contentinfo" },
  { name: "control", trust: 0.02, tags: "button label", roles: "tooltip" },
  { name: "dialog", trust: 0.03, tags: "dialog", roles: "dialog alertdialog" },
  { name: "overlay", trust: 0.05, words: anyOf`modal | pop-?up | lightbox` },
  { name: "form", trust: 0.2, tags: "form" },
  { name: "aside", trust: 0.1, tags: "aside", roles: "complementary" },
  { name: "fallback", trust: 0.3, tags: "noscript noframes" },
  {
    name: "comments",
    trust: 0.05,
    words: anyOf`
      comments?(?:list|area|box|form|s?section|wrap\w*)? | kommentare | disqus | (?:track|ping)backs?
      ^(?:customer-|product-)?reviews$ | reviews?-(?:list|item|widget|section) | yotpo | jdgm`,
  },
  {
    name: "footer",
    trust: 0.1,
    words: anyOf`\w*footer\w* | ^foot$ | fuss(?:zeile|bereich)? | colophon | copyright | site-info`,
  },
  {
    name: "menu",
    trust: 0.2,
    maxProse: 600,
    words: anyOf`
      (?:main|top|sub|side|site|left|meta|mega|head|doc)?(?:nav|navi|navigation|navbar|menu|menue)(?:header|links|wrap\w*)?
      bread-?crumbs?\w* | crumbs? | brotkr\w+ | pagination | pager | paging | page-?nav\w* | skip\w* | toolbar | top-?bar
      off-?canvas | dropdown | drawer | prev(?:ious)? | next | back-?to-?top | language-switch\w*`,
  },
  { name: "contents", trust: 0.2, maxProse: 600, words: anyOf`toc | table-?of-?contents | inhaltsverzeichnis` },
  {
    name: "branding",
    trust: 0.2,
    maxProse: 600,
    words: anyOf`^(?:header|kopf\w*)$ | (?:site|main|global|top)-?(?:header|branding|description|title) | logo | ^slogan$`,
  },
  {
    name: "sidebar",
    trust: 0.2,
    words: anyOf`\w*side-?bar\w* | aside | seitenleiste | marginal\w* | widgets? | widget-?area | blogroll | rail`,
  },
  {
    name: "sharing",
    trust: 0.1,
    maxProse: 400,
    words: anyOf`
      share\w* | sharing | shariff | social\w* | sociable | addthis | addtoany | a2a | likes? | follow
      print-?(?:link|button|friendly|icon)`,
  },
  {
    name: "related",
    trust: 0.1,
    words: anyOf`
      related\w* | recommend\w* | similar | yarpp | crp | outbrain | taboola | popular | trending | most-?(?:read|viewed)
      (?:read|see)-?(?:also|next) | more-(?:link|posts|stories|articles|from|news) | (?:up|cross)-?sells?
      recent(?:ly)?-?(?:posts|viewed|articles) | also-(?:like|read|bought)`,
  },
  {
    name: "promotion",
    trust: 0.1,
    maxProse: 1000,
    words: anyOf`
      ads? | advert\w* | adsense | anzeige | werbung | sponsor\w* | promo\w* | news-?letter\w* | subscri\w+ | sign-?up
      opt-?in | mailchimp | cta | call-to-action | donat\w+ | spenden | paywall | disclosure | disclaimer`,
  },
  {
    name: "embed",
    trust: 0.1,
    words: anyOf`(?:privacy|third-party)-(?:embed|services) | embed-(?:privacy|placeholder)`,
  },
  {
    name: "tools",
    trust: 0.2,
    maxProse: 400,
    words: anyOf`
      respond | reply-(?:link|form|button) | login | search-?(?:form|box|bar) | mini-?cart | filters? | facets?
      sort(?:ing|-by) | feedback | ratings? | vot(?:e|es|ing) | reactions? | actions | controls | buttons? | btn | cookies?`,
  },
  {
    name: "byline",
    trust: 0.2,
    maxProse: 1000,
    words: anyOf`
      (?:post|entry|article)?-?meta(?:data|info)? | byline | authors?(?:box|info|bio|name)? | autor(?:en)?(?:box|info)?
      bio | saboxplugin | posted-(?:on|by|in) | (?:post|entry|article|publish\w*)-?(?:date|info|utility) | timestamp`,
  },
  {
    name: "filing",
    trust: 0.2,
    maxProse: 400,
    words: anyOf`tags | tag-?(?:list|cloud|links) | cat-links | (?:post|entry)-categories | keywords | schlagworte`,
  },
  {
    name: "poster",
    trust: 0.2,
    maxProse: 600,
    words: anyOf`
      ^(?:(?:message|post|user)-)?signature$ | post-?profile | user-?(?:info|details|title|stats|extras)
      message-(?:user|attribution\w*) | ^poster$ | avatar`,
  },
  {
    name: "caption",
    trust: 0.3,
    maxProse: 1000,
    tags: "figcaption",
    words: anyOf`\w?caption | credits?$ | bildunterschrift | (?:image|img|photo)-?(?:caption|source|description)`,
  },
] as const satisfies Signal[];

export type SignalName = (typeof SIGNALS)[number]["name"] | "hidden";

/** Classes that tell of a state, a topic, a colour or a page builder, and nothing of what the element is. */
const MISLEADING_CLASS = new RegExp(anyOf`
  ^(?:tag|category|categories|format|type|status|topic|product-(?:cat|tag)|term|single|page-template|js|bg|text)-
  (?:^|-)(?:has|no|not|with|without|is|show|hide|enable|disable)- | [:\[/] | ^-next$ | meta-field | widget-type
  ^elementor-widget(?:$|-(?!.*(?:nav|share|social|comments|author|sidebar|post-info|contents)))
  (?:^so|siteorigin|cos)-.*widget | ^widget-span$ | (?:food|drinks?|restaurant|lunch|dinner)-menu`);

/** Classes and ids of the element that holds an article's text. */
const CONTENT_CLASS = new RegExp(
  `(?:^|-)${anyOf`
    (?:entry|post|article|story|blog|news|page|main)-?(?:content|body|text|entry) | markdown-body | mw-parser-output
    content-?(?:main|body)`}$`,
);

export type KnownSignal = Signal & { name: SignalName };

/** What the markup of one element says about it. `word` is the class or id that gave the signal. */
export type Mark = { signal?: KnownSignal; content: boolean; word?: string };

const KNOWN: readonly KnownSignal[] = SIGNALS;
const HIDDEN: KnownSignal = { name: "hidden", trust: 0.2 };
const UNMARKED: Mark = { content: false };
/** Longer names are generated, or are the slug of a heading. */
const MAX_NAME_LENGTH = 80;

function indexBy(field: "tags" | "roles"): Map<string | undefined, KnownSignal> {
  return new Map(KNOWN.flatMap((signal) => signal[field]?.split(" ").map((key) => [key, signal] as const) ?? []));
}

const BY_TAG = indexBy("tags");
const BY_ROLE = indexBy("roles");
const wholeWords = (words: string): RegExp => new RegExp(`(?:^|-)(?:${words})(?:$|[-\\d])`);
const BY_WORDS = KNOWN.flatMap((signal) => (signal.words ? [{ signal, pattern: wholeWords(signal.words) }] : []));
const ANY_WORD = wholeWords(BY_WORDS.map(({ signal }) => signal.words).join("|"));

const markOfName = remembering((name): Mark => {
  const words = /[A-Z_]|--/.test(name) ? name.replace(/([a-z])(?=[A-Z])|[_-]+/g, "$1-").toLowerCase() : name;
  const isTelling = ANY_WORD.test(words) && !MISLEADING_CLASS.test(words);
  const signal = isTelling ? BY_WORDS.find(({ pattern }) => pattern.test(words))?.signal : undefined;
  return { signal, content: !signal && CONTENT_CLASS.test(words) };
});

/** Documentation tools make the id of a section from its heading, so it tells of the topic. */
export function isNamedAfterTopic({ tag, attribs, parent }: Box): boolean {
  if (/^h\d$/.test(parent?.tag ?? "")) return true;
  if (/^(?:h\d|dt|a)$/.test(tag) || /^(?:sect(?:ion|\d)|refsect\d|table|chapter)$/.test(attribs.class ?? ""))
    return true;
  return tag === "section" && !attribs.class && parent?.tag === "section";
}

export function isMainLandmark({ tag, attribs }: Box): boolean {
  return tag === "main" || attribs.role === "main";
}

export function markOf(box: Box): Mark {
  const { tag, attribs } = box;
  if (tag === "body" || tag === "html") return UNMARKED;
  const { role, id, itemprop, class: classes } = attribs;
  if (isMainLandmark(box) || itemprop === "articleBody") return { content: true };

  let signal = BY_TAG.get(tag) ?? BY_ROLE.get(role);
  let content = tag === "article";
  let word: string | undefined;
  const names = classes?.split(/\s+/) ?? [];
  // WordPress adds a post's author, tags and categories to the classes of its box.
  if (names.includes("hentry")) return { signal, content };
  if (id && !isNamedAfterTopic(box)) names.push(id);
  for (const name of names) {
    const mark = name.length > MAX_NAME_LENGTH ? UNMARKED : markOfName(name);
    if (mark.signal && (!signal || mark.signal.trust <= signal.trust)) [signal, word] = [mark.signal, name];
    content ||= mark.content;
  }
  if (!signal && (isHidden(attribs) || attribs["aria-hidden"] === "true")) signal = HIDDEN;
  return signal || content ? { signal, content, word } : UNMARKED;
}
