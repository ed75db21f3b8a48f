import { existsSync } from "node:fs";
import { join } from "node:path";
import { siteKey } from "../policy/address.ts";
import { type Named, readYamlFile, readYamlFolder } from "./files.ts";
import { formatProblem, InvalidData, type Problem } from "./problems.ts";
import { type RemovalFields, removalSchema } from "./removal-schema.ts";
import { type Config, configSchema, type SiteFields, siteSchema } from "./schemas.ts";
import { createScope } from "./scope.ts";

export type Site = Named<SiteFields>;
export type Removal = Named<RemovalFields>;

/** Everything that people have written in a data folder. */
export type Registry = {
  dataDir: string;
  config: Config;
  sites: Site[];
  removals: Removal[];
  /** The files that list a site a second time. They are not among `sites`. */
  duplicates?: Problem[];
};

/** What could be read of a data folder. A file with a problem is left out. */
export type Reading = Omit<Registry, "config"> & { config?: Config; problems: Problem[]; duplicates: Problem[] };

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

/** Of several files for one site, the first by name counts. */
export function readSites(dataDir: string, problems: Problem[], duplicates: Problem[] = problems): Site[] {
  const byKey = new Map<string, Site>();
  for (const site of readYamlFolder(join(dataDir, "sites"), siteSchema, problems)) {
    const key = siteKey(new URL(site.url));
    const first = byKey.get(key);
    if (first) {
      const message = `lists the same site as ${first.file}, and is ignored. Keep one of the two.`;
      duplicates.push({ file: site.file, line: site.lineOf(["url"]), message });
    } else byKey.set(key, site);
  }
  return [...byKey.values()];
}

export function readRemovals(dataDir: string, problems: Problem[]): Removal[] {
  return readYamlFolder(join(dataDir, "removals"), removalSchema, problems);
}

/** The sites that no removal covers. */
export function activeSites({ sites, removals }: Registry): Site[] {
  const { isRemovedSite } = createScope(sites, removals);
  return sites.filter(({ url }) => !isRemovedSite(new URL(url)));
}

export function readRegistry(dataDir: string): Reading {
  const [problems, duplicates]: [Problem[], Problem[]] = [[], []];
  const config = readConfig(dataDir, problems);
  const sites = readSites(dataDir, problems, duplicates);
  return { dataDir, config, sites, removals: readRemovals(dataDir, problems), problems, duplicates };
}

// A running crawl loads the registry again at every change.
const warned = new Set<string>();

/**
 * Throws `InvalidData` with all problems of all files. A site that is listed twice only gets a warning: two requests
 * that are each valid can bring that about, and it must not hold up a removal.
 */
export function loadRegistry(dataDir: string): Registry {
  const { config, problems, ...rest } = readRegistry(dataDir);
  if (!config || problems.length > 0) throw new InvalidData(problems);
  for (const warning of rest.duplicates.map(formatProblem)) {
    if (!warned.has(warning)) console.warn(`Warning: ${warning}`);
    warned.add(warning);
  }
  return { ...rest, config };
}
