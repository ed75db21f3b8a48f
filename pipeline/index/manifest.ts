/** The one file of the index with a fixed name. It holds what every query needs. See docs/index-format.md. */

import { countUpTo, sharedLength } from "./bytes.ts";
import type { ResultFiles } from "./stored-pages.ts";

/** Raised whenever an engine could misread the files of another release. */
export const INDEX_FORMAT = 4;

export type Manifest = {
  format: number;
  /** The folder of the data files, named after their content. */
  version: string;
  /** Pages are numbered site by site. For each site, its number of pages and of other sites that link to it. */
  sitePages: number[];
  siteLinks: number[];
  resultFiles: ResultFiles;
  /** The years of the oldest and the newest page. Missing where no page has a date. */
  years?: [first: number, last: number];
  /** The fields that pages' words are indexed under. */
  fields: string[];
  /** How many files of related words there are. */
  relatedFiles: number;
  /** For the parts ("terms") and each word list, the key at which each of its files begins. */
  starts: Record<string, string[]>;
};

/** The number of the file that holds a key, or -1 in an empty list. */
export function fileOf(starts: string[], key: string): number {
  return countUpTo(starts, key) - 1;
}

/** Most of a manifest is start keys, so each is stored as the length that it shares with the one before and its rest. */
type PackedKeys = { shared: number[]; rests: string[] };

function packKeys(keys: string[]): PackedKeys {
  const shared = keys.map((key, at) => sharedLength(keys[at - 1] ?? "", key));
  return { shared, rests: keys.map((key, at) => key.slice(shared[at])) };
}

function unpackKeys({ shared, rests }: PackedKeys): string[] {
  const keys: string[] = [];
  for (const [at, rest] of rests.entries()) keys.push((keys[at - 1] ?? "").slice(0, shared[at]) + rest);
  return keys;
}

function mapValues<From, To>(record: Record<string, From>, convert: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value)]));
}

export function encodeManifest(manifest: Manifest): string {
  return JSON.stringify({ ...manifest, starts: mapValues(manifest.starts, packKeys) });
}

/** Undefined for an index in another format. */
export function decodeManifest(text: string): Manifest | undefined {
  const stored = JSON.parse(text);
  return stored.format === INDEX_FORMAT ? { ...stored, starts: mapValues(stored.starts, unpackKeys) } : undefined;
}
