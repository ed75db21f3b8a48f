import { existsSync } from "node:fs";
import { join } from "node:path";
import { siteKey } from "../policy/address.ts";
import { createScope } from "../policy/scope.ts";
import { type Named, readYamlFile, readYamlFolder } from "./files.ts";
import { InvalidData, type Problem } from "./problems.ts";
import {
  type Config,
  configSchema,
  type RemovalFields,
  removalSchema,
  type SiteFields,
  siteSchema,
} from "./schemas.ts";

export type Site = Named<SiteFields>;
export type Removal = Named<RemovalFields>;

/** Everything that people have written in a data folder. */
export type Registry = { dataDir: string; config: Config; sites: Site[]; removals: Removal[] };

export function configFile(dataDir: string): string {
  return join(dataDir, "config.yaml");
}

function readConfig(dataDir: string, problems: Problem[]): Config | undefined {
  const file = configFile(dataDir);
  if (!existsSync(file)) {
    problems.push({ file, message: 'does not exist. Run "findling init", or name the data folder with --data.' });
    return undefined;
  }
  const parsed = readYamlFile(file, configSchema);
  problems.push(...parsed.problems);
  return parsed.value;
}

export function loadConfig(dataDir: string): Config {
  const problems: Problem[] = [];
  const config = readConfig(dataDir, problems);
  if (!config) throw new InvalidData(problems);
  return config;
}

export function readSites(dataDir: string, problems: Problem[]): Site[] {
  const sites = readYamlFolder(join(dataDir, "sites"), siteSchema, problems);
  const fileByKey = new Map<string, string>();
  for (const { url, file, lineOf } of sites) {
    const key = siteKey(new URL(url));
    const first = fileByKey.get(key);
    if (first)
      problems.push({ file, line: lineOf(["url"]), message: `lists the same site as ${first}. Keep one of the two.` });
    else fileByKey.set(key, file);
  }
  return sites;
}

export function readRemovals(dataDir: string, problems: Problem[]): Removal[] {
  return readYamlFolder(join(dataDir, "removals"), removalSchema, problems);
}

/** The sites that no removal covers. */
export function activeSites({ sites, removals }: Registry): Site[] {
  const { isRemovedSite } = createScope(sites, removals);
  return sites.filter(({ url }) => !isRemovedSite(new URL(url)));
}

/** Throws `InvalidData` with all problems of all files. */
export function loadRegistry(dataDir: string): Registry {
  const problems: Problem[] = [];
  const config = readConfig(dataDir, problems);
  const sites = readSites(dataDir, problems);
  const removals = readRemovals(dataDir, problems);
  if (!config || problems.length > 0) throw new InvalidData(problems);
  return { dataDir, config, sites, removals };
}
