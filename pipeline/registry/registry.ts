import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.ts";
import { allowForBrokenFiles, type WithheldSite } from "./broken-files.ts";
import { mergeDuplicates } from "./duplicates.ts";
import { type Named, readYamlFile, readYamlFolder } from "./files.ts";
import { formatProblem, InvalidData, type Problem } from "./problems.ts";
import { type RemovalFields, removalSchema } from "./removal-schema.ts";
import { type Config, configSchema, type SiteFields, siteSchemaFor } from "./schemas.ts";

export type Site = Named<SiteFields>;
export type Removal = Named<RemovalFields>;

/** Everything that people have written in a data folder. */
export type Registry = {
  dataDir: string;
  config: Config;
  sites: Site[];
  removals: Removal[];
  /** The files that list a site a second time. `sites` has each site once, with the exclusions of all its files. */
  duplicates?: Problem[];
  /** What is wrong with the files that could not be read. */
  problems?: Problem[];
  /** The sites that those files are about. They are not among `sites`, and keep their stored data. */
  withheld?: WithheldSite[];
};

/** What could be read of a data folder. A file with a problem is left out. */
export type Reading = Required<Omit<Registry, "config">> & { config?: Config };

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

/** The files that list a site a second time are noted in `duplicates`. */
export function readSites(
  dataDir: string,
  problems: Problem[],
  duplicates: Problem[] = problems,
  config?: Config,
): Site[] {
  return mergeDuplicates(readYamlFolder(join(dataDir, "sites"), siteSchemaFor(config), problems), duplicates);
}

export function readRemovals(dataDir: string, problems: Problem[]): Removal[] {
  return readYamlFolder(join(dataDir, "removals"), removalSchema, problems);
}

export function readRegistry(dataDir: string): Reading {
  const configProblems: Problem[] = [];
  const [siteProblems, removalProblems, duplicates]: [Problem[], Problem[], Problem[]] = [[], [], []];
  const config = readConfig(dataDir, configProblems);
  const sites = readSites(dataDir, siteProblems, duplicates, config);
  const removals = readRemovals(dataDir, removalProblems);
  return {
    dataDir,
    config,
    ...allowForBrokenFiles({ sites, removals }, { sites: siteProblems, removals: removalProblems }),
    problems: [...configProblems, ...siteProblems, ...removalProblems],
    duplicates,
  };
}

/** Then nothing tells which sites are listed or what is removed. */
export function hasUnreadableFolder({ dataDir, problems }: Pick<Reading, "dataDir" | "problems">): boolean {
  return problems.some(({ file }) => file === join(dataDir, "sites") || file === join(dataDir, "removals"));
}

// A running crawl loads the registry again at every change.
const warned = new Set<string>();

/**
 * For the commands that have to go on although a site's or a removal's file is broken, so that no removal is held up.
 * They end with `failOnProblems`. Throws `InvalidData` where the config or a whole folder cannot be read.
 */
export function loadUsableRegistry(dataDir: string): Registry {
  const { config, ...reading } = readRegistry(dataDir);
  if (!config || hasUnreadableFolder(reading)) throw new InvalidData(reading.problems);
  // Two requests that are each valid can list a site twice, so that is no failure.
  for (const warning of reading.duplicates.map(formatProblem)) {
    if (!warned.has(warning)) console.warn(`Warning: ${warning}`);
    warned.add(warning);
  }
  return { ...reading, config };
}

export function failOnProblems({ problems = [], withheld = [] }: Registry): void {
  if (problems.length === 0) return;
  const ids = withheld.map(({ id }) => id).join(", ");
  const outcome = ids && ` Until then, these sites are neither crawled nor shown, and keep their stored data: ${ids}.`;
  throw new UserError(`${problems.map(formatProblem).join("\n")}\nEverything else was done. Mend the above.${outcome}`);
}

/** Throws `InvalidData` with all problems of all files. */
export function loadRegistry(dataDir: string): Registry {
  const registry = loadUsableRegistry(dataDir);
  if (registry.problems?.length) throw new InvalidData(registry.problems);
  return registry;
}
