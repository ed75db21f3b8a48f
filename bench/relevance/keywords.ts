/** Short queries that people wrote: the entries of a manual's own index, each with the pages that it names. */
import { hash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type BenchQuery, type BenchSite, toSite } from "./pages.ts";

type Manual = { package: string; root: string; queries: { query: string; pages: string[] }[] };

/** These hold the answers. */
const INDEX_PAGE = /(?:bookindex|noscript)\.html$/;
const INDEX_ENTRY = /<meta itemprop="keywords"[^>]*>/g;

/** No figure of the ranking was chosen with the queries for this third of the pages in view. */
const isHeldOut = (path: string): boolean => hash("sha256", path, "buffer").readUInt8() % 3 === 0;

/** `packages` has a folder for each manual, with its Debian package unpacked in it. */
export function* readManuals(file: string, packages: string): Generator<{ site: BenchSite; tasks: BenchQuery[] }> {
  const manuals: Manual[] = JSON.parse(readFileSync(file, "utf8"));
  for (const { package: name, root, queries } of manuals) {
    const folder = join(packages, name, root);
    const paths = globSync("**/*.html", { cwd: folder }).filter((path) => !INDEX_PAGE.test(path));
    if (paths.length === 0) throw new Error(`${folder} has no pages. Unpack ${name} there with dpkg-deb -x.`);
    const read = (path: string): Buffer =>
      Buffer.from(readFileSync(join(folder, path), "utf8").replace(INDEX_ENTRY, ""));
    const site = toSite(
      "manual.example",
      paths
        .sort()
        .values()
        .map((path) => [`./${path}`, read(path)]),
    );
    const language = name.endsWith("-de") ? "de" : "en";
    const tasks = queries.map(({ query, pages }) => ({
      group: `${name}, ${pages.some(isHeldOut) ? "held out" : "tuned on"}`,
      query,
      urls: pages.map((path) => new URL(path, site.url).href),
      language,
    }));
    yield { site, tasks };
  }
}
