/** data/crawl/: a file per site, and beside it a journal while the site is being crawled. */
import { randomUUID } from "node:crypto";
import {
  appendFileSync,
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
} from "node:fs";
import { join } from "node:path";
import type { Problem } from "../registry/problems.ts";
import { cannotWrite, writeAtomically } from "./atomic.ts";
import {
  asDamaged,
  deserialise,
  FORMAT,
  type Header,
  hasRightSum,
  isSoundRecord,
  parseHeader,
  parseLine,
  serialise,
  summarise,
} from "./format.ts";
import { migrate } from "./migrate.ts";
import type { SiteRecord, SiteState, SiteSummary, StoredSite } from "./types.ts";

/** What a crawl has learnt since a site's file was last written. The journal has a line for each, and survives a kill. */
type Change = {
  state?: SiteState;
  put?: SiteRecord;
  drop?: string;
  /** A record was confirmed as it stands. */
  checked?: [url: string, time: string];
};

/** Records one change after a site was written. */
export type Journal = (change: Change) => void;

export type Store = {
  folder: string;
  /** The file that holds all of a site once its crawl has ended. */
  fileOf: (id: string) => string;
  ids: () => string[];
  /** An empty site where nothing is stored. Throws a `UserError` for a newer format. A damaged file gives what is left. */
  read: (id: string) => StoredSite;
  /** Reads only the first line, unless the file needs rewriting. */
  summary: (id: string) => SiteSummary;
  /** The file has a journal beside it, an earlier format or no summary. */
  needsRewriting: (id: string) => boolean;
  /** A damaged file withholds its site until that is crawled again. */
  damageOf: (id: string) => Problem | undefined;
  write: (id: string, site: StoredSite) => Journal;
  /** A journal for the file as it is; undefined where there is no file, or one that needs rewriting. */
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

function replay(journal: string, revision: string, site: StoredSite): StoredSite {
  let { state } = site;
  let isWhole = true;
  const byUrl = new Map(site.records.map((record) => [record.url, record]));
  // What follows the last line break is a line that a kill or a full disk cut short.
  for (const line of journal.split("\n").slice(0, -1)) {
    const change = parseLine<Change & { revision: string }>(line);
    const isSound = change !== undefined && (!change.put || isSoundRecord(change.put));
    isWhole &&= isSound;
    if (!isSound || change.revision !== revision) continue;
    if (change.state) state = { ...change.state, traces: site.state.traces, damaged: site.state.damaged };
    const confirmed = change.checked && byUrl.get(change.checked[0]);
    if (confirmed && change.checked) confirmed.checked = change.checked[1];
    if (change.drop) byUrl.delete(change.drop);
    if (change.put) byUrl.set(change.put.url, change.put);
  }
  const replayed = { state, records: [...byUrl.values()] };
  return isWhole ? replayed : asDamaged(replayed, { cause: "a line of its journal cannot be read" });
}

export function openStore(dataDir: string): Store {
  const folder = join(dataDir, "crawl");
  const fileOf = (id: string): string => join(folder, id + ENDING);
  const journalOf = (id: string): string => join(folder, `${id}.journal`);
  const isInterrupted = (id: string): boolean => existsSync(journalOf(id));

  function read(id: string): StoredSite {
    const file = fileOf(id);
    if (!existsSync(file)) return { state: {}, records: [] };
    const { format, revision, ...written } = deserialise(file, readFileSync(file));
    const site = isInterrupted(id) ? replay(readFileSync(journalOf(id), "utf8"), revision, written) : written;
    return format < FORMAT ? migrate(site) : site;
  }

  function headerOf(id: string): Header | undefined {
    const file = fileOf(id);
    const header = existsSync(file) && !isInterrupted(id) ? parseHeader(file, firstLine(file)) : undefined;
    return header?.format === FORMAT ? header : undefined;
  }

  function journalFor(id: string, revision: string): Journal {
    return ({ state, ...change }) => {
      const line = JSON.stringify({ revision, ...change, state: state && { ...state, traces: undefined } });
      try {
        appendFileSync(journalOf(id), `${line}\n`);
      } catch (error) {
        throw cannotWrite(journalOf(id), error);
      }
    };
  }

  function damageOf(id: string): Problem | undefined {
    const [file, header] = [fileOf(id), headerOf(id)];
    const { damaged } = header && hasRightSum(header, readFileSync(file)) ? header.state : read(id).state;
    if (!damaged) return undefined;
    const message = `the file is damaged: ${damaged.cause}. Its site is not shown until its next crawl, which rebuilds the file.`;
    return { file, line: damaged.line, message };
  }

  const ids = (): string[] =>
    (existsSync(folder) ? readdirSync(folder) : [])
      .filter((name) => name.endsWith(ENDING) && !name.startsWith("."))
      .map((name) => name.slice(0, -ENDING.length))
      .sort();

  return {
    folder,
    fileOf,
    ids,
    read,
    needsRewriting: (id) => existsSync(fileOf(id)) && !headerOf(id),
    damageOf,
    summary: (id) => headerOf(id) ?? summarise(read(id)),
    write(id, site) {
      const revision = randomUUID().slice(0, 8);
      writeAtomically(fileOf(id), serialise(site, revision));
      rmSync(journalOf(id), { force: true });
      return journalFor(id, revision);
    },
    resume(id) {
      const header = headerOf(id);
      return header && journalFor(id, header.revision);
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
