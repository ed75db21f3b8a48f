import { z } from "zod";
import { address, asFolder, matching } from "./fields.ts";

export const removalSchema = z
  .strictObject({
    site: address(asFolder).optional().describe("Removes everything at and below this address."),
    page: address().optional().describe("Removes this one page."),
    sha256: matching(/^[0-9a-fA-F]{64}$/, "a SHA-256 hash: 64 hexadecimal digits")
      .transform((hash) => hash.toLowerCase())
      .optional()
      .describe('Removes a page without naming it. "findling remove --private" writes it.'),
  })
  .refine(
    (removal) => Object.values(removal).filter(Boolean).length === 1,
    "must hold exactly one of site, page and sha256. Use a file for each removal",
  );

export type RemovalFields = z.output<typeof removalSchema>;
