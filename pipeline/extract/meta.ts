import type { MetaTag } from "../policy/directives.ts";
import type { PageDocument } from "./document.ts";
import { tidy } from "./wording.ts";

export function readMetaTags({ all }: PageDocument): MetaTag[] {
  return all("meta").flatMap((element) => {
    const { name, "http-equiv": header, content = "" } = element.attribs;
    const key = (name || header || "").trim().toLowerCase();
    return key ? [{ name: key, content }] : [];
  });
}

/** Looks up what a page declares about itself: the values under the given names, in the order of the names. */
export type Declared = (...names: string[]) => string[];

export function readDeclarations({ all }: PageDocument): Declared {
  const values = new Map<string, string>();
  for (const { attribs } of all("meta")) {
    if (!attribs.content?.trim()) continue;
    for (const name of [attribs.name, attribs.property, attribs["http-equiv"]]) {
      const key = name?.trim().toLowerCase();
      if (key && !values.has(key)) values.set(key, attribs.content);
    }
  }
  return (...names) => names.map((name) => tidy(values.get(name) ?? "")).filter(Boolean);
}
