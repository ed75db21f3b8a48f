import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../errors.ts";
import { siteId, siteKey } from "../policy/address.ts";
import { SHOW } from "../policy/limits.ts";
import { allowForBrokenFiles, type WithheldSite } from "./broken-files.ts";
import { type Folder, type Named, readYamlFile, readYamlFolder } from "./files.ts";
import { didYouMean, formatProblem, InvalidData, type Problem, quote } from "./problems.ts";
import {
  type Config,
  configSchema,
  type RemovalFields,
  removalSchema,
  type SiteFields,
  siteSchema,
  siteSchemaFor,
} from "./schemas.ts";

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

function readConfig(dataDir: string): { value?: Config; problems: Problem[] } {
  const file = configFile(dataDir);
  const message = 'does not exist. Run "findling init", or name the data folder with --data.';
  return existsSync(file) ? readYamlFile(file, configSchema) : { problems: [{ file, message }] };
}

export function loadConfig(dataDir: string): Config {
  const { value, problems } = readConfig(dataDir);
  if (!value) throw new InvalidData(problems);
  return value;
}

/** A broken file counts too. */
export function hasSiteFiles(dataDir: string): boolean {
  const { files, problems } = readYamlFolder(join(dataDir, "sites"), siteSchema);
  return files.length + problems.length > 0;
}

export function readRemovals(dataDir: string): Folder<RemovalFields> {
  return readYamlFolder(join(dataDir, "removals"), removalSchema);
}

export function readRegistry(dataDir: string): Reading {
  const { value: config, problems: configProblems } = readConfig(dataDir);
  const [sites, removals] = [readYamlFolder(join(dataDir, "sites"), siteSchemaFor(config)), readRemovals(dataDir)];
  const duplicates: Problem[] = [];
  const usable = allowForBrokenFiles({ ...sites, files: mergeDuplicates(sites.files, duplicates) }, removals);
  const problems = [...configProblems, ...sites.problems, ...removals.problems];
  return { dataDir, config, ...usable, problems, duplicates };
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

// RFC 2606 and RFC 6761: names that can never be reached.
const RESERVED = /(^|[.@])(example(\.(com|org|net))?|test|invalid|localhost)$/i;
const FILLER =
  /^[\W_]*$|^[<[{].*[>\]}]$|^(to ?do|tbd|n\/?a|x{3,}|change ?me|placeholder|name|address|adresse)$|^(your|dein|ihr)e? (name|ad)|mustermann|musterfrau|musterstra|j(ohn|ane) doe/i;

/** A site owner has to be able to find out who is crawling, and to reach them. */
export function contactFault({ config, dataDir }: Pick<Registry, "config" | "dataDir">): string | undefined {
  const { operator, url } = config;
  const placeholders = [
    RESERVED.test(new URL(url).hostname) && "url",
    operator && FILLER.test(operator.name) && "operator.name",
    operator && FILLER.test(operator.address) && "operator.address",
    operator && RESERVED.test(operator.email) && "operator.email",
  ].filter(Boolean);
  if (operator && placeholders.length === 0) return undefined;
  const cause = operator ? `the contact holds placeholders: ${placeholders.join(", ")}` : '"operator" is missing';
  return `${configFile(dataDir)}: ${cause}. Site owners must be able to reach whoever crawls them, so give the real url and the operator's name, address and email first.`;
}

export function requireContact(registry: Registry): void {
  const fault = contactFault(registry);
  if (fault) throw new UserError(fault);
}

/** Returns a function that gives each new site an id that no other has. */
export function freeIds(sites: Site[]): (url: URL) => string {
  const taken = new Set(sites.map(({ id }) => id.toLowerCase()));
  const nextNumbers = new Map<string, number>();
  return (url) => {
    const usual = siteId(url);
    let [id, number] = [usual, nextNumbers.get(usual) ?? 2];
    while (taken.has(id)) id = `${usual}-${number++}`;
    nextNumbers.set(usual, number);
    taken.add(id);
    return id;
  };
}

/** How far a file's name agrees with the one that `findling add` would give it. */
function agreement({ id, url }: Site): number {
  const usual = siteId(new URL(url));
  if (id === usual) return Infinity;
  return [...`${id.toLowerCase()}\n`].findIndex((letter, index) => letter !== usual[index]);
}

function merge(first: Site, files: Site[]): Site {
  const lengths = files.flatMap(({ excerptLength }) => excerptLength ?? []);
  const shortest = Math.min(...lengths, first.excerptLength ?? SHOW.excerptLength);
  const restricted = {
    ...first,
    exclude: [...new Set(files.flatMap(({ exclude }) => exclude))],
    excerptLength: lengths.length > 0 ? shortest : undefined,
  };
  if (agreement(first) === Infinity) return restricted;
  // Nothing tells which file is the real one, so the site gets only what all of them give it.
  const haveOneOwner = files.every(({ owner }) => isDeepStrictEqual(owner, first.owner));
  return {
    ...restricted,
    maxPages: Math.min(...files.map(({ maxPages }) => maxPages)),
    owner: haveOneOwner ? first.owner : undefined,
    aiSummaries: files.every(({ aiSummaries }) => aiSummaries),
  };
}

/** Several files for one site become one site, so that a second file neither lifts an exclusion nor gains a privilege. */
function mergeDuplicates(files: Site[], duplicates: Problem[]): Site[] {
  const groups = Map.groupBy(files, ({ url }) => siteKey(new URL(url)));
  return Array.from(groups.values(), (group) => {
    const first = group.reduce((best, file) => (agreement(file) > agreement(best) ? file : best));
    for (const { file, lineOf } of group.filter((other) => other !== first)) {
      const message = `lists the same site as ${first.file}, and can only restrict it. Keep one of the two.`;
      duplicates.push({ file, line: lineOf(["url"]), message });
    }
    return group.length > 1 ? merge(first, group) : first;
  });
}

/** All sites where no id is given. */
export function sitesWithIds(sites: Site[], ids: string[] = []): Site[] {
  const known = sites.map(({ id }) => id);
  for (const id of ids.filter((wanted) => !known.includes(wanted))) {
    const advice = didYouMean(id, known, "An id is the name of a site's file, without .yaml.");
    throw new UserError(`No site has the id ${quote(id)}. ${advice}`);
  }
  return ids.length > 0 ? sites.filter(({ id }) => ids.includes(id)) : sites;
}
