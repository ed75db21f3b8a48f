import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { defineCollection } from "astro/content/config";
import { z } from "astro/zod";
import type { Content } from "../pipeline/publish/content.ts";
import type { LanguageWording } from "../pipeline/wording/languages.ts";

type Source = Content & { wordings: LanguageWording[] };

const file = process.env.FINDLING_CONTENT;
const source: Source | undefined = file ? deserialize(readFileSync(file)) : undefined;

/** A collection over what the build has read from the data folder. Outside a build it is empty. */
function collection<T extends { id: string }>(entries: T[] = []) {
  return defineCollection({ loader: () => entries, schema: z.custom<T>() });
}

export const collections = {
  overview: collection(source && [{ id: "overview", ...source.overview }]),
  sites: collection(source?.sites),
  wordings: collection(source?.wordings.map((wording) => ({ id: wording.language, ...wording }))),
};
