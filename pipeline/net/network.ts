/** The way out to the network: names to addresses, addresses to sockets. Tests and `--connect-to` replace it. */
import { lookup, resolveTxt } from "node:dns/promises";
import { checkServerIdentity } from "node:tls";
import { buildConnector } from "undici";
import { REQUEST } from "../policy/limits.ts";
import { isLoopback, literalAddress } from "./guard.ts";

export type Network = {
  /** Missing where every connection goes to one loopback port. */
  resolve?: (hostname: string) => Promise<string[]>;
  resolveText: (name: string) => Promise<string[]>;
  /** Opens a socket to exactly `address`, and verifies the certificate against the origin's own name. */
  dial: (origin: URL, address: string, callback: buildConnector.Callback) => void;
};

export type Endpoint = { address: string; port: number };

export function dial(origin: URL, { address, port }: Endpoint, callback: buildConnector.Callback, ca?: string): void {
  const name = literalAddress(origin) ?? origin.hostname;
  const connect = buildConnector({
    // HTTP/2 joins repeated headers, which loses the bot's name before the directives of an X-Robots-Tag.
    allowH2: false,
    timeout: REQUEST.timeoutMs,
    maxCachedSessions: 0,
    rejectUnauthorized: true,
    checkServerIdentity: (_dialled, certificate) => checkServerIdentity(name, certificate),
    ca,
  });
  connect({ hostname: address, host: origin.host, protocol: origin.protocol, port: String(port) }, callback);
}

export const internet: Network = {
  resolve: async (hostname) =>
    (await lookup(hostname, { all: true, order: "ipv4first" })).map(({ address }) => address),
  resolveText: async (name) => (await resolveTxt(name)).map((chunks) => chunks.join("")),
  dial(origin, address, callback) {
    dial(origin, { address, port: Number(origin.port || (origin.protocol === "https:" ? 443 : 80)) }, callback);
  },
};

/** Reads the value of `--connect-to`; undefined for anything but a loopback address with a port. */
export function parseLoopback(text: string): Endpoint | undefined {
  const [, host = "", port = ""] = /^\[?(.+?)\]?:(\d{1,5})$/.exec(text) ?? [];
  const address = host === "localhost" ? "127.0.0.1" : host;
  const usable =
    /^(\d+(\.\d+){3}|[0:]+1)$/.test(address) && isLoopback(address) && Number(port) >= 1 && Number(port) <= 65535;
  return usable ? { address, port: Number(port) } : undefined;
}

export function loopback(endpoint: Endpoint, ca?: string): Network {
  return { resolveText: async () => [], dial: (origin, _address, callback) => dial(origin, endpoint, callback, ca) };
}
