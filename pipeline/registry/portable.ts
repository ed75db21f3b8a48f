/** A registry as bytes, for another thread or process, which then need not load the parsers and read every file again. */
import { deserialize, serialize } from "node:v8";
import type { Registry } from "./registry.ts";

function withLineOf(registry: Registry, lineOf?: () => number): unknown {
  const replaced = (files: object[]): object[] => files.map((file) => ({ ...file, lineOf }));
  return { ...registry, sites: replaced(registry.sites), removals: replaced(registry.removals) };
}

export function encodeRegistry(registry: Registry): Uint8Array {
  return serialize(withLineOf(registry));
}

/** The copy does not know on which line of its file a value stands. */
export function decodeRegistry(bytes: Uint8Array): Registry {
  return withLineOf(deserialize(bytes), () => 1) as Registry;
}
