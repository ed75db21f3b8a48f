/** Decides what becomes of each given address, and writes the new sites' files: all of them, or none. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { codeOf } from "../errors.ts";
import { bareHost, enclosingSiteKeys, isWithin, siteKey } from "../policy/address.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import { yamlText } from "../registry/files.ts";
import { freeIds, type Registry } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import { cannotWrite } from "../store/atomic.ts";
import { homeFolderOf, isHostRoot } from "./boundary.ts";
import type { Tools } from "./landing.ts";
import { type GivenSite, joinTags } from "./lists/read.ts";
import { type Found, findStart, firstAddressOf, type StartOptions } from "./start-address.ts";

type Texts = Pick<GivenSite, "name" | "description" | "tags">;
export type NewSite = Texts & { file: string; url: string; warnings: string[] };

/** An address that makes no new file. */
export type Skipped = { given: GivenSite; kind: "known" | "refused" | "unreachable"; why: string };

type Accepted = { given: GivenSite; url: URL; warnings: string[] };

export type AddOptions = { exact?: boolean; fetching?: Omit<Tools, "isRemoved">; onChecked?: () => void };

const AT_ONCE = 300;

/** A host is shared where a listed site has a folder on it, or the list gives different names to its addresses. */
function sharedHosts({ sites }: Registry, list: GivenSite[]): Set<string> {
  const withFolder = sites.map(({ url }) => new URL(url)).filter((url) => !isHostRoot(url));
  const named = Map.groupBy(
    list.filter(({ name }) => name),
    ({ url }) => bareHost(url),
  );
  const withNames = [...named].filter(([, own]) => new Set(own.map(({ name }) => name)).size > 1);
  return new Set([...withFolder.map(bareHost), ...withNames.map(([host]) => host)]);
}

/** Returns a function that tells whether a site is already listed, removed or declined. */
function obstacleFinder({ config, sites, removals }: Registry): (site: URL, given: GivenSite) => Skipped | undefined {
  const [{ siteOf }, removed] = [createSiteLookup(sites), createRemovals(removals)];
  const declined = createRemovals(config.declined.map((site) => ({ site })));
  return (url, given) => {
    if (removed.coversSite(url)) {
      return { given, kind: "refused", why: "it was removed, and a removal wins until its file is deleted." };
    }
    // An address within a listed folder belongs to that site, even if it was taken for a page of the whole host.
    const listed = [siteOf(url), siteOf(given.url)].find((site) => site && isWithin(new URL(site.url), url));
    if (listed) return { given, kind: "known", why: `is already listed as ${listed.url}, in ${listed.file}.` };
    if (!declined.coversSite(url)) return undefined;
    return { given, kind: "refused", why: `${url.href} is declined. Take it off "declined" in the config first.` };
  };
}

function lookUp(
  registry: Registry,
  list: GivenSite[],
  { exact, fetching, onChecked }: AddOptions,
): Promise<(Skipped | Accepted)[]> {
  const [obstacleTo, shared] = [obstacleFinder(registry), sharedHosts(registry, list)];
  const tools = fetching && { ...fetching, isRemoved: createRemovals(registry.removals).covers };
  const start: StartOptions = { tools, exact, isShared: (url) => shared.has(bareHost(url)) };
  const searches = new Map<string, Promise<Found>>();

  async function decide(given: GivenSite): Promise<Skipped | Accepted> {
    const first = firstAddressOf(given, start) ?? given.url;
    const known = obstacleTo((!exact && homeFolderOf(first)) || first, given);
    if (known) return known;
    const key = `${given.kind} ${given.address}`;
    const finding = searches.get(key) ?? findStart(given, start);
    searches.set(key, finding);
    const found = await finding;
    if (!found.url) return { given, kind: found.isUnreachable ? "unreachable" : "refused", why: found.why };
    return obstacleTo(found.url, given) ?? { given, ...found };
  }

  return pLimit(AT_ONCE).map(list, (given) => decide(given).finally(onChecked));
}

function warnOfNesting({ sites }: Registry, added: Map<string, NewSite>): void {
  const all = new Map<string, { url: string }>([
    ...sites.map((site) => [siteKey(new URL(site.url)), site] as const),
    ...added,
  ]);
  for (const [key, { url }] of all) {
    const outer = enclosingSiteKeys(new URL(url)).find((other) => other !== key && all.has(other));
    if (!outer) continue;
    const inner = added.get(key);
    if (inner)
      inner.warnings.push(`it lies within ${all.get(outer)?.url}, and takes over the pages below its own path.`);
    else added.get(outer)?.warnings.push(`it encloses the listed ${url}, which keeps its own pages.`);
  }
}

export async function planAdditions(
  registry: Registry,
  list: GivenSite[],
  options: AddOptions,
): Promise<{ added: NewSite[]; skipped: Skipped[] }> {
  const freeId = freeIds(registry.sites);
  const freeFile = (url: URL): string => join(registry.dataDir, "sites", `${freeId(url)}.yaml`);
  const [added, skipped] = [new Map<string, NewSite>(), [] as Skipped[]];

  for (const outcome of await lookUp(registry, list, options)) {
    if ("why" in outcome) {
      skipped.push(outcome);
      continue;
    }
    const { given, url, warnings } = outcome;
    const { name, description, tags } = given;
    const earlier = added.get(siteKey(url));
    if (earlier) {
      earlier.name ??= name;
      earlier.description ??= description;
      earlier.tags = joinTags(earlier.tags, tags);
      skipped.push({ given, kind: "known", why: `is given more than once, and listed as ${earlier.url}.` });
    } else added.set(siteKey(url), { file: freeFile(url), url: url.href, name, description, tags, warnings });
  }
  warnOfNesting(registry, added);
  return { added: [...added.values()], skipped };
}

export function writeSites({ dataDir }: Registry, sites: NewSite[]): void {
  const written: string[] = [];
  mkdirSync(join(dataDir, "sites"), { recursive: true });
  for (const { file, url, name, description, tags } of sites) {
    try {
      writeFileSync(file, yamlText({ url, name, description, tags: tags.length > 0 ? tags : undefined }), {
        flag: "wx",
      });
      written.push(file);
    } catch (error) {
      if (codeOf(error) !== "EEXIST") written.push(file);
      for (const own of written) rmSync(own, { force: true });
      throw cannotWrite(file, error);
    }
  }
}
