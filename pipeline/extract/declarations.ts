/** What a page declares about itself, in meta tags and in the vocabulary of schema.org. */
import type { MetaTag } from "../policy/directives.ts";
import { ownText, type PageDocument } from "./document.ts";
import { anyOf, containing, decodedAgain, tidy } from "./wording.ts";

/** "thread" is a discussion in a forum, "single" one article or product, and "other" whatever does not say. */
export type ContentKind = "thread" | "single" | "other";

/** The values of the meta tags with the given names, in the order of the names. */
export type Declared = (...names: string[]) => string[];

export type Declarations = {
  meta: MetaTag[];
  declared: Declared;
  kind: ContentKind;
  paywalled: boolean;
  /** `tagged` is surely this page's. Some systems set the `vague` ones to the day of the request or of the last change. */
  dates: Record<"tagged" | "marked" | "vague", string[]>;
};

/** One property of an item in JSON-LD or microdata. `type` is the item's. */
type Property = { name: string; value: string; type: string };

const THREAD = {
  type: /^(?:DiscussionForumPosting|QAPage)$/,
  software: /\b(?:discourse|vbulletin|phpbb|bbpress|xenforo|mybb|flarum|nodebb|woltlab|invision|simple machines)\b/i,
  address: containing(anyOf`
    //(?:forums?|discuss\w*|community)\. | /(?:forums?|threads?|topic|discussions?|viewtopic|showthread)(?:$|[/.?])
    /(?:t|questions|comments)/[^/]+/ | /item\?id=`),
  bodyName: /(?:^|[\s_-])(?:forums?|viewtopic|thread)(?:$|[\s_-])/i,
};
const ARTICLE_TYPE = /(?:Article|BlogPosting|Recipe)$/;
const PUBLISHED =
  /pub(?:lish(?:ed|ing)?|lication)?[-_]?(?:date|time|at$)|datepublished|\.(?:issued|created)$|^(?:citation_|sailthru\.)date$/i;
/** Items below these properties describe other pages, or what visitors wrote. */
const ABOUT_OTHERS = /^(?:blogPosts?|citation|comment|image|isBasedOn|itemListElement|mentions|relatedLink|review)$/;
/** A museum or a concert that is not free to attend has no paywall. */
const NOT_A_TEXT = /(?:Event|Festival|Place|Attraction|Museum|Park|Zoo|Business|Buildings|Pool|Campground)$/;
const WANTED = /\b(?:dateCreated|datePublished|isAccessibleForFree)\b/;
/** Each value costs a walk through its element, and elements can be nested. */
const MAX_MICRODATA_VALUES = 60;

export function readDeclarations(document: PageDocument, url: string): Declarations {
  const meta: MetaTag[] = [];
  const values = new Map<string, string>();
  for (const { attribs } of document.all("meta")) {
    const { content = "" } = attribs;
    const [name, header, property] = [attribs.name, attribs["http-equiv"], attribs.property].map((key) =>
      key?.trim().toLowerCase(),
    );
    const key = name || header;
    if (key) meta.push({ name: key, content });
    for (const known of [name, header, property])
      if (known && content.trim() && !values.has(known)) values.set(known, content);
  }
  const declared: Declared = (...names) =>
    names.map((name) => tidy(decodedAgain(values.get(name) ?? ""))).filter(Boolean);
  const properties = [...readJsonLd(document), ...readMicrodata(document)];
  const stated = (wanted: string): Property[] => properties.filter(({ name }) => name === wanted);
  const valuesOf = (wanted: string): string[] => stated(wanted).map(({ value }) => value);
  return {
    meta,
    declared,
    kind: kindOf(document, declared, valuesOf("@type"), url),
    paywalled: stated("isAccessibleForFree").some(
      ({ value, type }) => /(?:^|\/)false$/i.test(value) && !NOT_A_TEXT.test(type),
    ),
    dates: {
      tagged: declared("article:published_time"),
      marked: [...valuesOf("datePublished"), ...declared(...values.keys().filter((key) => PUBLISHED.test(key)))],
      vague: [...valuesOf("dateCreated"), ...declared("date", "dc.date", "dcterms.date")],
    },
  };
}

/** The properties of outer items come first. */
function readJsonLd({ all }: PageDocument): Property[] {
  const properties: Property[] = [];
  const items: unknown[] = [];
  for (const script of all("script").filter(({ attribs }) => attribs.type?.toLowerCase().includes("ld+json"))) {
    try {
      items.push(JSON.parse(ownText(script)));
    } catch {
      // A publisher's restriction and the date hold even where a stray comma spoils the rest.
      for (const [, name = "", value = ""] of ownText(script).matchAll(
        /"(datePublished|isAccessibleForFree)"\s*:\s*"?([\w:.+-]+)/g,
      ))
        properties.push({ name, value, type: "" });
    }
  }
  // The list grows while it is read, which visits the items breadth first.
  for (const item of items) {
    if (typeof item !== "object" || item === null) continue;
    const types = ["@type" in item ? item["@type"] : []].flat().filter((type) => typeof type === "string");
    for (const type of types) properties.push({ name: "@type", value: type, type });
    for (const [name, value] of Object.entries(item)) {
      if (typeof value === "object" && !ABOUT_OTHERS.test(name)) items.push(value);
      else if (WANTED.test(name)) properties.push({ name, value: tidy(String(value)), type: types[0] ?? "" });
    }
  }
  return properties;
}

function readMicrodata({ $, microdata }: PageDocument): Property[] {
  const types = microdata.flatMap(({ attribs: { itemtype: type } }) =>
    type ? { name: "@type", value: type.slice(type.lastIndexOf("/") + 1), type } : [],
  );
  const wanted = microdata.filter(({ attribs }) => WANTED.test(attribs.itemprop ?? "")).slice(0, MAX_MICRODATA_VALUES);
  const values = wanted.flatMap((element) => {
    const { itemprop = "", content, datetime, title, href } = element.attribs;
    const value = tidy(content ?? datetime ?? title ?? href ?? $(element).text());
    const type = $(element).closest("[itemtype]").attr("itemtype") ?? "";
    return type.endsWith("Comment") ? [] : itemprop.split(" ").map((name) => ({ name, value, type }));
  });
  return [...types, ...values];
}

function kindOf({ all, bodyClasses }: PageDocument, declared: Declared, types: string[], url: string): ContentKind {
  const hasType = (pattern: RegExp): boolean => types.some((type) => pattern.test(type));
  const id = all("body")[0]?.attribs.id ?? "";
  const software = [...declared("generator"), id, ...bodyClasses.filter((name) => !name.includes("-"))];
  if (hasType(THREAD.type) || software.some((name) => THREAD.software.test(name))) return "thread";
  if (hasType(ARTICLE_TYPE)) return "single";
  if (THREAD.address.test(url) || THREAD.bodyName.test([id, ...bodyClasses].join(" "))) return "thread";
  // Plug-ins set og:type to "article" on every page, but a date only on posts.
  const isProduct = /^(?:og:)?product$/i.test(declared("og:type")[0] ?? "");
  return isProduct || declared("article:published_time").length > 0 ? "single" : "other";
}
