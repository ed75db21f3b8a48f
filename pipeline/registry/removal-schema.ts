import { z } from "zod";
import { address, asFolder, list, matching } from "./fields.ts";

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
