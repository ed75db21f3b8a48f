/** data/crawl/: a file per site, and beside it a journal while the site is being crawled. */
import { randomUUID } from "node:crypto";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "./atomic.ts";
import { deserialise, FORMAT, type Header, parseHeader, serialise, summarise } from "./format.ts";
import { appendChange, type Change, replay } from "./journal.ts";
import type { SiteSummary, StoredSite } from "./types.ts";

/** Records one change after a site was written. */
export type Journal = (change: Omit<Change, "revision">) => void;

export type Store = {
  folder: string;
  /** The file that holds all of a site once its crawl has ended. */
  fileOf: (id: string) => string;
  ids: () => string[];
  /** An empty site where nothing is stored. Throws a `UserError` for a damaged file or a newer format. */
  read: (id: string) => StoredSite;
  /** Reads only the first line, unless a crawl of the site was cut off. */
  summary: (id: string) => SiteSummary;
  isInterrupted: (id: string) => boolean;
  write: (id: string, site: StoredSite) => Journal;
  /** A journal for the file as it is; undefined where there is no file, one of an older format, or a journal already. */
  resume: (id: string) => Journal | undefined;
  rename: (id: string, newId: string) => void;
  delete: (id: string) => void;
};

const ENDING = ".jsonl";

function firstLine(file: string): string {
  const descriptor = openSync(file, "r");
  try {
    const chunk = Buffer.allocUnsafe(16 * 1024);
    const start = chunk.subarray(0, readSync(descriptor, chunk));
    const text = start.includes(10) ? start.toString("utf8", 0, start.indexOf(10)) : readFileSync(file, "utf8");
    return text.split("\n", 1)[0] ?? "";
  } finally {
    closeSync(descriptor);
  }
}

export function openStore(dataDir: string): Store {
  const folder = join(dataDir, "crawl");
  const fileOf = (id: string): string => join(folder, id + ENDING);
  const journalOf = (id: string): string => join(folder, `${id}.journal`);
  const isInterrupted = (id: string): boolean => existsSync(journalOf(id));

  function read(id: string): StoredSite {
    const file = fileOf(id);
    if (!existsSync(file)) return { state: {}, records: [] };
    // A buffer decodes UTF-8 three times as fast as readFileSync does.
    const { header, records } = deserialise(file, readFileSync(file).toString());
    return replay(journalOf(id), header.revision, { state: header.state, records });
  }

  function headerOf(id: string): Header | undefined {
    const file = fileOf(id);
    return existsSync(file) && !isInterrupted(id) ? parseHeader(file, firstLine(file)) : undefined;
  }

  function journalFor(id: string, revision: string): Journal {
    const file = journalOf(id);
    return (change) => appendChange(file, { revision, ...change });
  }

  return {
    folder,
    fileOf,
    read,
    isInterrupted,
    ids: () =>
      (existsSync(folder) ? readdirSync(folder) : [])
        .filter((name) => name.endsWith(ENDING) && !name.startsWith("."))
        .map((name) => name.slice(0, -ENDING.length))
        .sort(),
    summary: (id) => headerOf(id) ?? summarise(read(id)),
    write(id, site) {
      const revision = randomUUID().slice(0, 8);
      writeAtomically(fileOf(id), serialise(site, revision));
      rmSync(journalOf(id), { force: true });
      return journalFor(id, revision);
    },
    resume(id) {
      const header = headerOf(id);
      return header?.format === FORMAT ? journalFor(id, header.revision) : undefined;
    },
    rename(id, newId) {
      if (isInterrupted(id)) renameSync(journalOf(id), journalOf(newId));
      renameSync(fileOf(id), fileOf(newId));
    },
    delete(id) {
      for (const file of [journalOf(id), join(folder, `.${id}${ENDING}.tmp`), fileOf(id)])
        rmSync(file, { force: true });
    },
  };
}
