/** What the commands that fetch have in common. */
import { InvalidArgumentError, Option } from "commander";
import { internet, loopback, type Network, parseLoopback } from "../net/network.ts";
import type { Registry } from "../registry/registry.ts";
import { requireContact } from "../registry/registry.ts";

export type ConnectOption = { connectTo?: Network };

export const connectOption = new Option(
  "--connect-to <address>",
  "send every connection to this loopback address, such as 127.0.0.1:8080",
).argParser((text) => {
  const endpoint = parseLoopback(text);
  if (!endpoint) throw new InvalidArgumentError("Expected a loopback address and a port, such as 127.0.0.1:8080.");
  return loopback(endpoint);
});

/** The real network is only for an operator who can be reached. */
export function networkFor(registry: Registry, { connectTo }: ConnectOption): Network {
  if (!connectTo) requireContact(registry);
  return connectTo ?? internet;
}
