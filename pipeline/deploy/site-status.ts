/** What the workflows remember of each site between runs. The file lies beside the sites' data on the data branch. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { shortHash } from "../policy/hash.ts";
import { claimName } from "../registry/privileges.ts";
import type { Site } from "../registry/registry.ts";
import type { Config } from "../registry/schemas.ts";
import { writeAtomically } from "../store/atomic.ts";
import { readJsonFile } from "./json-file.ts";

export const STATUS_FILE = "ledger.json";

type SiteStatus = {
  /** The `siteFileVersion` for which the site was last crawled. It is stored under the name `listing`. */
  version?: string;
  /** Why the site's last crawl did not arrive. */
  missed?: string;
};

/** By the site's id. */
export type Statuses = Map<string, SiteStatus>;

const fileSchema = z.array(z.object({ id: z.string(), listing: z.string().optional(), missed: z.string().optional() }));

export function readStatuses(folder: string): Statuses {
  const file = join(folder, STATUS_FILE);
  const lines = existsSync(file) ? readJsonFile(file, fileSchema) : [];
  return new Map(lines.map(({ id, listing, missed }) => [id, { version: listing, missed }]));
}

export function writeStatuses(folder: string, statuses: Statuses): void {
  const lines = [...statuses].map(([id, { version, missed }]) => JSON.stringify({ id, listing: version, missed }));
  writeAtomically(join(folder, STATUS_FILE), `[\n${lines.join(",\n")}\n]\n`);
}

/** Changes with anything that the site's file says, and with the address that its owner's proof has to name. */
export function siteFileVersion(site: Site, config: Config): string {
  const { file: _file, lineOf: _lineOf, ...fields } = site;
  return shortHash(JSON.stringify([fields, site.owner && claimName(site, config)]));
}
