/** What the config, a site's file and a removal's file may hold. */
import { z } from "zod";
import { isWithin, normalise, parseAddress } from "../policy/address.ts";
import { KEEP, SHOW } from "../policy/limits.ts";
import { address, asFolder, asSite, day, flag, githubId, lines, list, matching, text, wholeNumber } from "./fields.ts";

/** A GitHub account, or the code of an e-mail address (see requests/mail-code.ts). */
const ownerSchema = z
  .strictObject({
    github: matching(/^@?[\w-]{1,39}$/, "a GitHub user name")
      .transform((name) => name.replace("@", ""))
      .optional(),
    id: githubId.optional(),
    mail: matching(/^[0-9a-f]{20}$/, 'the code that "findling request" makes of an e-mail address').optional(),
  })
  .superRefine(({ github, id, mail }, context) => {
    const fault = (key: string, message: string): void => context.addIssue({ code: "custom", path: [key], message });
    if (mail && (github || id)) fault("mail", 'must stand alone, without "github" and "id"');
    if (!mail && !github) fault("github", "must be a GitHub user name");
    if (!mail && !id) fault("id", "must be a numeric GitHub id, not a user name");
  })
  .meta({ anyOf: [{ required: ["github", "id"] }, { required: ["mail"] }] });

export const DEFAULT_BOT = "Findling";
export const SITE_LIMITS = { nameLength: 100, tags: 20 };
export const INTERFACE_LANGUAGES = ["de", "en"] as const;

const imageFile = matching(
  /^\w[\w.-]*\.([pP][nN][gG]|[jJ][pP][eE]?[gG]|[wW][eE][bB][pP])$/,
  "the name of a PNG, JPEG or WebP file, without a folder",
);
const pageLimit = wholeNumber(1, KEEP.maxPages);
const lowerCase = (value: string): string => value.toLowerCase();
const distinct = <T>(items: T[]): T[] => [...new Set(items)];
export function distinctInAnyCase(texts: string[]): string[] {
  const seen = new Set<string>();
  return texts.filter((text) => !seen.has(lowerCase(text)) && seen.add(lowerCase(text)));
}
const language = matching(
  /^[a-zA-Z]{2,3}(-[a-zA-Z]{4})?(-[a-zA-Z]{2}|-\d{3})?$/,
  "a language code, such as de or pt-br",
).transform(lowerCase);

