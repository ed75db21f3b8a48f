/** JSON Schemas of the files that people write, for completion and checking in editors. */
import { z } from "zod";
import { removalSchema } from "./removal-schema.ts";
import { configSchema, siteSchema } from "./schemas.ts";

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

/** By file name. */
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
