/** The file in which a build hands Astro's process what it has read already. */
import { readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { decodeRegistry, encodeRegistry } from "../registry/portable.ts";
import type { Registry } from "../registry/registry.ts";
import type { LanguageWording } from "../wording/languages.ts";

export type PagesInput = { registry: Registry; wordings: LanguageWording[] };

export function writePagesInput(file: string, { registry, wordings }: PagesInput): void {
  writeFileSync(file, serialize({ registry: encodeRegistry(registry), wordings }));
}

export function readPagesInput(file: string): PagesInput {
  const { registry, wordings } = deserialize(readFileSync(file));
  return { registry: decodeRegistry(registry), wordings };
}
