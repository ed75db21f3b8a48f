import { parseAddress } from "../../pipeline/policy/address.ts";
import { loadUsableRegistry, readRegistry } from "../../pipeline/registry/registry.ts";
import { eraseForbidden } from "../../pipeline/removal/erase.ts";
import { wordsOfName } from "../../pipeline/removal/names.ts";
import { remove } from "../../pipeline/removal/remove.ts";
import { readFiles } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page, type Routes } from "../support/web.ts";

export const SITE_FILE = "sites/a.example.yaml";
export const siteFile = (exclude: string[] = []) => `url: http://a.example/\nexclude: ${JSON.stringify(exclude)}\n`;

const paragraphs = (...sentences: string[]) => sentences.map((sentence) => `<p>${sentence}</p>`).join("");
export const article = (title: string, sentences: string[], options = {}) =>
  page(title, { body: paragraphs(...sentences), ...options });

export const ROUTES = ["remove", "remove --private", "a removal file", "an exclusion"] as const;

/** a.example after one crawl. Routes are given by path, and unless one is for "/", the start page links to them all. */
export async function crawledSite(paths: Routes, files: Record<string, string> = {}) {
  const routes = Object.entries({ "/": page("Start", { links: Object.keys(paths) }), ...paths });
  const world = await installation(
    Object.fromEntries(routes.map(([path, route]) => [path.startsWith("/") ? `a.example${path}` : path, route])),
    { [SITE_FILE]: siteFile(), ...files },
  );
  await world.crawl();
  const excluded: string[] = [];
  let written = 0;

  /** The step of a build that erases. */
  const build = () => eraseForbidden(loadUsableRegistry(world.dataDir), world.store, world.clock.now());

  function removeNow(path: string, { wholeSite = false, hashed = false, words = "" } = {}) {
    const url = parseAddress(`a.example${path}`);
    return remove(readRegistry(world.dataDir), {
      url,
      wholeSite,
      hashed,
      words: words ? wordsOfName(words) : undefined,
    });
  }

  /** Only the command erases by itself. A file takes effect with the next build or crawl. */
  function takeOut(path: string, route: (typeof ROUTES)[number]) {
    if (route === "a removal file")
      world.write({ [`removals/${written++}.yaml`]: `page: "http://a.example${path}"\n` });
    else if (route === "an exclusion") world.write({ [SITE_FILE]: siteFile(excluded.concat(`${path}$`)) });
    else removeNow(path, { hashed: route === "remove --private" });
    if (route === "an exclusion") excluded.push(`${path}$`);
  }

  return {
    ...world,
    build,
    takeOut,
    remove: removeNow,
    serve: (path: string, route: Routes[string]) => Object.assign(world.web.routes, { [`a.example${path}`]: route }),
    paths: () => world.indexed().map((address) => address.replace("a.example", "")),
    everything: () => Object.entries(readFiles(world.dataDir)).join("\n"),
  };
}
