import { ownText, type PageDocument } from "./document.ts";
import { tidy } from "./wording.ts";

/** What the page says of itself in the vocabulary of schema.org, from JSON-LD and microdata alike. */
export type Schema = {
  types: Set<string>;
  /** The values of a property, those of outer items first. */
  values(property: Property): string[];
};

const PROPERTIES = ["dateCreated", "datePublished", "isAccessibleForFree"] as const;
type Property = (typeof PROPERTIES)[number];

/** Items below these properties describe other pages, or what visitors wrote. */
const ABOUT_OTHERS = /^(?:blogPosts?|citation|comment|image|isBasedOn|itemListElement|mentions|relatedLink|review)$/;
/** A museum or a concert that is not free to attend has no paywall. */
const NOT_A_TEXT = /(?:Event|Festival|Place|Attraction|Museum|Park|Zoo|Business|Buildings|Pool|Campground)$/;

/** Each value costs a walk through its element, and elements can be nested. */
const MAX_MICRODATA_VALUES = 20;

function isProperty(name: string): name is Property {
  return (PROPERTIES as readonly string[]).includes(name);
}

export function readSchema({ $, all, microdata }: PageDocument): Schema {
  const types = new Set<string>();
  const found = new Map<Property, string[]>(PROPERTIES.map((property) => [property, []]));
  const add = (property: Property, value: string, ownerType: string): void => {
    if (property !== "isAccessibleForFree" || !NOT_A_TEXT.test(ownerType)) found.get(property)?.push(tidy(value));
  };

  const items: unknown[] = [];
  for (const script of all("script")) {
    if (!script.attribs.type?.toLowerCase().includes("ld+json")) continue;
    const source = ownText(script);
    try {
      items.push(JSON.parse(source));
    } catch {
      // A publisher's restriction holds even where a stray comma spoils the rest.
      if (/"isAccessibleForFree"\s*:\s*"?false/i.test(source)) add("isAccessibleForFree", "false", "");
    }
  }
  // The list grows while it is read, which visits the items breadth first.
  for (const item of items) {
    if (typeof item !== "object" || item === null) continue;
    const ownTypes = ["@type" in item ? item["@type"] : []].flat().filter((type) => typeof type === "string");
    for (const type of ownTypes) types.add(type);
    for (const [key, value] of Object.entries(item)) {
      if (typeof value !== "object") {
        if (isProperty(key)) add(key, String(value), ownTypes[0] ?? "");
      } else if (!ABOUT_OTHERS.test(key)) items.push(value);
    }
  }

  for (const element of microdata) {
    const { itemtype, itemprop = "", content, datetime, href } = element.attribs;
    if (itemtype) types.add(itemtype.slice(itemtype.lastIndexOf("/") + 1));
    for (const property of itemprop.split(" ").filter(isProperty)) {
      if ((found.get(property)?.length ?? 0) >= MAX_MICRODATA_VALUES) continue;
      const owner = property === "isAccessibleForFree" ? $(element).closest("[itemtype]").attr("itemtype") : "";
      add(property, content ?? datetime ?? href ?? $(element).text(), owner ?? "");
    }
  }
  return { types, values: (property) => found.get(property) ?? [] };
}

export function isPaywalled(schema: Schema): boolean {
  return schema.values("isAccessibleForFree").some((value) => /(?:^|\/)false$/i.test(value));
}
