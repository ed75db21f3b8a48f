/** Spreads real sites over many hosts, and writes the same text for stock Pagefind. */
import { globSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parsePage } from "../../pipeline/extract/page.ts";
import { REQUEST } from "../../pipeline/policy/limits.ts";
import { addHost, withoutCanonical } from "./web.ts";

type Slice = { tag: string; files: string[] };

const STUB_BYTES = 1000;

/** 200 hosts up to 10,000 pages; from there on, 50 pages a host. */
export function hostsFor(pages: number): number {
  return Math.min(Math.floor(pages / 2), Math.max(200, Math.round(pages / 50)));
}

/** A folder's pages, without the stubs that only redirect. */
export function htmlFiles(folder: string): string[] {
  return globSync("**/*.html", { cwd: folder })
    .sort()
    .map((path) => resolve(folder, path))
    .filter((file) => {
      const size = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
      return size > STUB_BYTES && size <= REQUEST.pageBytes;
    });
}

export const tagOf = (folder: string): string => basename(resolve(folder)).replace(/\W+/g, "-");

/** Runs of neighbouring files. */
function slice(folders: string[], length: number): Slice[] {
  return folders.flatMap((folder) => {
    const [files, tag] = [htmlFiles(folder), tagOf(folder)];
    return Array.from({ length: Math.floor(files.length / length) }, (_, at) => ({
      tag,
      files: files.slice(at * length, (at + 1) * length),
    }));
  });
}

const nameOf = (file: string, position: number): string => `${position}-${basename(file).replace(/[^\w.-]/g, "-")}`;

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

function stockPage(bytes: Uint8Array, url: string): string {
  const { title, language, text } = parsePage({ bytes, url });
  return `<!doctype html><html lang="${language}"><title>${escaped(title)}</title><body><h1>${escaped(title)}</h1><p>${escaped(text)}</p></body></html>`;
}

/**
 * Smaller corpora take slices at even steps; a larger one takes each slice on several hosts. A link to a file on
 * another host leads there, and one to a file that is on none leads to an unlisted host.
 * Returns the number of distinct real pages.
 */
export function writeCorpus(folders: string[], pages: number, folder: string): number {
  const hosts = hostsFor(pages);
  const slices = slice(folders, Math.round(pages / hosts) - 1);
  const chosen = Array.from({ length: hosts }, (_, index) => ({
    ...(slices[Math.floor((index * slices.length) / hosts)] as Slice),
    host: `h${index}.example`,
  }));
  const addresses = new Map(
    chosen.flatMap(({ host, files }) => files.map((file, at) => [file, `http://${host}/${nameOf(file, at)}`])),
  );

  for (const { host, files, tag } of chosen) {
    const own = new Map(files.map((file, at) => [file, nameOf(file, at)]));
    const served = new Map<string, Uint8Array>();
    mkdirSync(join(folder, "stock", host), { recursive: true });
    for (const [file, name] of own) {
      const html = readFileSync(file, "latin1").replace(
        /\b(href|src)="(?![a-z]+:|#|\/\/)([^"#]+)/g,
        (_, attribute, href) => {
          const target = join(dirname(file), href);
          return `${attribute}="${own.get(target) ?? addresses.get(target) ?? `http://elsewhere.example/${basename(href)}`}`;
        },
      );
      const bytes = withoutCanonical(html);
      served.set(name, bytes);
      writeFileSync(join(folder, "stock", host, name), stockPage(bytes, `http://${host}/${name}`));
    }
    addHost(folder, host, served, { tag });
  }
  return addresses.size;
}
