/** Turns files into pages, as the crawler would. */
import { globSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { PublishedPage, PublishedSite } from "../../pipeline/catalog/types.ts";
import { SHOW } from "../../pipeline/policy/limits.ts";
import { readPage } from "../../pipeline/read/page.ts";

export type BenchPage = PublishedPage & { text: string };
export type BenchSite = Omit<PublishedSite, "pages"> & { pages: BenchPage[] };

/** A query, and the pages of which it is meant to find one. */
export type BenchQuery = { group: string; query: string; urls: string[]; language: string };

type Paragraph = { id: string; language: string; title: string; text: string };
type Question = { language: string; question: string; page: string };

export function toSite(host: string, files: Iterable<[path: string, bytes: Uint8Array]>): BenchSite {
  const pages: BenchPage[] = [];
  for (const [path, bytes] of files) {
    const url = new URL(path, `https://${host}/`).href;
    const task = { bytes, url, bot: "Findling", directives: {}, excerptLength: SHOW.excerptLength };
    const { entry, obstacle, refresh, running } = readPage({ ...task, withText: true });
    if (obstacle || refresh) continue;
    pages.push({ ...entry, url, machineWritten: false, isStartPage: path === "", text: running?.text ?? "" });
  }
  const facts = { tags: [], claimed: false, skipped: {}, history: {}, linksTo: [] };
  return { id: host, name: host, url: `https://${host}/`, ...facts, pages };
}

/** All HTML files below a folder, as one site. */
export function readFolder(folder: string): BenchSite {
  const name = basename(resolve(folder)).replace(/\W+/g, "-");
  const paths = globSync("**/*.html", { cwd: folder }).sort();
  return toSite(
    `${name}.example`,
    paths.values().map((path) => [`./${path}`, readFileSync(join(folder, path))]),
  );
}

const escaped = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** Each paragraph becomes the only page of a host. */
export function readQuestions(file: string): { sites: BenchSite[]; tasks: BenchQuery[] } {
  const { pages, questions }: { pages: Paragraph[]; questions: Question[] } = JSON.parse(readFileSync(file, "utf8"));
  const hosts = new Map(pages.map(({ id }, number) => [id, `p${number}.example`]));
  const sites = pages.map(({ id, language, title, text }) => {
    const head = `<!doctype html><html lang="${language}"><title>${escaped(title)}</title>`;
    const body = `<main><h1>${escaped(title)}</h1><p>${escaped(text)}</p></main>`;
    return toSite(hosts.get(id) ?? id, [["", Buffer.from(head + body)]]);
  });
  const tasks = questions.map(({ language, question, page }) => ({
    group: `Questions, ${language}`,
    query: question,
    urls: [`https://${hosts.get(page)}/`],
    language,
  }));
  return { sites, tasks };
}
