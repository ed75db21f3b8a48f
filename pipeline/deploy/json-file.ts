import { readFileSync } from "node:fs";
import { z } from "zod";
import { messageOf, UserError } from "../errors.ts";

/** Reads a file that an earlier job or run wrote. */
export function readJsonFile<T extends z.ZodType>(file: string, schema: T): z.output<T> {
  try {
    return schema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch (error) {
    const cause = error instanceof z.ZodError ? "a field is missing" : messageOf(error);
    throw new UserError(`${file}: cannot be read (${cause}).`);
  }
}