const exclusion = text(500).transform((typed, context) => {
  if (/^[/*]/.test(typed)) return typed;
  const url = /^https?:/i.test(typed) ? parseAddress(typed) : undefined;
  if (url) return url.pathname + url.search;
  context.addIssue({ code: "custom", message: "must start with / or *, as in /intern/*", input: typed });
  return typed;
});

const startAddress = text(500).refine(
  (typed) => /^(\/|https?:\/\/)/i.test(typed),
  "must start with / or https://, as in /archiv/",
);

const modelParameters = z
  .record(z.string(), z.unknown(), 'must consist of "key: value" lines')
  .refine(
    (parameters) => !["model", "messages", "stream"].some((key) => key in parameters),
    "must not set model, messages or stream",
  );

export const configSchema = z.strictObject({
  name: text(80).describe("The name of the search engine."),
  url: address(asFolder).describe("Where the search site is published. It may have a path."),
  description: z
    .union([text(400), z.record(language, text(400))], "must be text, or text per language")
    .optional()
    .describe("What is searchable here, for the start page: text, or text per language."),
  repository: matching(/^[\w-]+\/[\w.-]+$/, "a GitHub repository, written as owner/name")
    .optional()
    .describe("The GitHub repository that takes pull requests."),
  branch: matching(/^\w[\w./-]*$/, "a branch name")
    .default("main")
    .describe("The repository's default branch."),
  maintainers: list(githubId, 100).default([]).describe("The numeric GitHub ids of those who may change anything."),
  autoMerge: flag
    .default(true)
    .describe("Merges an owner's request without a maintainer where a live proof covers it."),
  daily: flag.default(false).describe("Also reads robots.txt, feeds, sitemaps and what they announce once a day."),
  languages: list(language, 10)
    .refine((languages) => languages.length > 0, "must name at least one language")
    .refine((languages) => !languages.some((code) => /^(new|bot)$/.test(code)), "must not take the path /new/ or /bot/")
    .transform(distinct)
    .default([...INTERFACE_LANGUAGES])
    .describe("The interface languages. The first is served at the root."),
  bot: matching(/^[A-Za-z][A-Za-z_-]{1,39}$/, "a robots.txt token: letters, - and _ only")
    .default(DEFAULT_BOT)
    .describe("The crawler's name in its User-Agent and in robots.txt."),
  operator: z
    .strictObject({
      name: text(200),
      address: lines(400).describe("The postal address, on one line or several."),
      email: matching(/^[^\s@<>"?&]+@[^\s@<>"?&]+\.[^\s@<>"?&]+$/, "an e-mail address"),
      languages: list(matching(/^[a-z]{2,3}$/, "a language code, such as de"), 30)
        .optional()
        .describe("The languages in which the operator answers, if not the interface languages."),
    })
    .optional()
    .describe("Who answers for the search engine. A real crawl needs it."),
  accent: matching(/^#[0-9a-fA-F]{6}$/, 'a colour in quotes, such as "#2f6f4f"')
    .optional()
    .describe("The accent colour."),
  logo: imageFile.optional().describe("The search engine's logo, a file in the data folder."),
  maxPages: pageLimit.default(KEEP.defaultPages).describe("The page limit of a site whose file sets none."),
  declined: list(address(asFolder), 10_000).default([]).describe("Sites that are never offered as candidates."),
  builtInSynonyms: flag
    .default(true)
    .describe("Searches with Findling's own synonyms for community life, besides those in synonyms.txt."),
  pagefindBundle: flag
    .default(false)
    .describe("Also writes an ordinary Pagefind bundle, which other sites' Pagefind can merge into their search."),
  summaries: z
    .strictObject({
      endpoint: matching(
        /^https?:\/\/[^\s/@]+(\/\S*)?$/,
        "the address of an API, such as http://localhost:11434/v1",
      ).describe("The base address of an OpenAI-compatible API. Its key is read from FINDLING_MODEL_KEY."),
      model: text(200),
      budget: wholeNumber(1, 100_000).default(200).describe("At most this many summaries in one crawl."),
      parameters: modelParameters.optional().describe("Further fields of each request, such as temperature."),
    })
    .optional()
    .describe("The model that writes summaries for the owners who ask for them."),
});

export const siteSchema = z.strictObject({
  url: address(asSite).describe("The site's start page. A path narrows the site to it."),
  name: text(SITE_LIMITS.nameLength).optional().describe("The name shown with results. By default, the address."),
  description: text(SHOW.ownerExcerptLength)
    .optional()
    .describe("What the site is about, for the directory. By default, the excerpt of its start page."),
  tags: list(text(40), SITE_LIMITS.tags)
    .transform(distinctInAnyCase)
    .default([])
    .describe("Topics, for the directory and filters."),
  maxPages: pageLimit
    .default(KEEP.defaultPages)
    .describe("The page limit, in place of the config's. Only maintainers change it."),
  reviewed: day
    .optional()
    .describe("The day on which the operator last looked at the site. The report's concerns up to then are settled."),
  exclude: list(exclusion, 1000, /,?\s+(?=[/*])/)
    .default([])
    .describe("Paths to leave out, as robots.txt patterns."),
  start: list(startAddress, 20, /,?\s+(?=\/|https?:)/)
    .transform(distinct)
    .default([])
    .describe("Further addresses to begin at: pages, sitemaps or feeds of this site."),
  owner: ownerSchema
    .optional()
    .describe("Who has claimed the site: a GitHub account, or the code of an e-mail address."),
  excerptLength: wholeNumber(0, SHOW.ownerExcerptLength)
    .optional()
    .describe("The longest excerpt. Over 160 needs a live proof."),
  logo: imageFile.optional().describe("A logo for results, in the site's media folder. Needs a live proof."),
  header: imageFile.optional().describe("An image for the site's page, in its media folder. Needs a live proof."),
  aiSummaries: flag.default(false).describe("Asks for machine-written summaries. Needs a live proof."),
});

/** The schema of a site's file, with the defaults that the config sets. */
export function siteSchemaFor(config: Config | undefined): typeof siteSchema {
  const schema = config ? siteSchema.extend({ maxPages: pageLimit.default(config.maxPages) }) : siteSchema;
  return schema.superRefine(({ url, start }, context) => {
    for (const [index, typed] of normalise(url) ? start.entries() : []) {
      const target = normalise(typed, url);
      if (target && isWithin(target, new URL(url))) continue;
      context.addIssue({ code: "custom", path: ["start", index], message: `must lie within ${url}`, input: typed });
    }
  });
}

/** The whole addresses of a site's `start`. */
export function startsOf({ url, start }: Pick<SiteFields, "url" | "start">): string[] {
  return start.flatMap((typed) => normalise(typed, url)?.href ?? []);
}

export type Config = z.output<typeof configSchema>;
export type SiteFields = z.output<typeof siteSchema>;

export const removalSchema = z
  .strictObject({
    site: address(asFolder).optional().describe("Removes everything at and below this address."),
    page: address().optional().describe("Removes this one page."),
    sha256: matching(/^[0-9a-fA-F]{64}$/, "a SHA-256 hash: 64 hexadecimal digits")
      .transform((hash) => hash.toLowerCase())
      .optional()
      .describe('Removes a page without naming it. "findling remove --private" writes it.'),
    words: list(matching(/^[0-9a-f]{8}$/, 'hashes, as "findling remove --private --words" writes them'), 200)
      .refine((hashes) => hashes.length > 0, "must not be empty")
      .optional()
      .describe('Keeps the page, and removes only these words from it. "findling remove --words" writes their hashes.'),
  })
  .refine(
    ({ site, page, sha256 }) => [site, page, sha256].filter(Boolean).length === 1,
    "must hold exactly one of site, page and sha256. Use a file for each removal",
  )
  .refine(({ words, sha256 }) => !words || sha256, 'may hold words only beside sha256. Run "findling remove --words"');

export type RemovalFields = z.output<typeof removalSchema>;

type Override = NonNullable<z.core.ToJSONSchemaParams["override"]>;

/** Zod loses track of what is required, and of defaults, behind a field's conversions. Trying each field tells both. */
const completeFields: Override = ({ zodSchema, jsonSchema }) => {
  if (!(zodSchema instanceof z.ZodObject)) return;
  jsonSchema.required = [];
  for (const [key, field] of Object.entries<z.ZodType>(zodSchema.shape)) {
    const { success, data } = field.safeParse(undefined);
    if (!success) jsonSchema.required.push(key);
    else if (data !== undefined) Object.assign(jsonSchema.properties?.[key] ?? {}, { default: data });
  }
};

function describe(title: string, schema: z.ZodType, more: object = {}): object {
  // Draft 7 is the newest that the common YAML editors understand in full.
  return { title, ...z.toJSONSchema(schema, { io: "input", target: "draft-7", override: completeFields }), ...more };
}

/** JSON Schemas by file name, for completion and checking in editors. */
export function jsonSchemas(): Record<string, object> {
  return {
    "config.schema.json": describe("Findling config", configSchema),
    "site.schema.json": describe("Findling site", siteSchema),
    // Zod cannot translate the refinement that allows exactly one address.
    "removal.schema.json": describe("Findling removal", removalSchema, {
      oneOf: ["site", "page", "sha256"].map((key) => ({ required: [key] })),
      dependencies: { words: ["sha256"] },
    }),
  };
}
