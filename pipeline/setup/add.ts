/** Decides what becomes of each wish, and writes the new sites' files: all of them, or none. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { codeOf } from "../errors.ts";
import { bareHost, enclosingSiteKeys, isWithin, siteId, siteKey } from "../policy/address.ts";
import { createScope } from "../policy/scope.ts";
import type { Registry } from "../registry/registry.ts";
import { cannotWrite } from "../store/atomic.ts";
import { homeFolderOf, isHostRoot } from "./boundary.ts";
import type { Tools } from "./landing.ts";
import type { Wish } from "./lists/wish.ts";
import { type Found, findStart } from "./start-address.ts";
import { yamlText } from "./yaml-text.ts";

export type NewSite = { file: string; url: string; name?: string; tags: string[]; warnings: string[] };

/** A wish that makes no new file. */
export type Passed = { wish: Wish; kind: "known" | "refused" | "unreachable"; why: string };

export type AddOptions = { exact?: boolean; fetching?: Omit<Tools, "isRemoved">; onChecked?: () => void };

const AT_ONCE = 100;
const MAX_TAGS = 20;

/** A host is shared where a listed site has a folder on it, or the list gives different names to its addresses. */
function sharedHosts({ sites }: Registry, wishes: Wish[]): Set<string> {
  const withFolder = sites.map(({ url }) => new URL(url)).filter((url) => !isHostRoot(url));
  const named = Map.groupBy(
    wishes.filter(({ name }) => name),
    ({ url }) => bareHost(url),
  );
  const withNames = [...named].filter(([, own]) => new Set(own.map(({ name }) => name)).size > 1);
  return new Set([...withFolder.map(bareHost), ...withNames.map(([host]) => host)]);
}

export async function planAdditions(
  registry: Registry,
  wishes: Wish[],
  { exact, fetching, onChecked }: AddOptions,
): Promise<{ added: NewSite[]; passed: Passed[] }> {
  const scope = createScope(registry.sites, registry.removals);
  const declined = createScope(
    [],
    registry.config.declined.map((site) => ({ site })),
  );
  const listed = new Map(registry.sites.map((site) => [siteKey(new URL(site.url)), site]));
  const shared = sharedHosts(registry, wishes);
  const tools = fetching && { ...fetching, isRemoved: scope.isRemoved };

  function obstacleTo(url: URL, wish: Wish): Passed | undefined {
    if (scope.isRemovedSite(url)) {
      return { wish, kind: "refused", why: `${url.href} was removed. A removal wins until its file is deleted.` };
    }
    const holder = scope.siteOf(wish.url);
    // A page of a listed folder is no reason to list what lies above that folder.
    const site =
      listed.get(siteKey(url)) ??
      (holder &&
      isWithin(new URL(holder.url), url) &&
      !isWithin(url, wish.url) &&
      !isHostRoot(homeFolderOf(wish.url) ?? wish.url)
        ? holder
        : undefined);
    if (site) return { wish, kind: "known", why: `is already listed as ${site.url}, in ${site.file}.` };
    if (!declined.isRemovedSite(url)) return undefined;
    return { wish, kind: "refused", why: `${url.href} is declined. Take it off "declined" in the config first.` };
  }

  const searches = new Map<string, Promise<Found>>();
  const outcomes = await pLimit(AT_ONCE).map(
    wishes,
    async (wish): Promise<Passed | { wish: Wish; url: URL; warnings: string[] }> => {
      try {
        const known = obstacleTo((!exact && homeFolderOf(wish.url)) || wish.url, wish);
        if (known) return known;
        const key = `${wish.kind} ${wish.typed}`;
        const search =
          searches.get(key) ?? findStart(wish, { tools, exact, isShared: (url) => shared.has(bareHost(url)) });
        searches.set(key, search);
        const found = await search;
        if (!found.url) return { wish, kind: found.isUnreachable ? "unreachable" : "refused", why: found.why };
        return obstacleTo(found.url, wish) ?? { wish, ...found };
      } finally {
        onChecked?.();
      }
    },
  );

  const ids = new Set(registry.sites.map(({ id }) => id.toLowerCase()));
  const [added, passed] = [new Map<string, NewSite>(), [] as Passed[]];
  for (const outcome of outcomes) {
    if ("why" in outcome) {
      passed.push(outcome);
      continue;
    }
    const { wish, url, warnings } = outcome;
    const twin = added.get(siteKey(url));
    if (twin) {
      twin.name ??= wish.name;
      twin.tags = [...new Set([...twin.tags, ...wish.tags])].slice(0, MAX_TAGS);
      passed.push({ wish, kind: "known", why: `is given more than once, and listed as ${twin.url}.` });
      continue;
    }
    let id = siteId(url);
    for (let number = 2; ids.has(id); number++) id = `${siteId(url)}-${number}`;
    ids.add(id);
    const file = join(registry.dataDir, "sites", `${id}.yaml`);
    added.set(siteKey(url), { file, url: url.href, name: wish.name, tags: wish.tags, warnings });
  }

  const all = new Map<string, { url: string }>([...listed, ...added]);
  for (const [key, { url }] of all) {
    const outerKey = enclosingSiteKeys(new URL(url)).find((other) => other !== key && all.has(other)) ?? "";
    if (added.has(key) && outerKey)
      added
        .get(key)
        ?.warnings.push(`it lies within ${all.get(outerKey)?.url}, and takes over the pages below its own path.`);
    else added.get(outerKey)?.warnings.push(`it encloses the listed ${url}, which keeps its own pages.`);
  }
  return { added: [...added.values()], passed };
}

export function writeSites({ dataDir }: Registry, sites: NewSite[]): void {
  const written: string[] = [];
  mkdirSync(join(dataDir, "sites"), { recursive: true });
  for (const { file, url, name, tags } of sites) {
    try {
      writeFileSync(file, yamlText({ url, name, tags: tags.length > 0 ? tags : undefined }), { flag: "wx" });
      written.push(file);
    } catch (error) {
      if (codeOf(error) !== "EEXIST") written.push(file);
      for (const own of written) rmSync(own, { force: true });
      throw cannotWrite(file, error);
    }
  }
}
