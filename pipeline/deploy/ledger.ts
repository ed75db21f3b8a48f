/** Beside the sites' files: for which version of its listing each site was crawled, and which ones a run missed. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { messageOf, UserError } from "../errors.ts";
import { shortHash } from "../policy/hash.ts";
import { claimName } from "../registry/privileges.ts";
import type { Site } from "../registry/registry.ts";
import type { Config } from "../registry/schemas.ts";
import { writeAtomically } from "../store/atomic.ts";

export const LEDGER = "ledger.json";

const ledgerSchema = z.array(
  z.object({ id: z.string(), listing: z.string().optional(), missed: z.string().optional() }),
);

/** `missed` says why the site's last crawl did not arrive. */
export type Ledger = Map<string, { listing?: string; missed?: string }>;

export function readJson<T extends z.ZodType>(file: string, schema: T): z.output<T> {
  try {
    return schema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch (error) {
    throw new UserError(
      `${file}: cannot be read (${error instanceof z.ZodError ? "a field is missing" : messageOf(error)}).`,
    );
  }
}

export function readLedger(folder: string): Ledger {
  const file = join(folder, LEDGER);
  return new Map((existsSync(file) ? readJson(file, ledgerSchema) : []).map(({ id, ...line }) => [id, line]));
}

export function writeLedger(folder: string, ledger: Ledger): void {
  const lines = [...ledger].map(([id, line]) => JSON.stringify({ id, ...line }));
  writeAtomically(join(folder, LEDGER), `[\n${lines.join(",\n")}\n]\n`);
}

/** Changes with anything that the site's file says, and with the address that its owner's proof has to name. */
export function listingVersion(site: Site, config: Config): string {
  const { file: _file, lineOf: _lineOf, ...fields } = site;
  return shortHash(JSON.stringify([fields, site.owner && claimName(site, config)]));
}
