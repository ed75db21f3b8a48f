/** A connection per origin, to an address that was checked, and the cap on requests per address. */
import type { Socket } from "node:net";
import pLimit, { type LimitFunction } from "p-limit";
import { Client as Connection } from "undici";
import { codeOf, messageOf } from "../errors.ts";
import { PACE, REQUEST } from "../policy/limits.ts";
import { type Refusal, refuse } from "../policy/reasons.ts";
import { type Exchange, exchange, type Outcome } from "./exchange.ts";
import { isPublicAddress, literalAddress } from "./guard.ts";
import type { Network } from "./network.ts";

export type Connections = {
  /** The meter counts the bytes that came over the wire, headers included. */
  send: (request: Exchange, meter: { bytes: number }) => Promise<Outcome>;
  close: () => Promise<void>;
};

type Route = { connection: Connection; addresses: string[]; socket?: Socket; counted: number };

export function createConnections(network: Network): Connections {
  const routes = new Map<string, Route>();
  const limits = new Map<string, LimitFunction>();

  async function addressesOf(url: URL): Promise<string[] | Refusal> {
    if (!network.resolve) return ["loopback"];
    try {
      const literal = literalAddress(url);
      const all = literal ? [literal] : await network.resolve(url.hostname);
      const [refused] = all.filter((address) => !isPublicAddress(address));
      return refused || all.length === 0 ? refuse("address-refused", `${url.hostname} is at ${refused}`) : all;
    } catch (error) {
      return refuse("unreachable", `DNS: ${codeOf(error) ?? messageOf(error)}`);
    }
  }

  function open(url: URL, addresses: string[]): Route {
    const route: Route = {
      addresses,
      counted: 0,
      connection: new Connection(url.origin, {
        allowH2: false,
        maxHeaderSize: REQUEST.headerBytes,
        maxResponseSize: REQUEST.sitemapBytes,
        connect: (_options, callback) =>
          network.dial(url, addresses[0] ?? "", (...result) => {
            [route.socket, route.counted] = [result[1] ?? undefined, 0];
            callback(...result);
          }),
      }),
    };
    routes.set(url.origin, route);
    return route;
  }

  function limitFor(address: string): LimitFunction {
    const limit = limits.get(address) ?? pLimit(network.resolve ? PACE.requestsPerAddress : Infinity);
    limits.set(address, limit);
    return limit;
  }

  async function send(request: Exchange, meter: { bytes: number }): Promise<Outcome> {
    const { url } = request;
    const addresses = routes.get(url.origin)?.addresses ?? (await addressesOf(url));
    if ("reason" in addresses) return addresses;
    const [address = "", ...others] = addresses;
    const route = routes.get(url.origin) ?? open(url, addresses);
    const outcome = await limitFor(address)(() => {
      request.signal?.throwIfAborted();
      return exchange(route.connection, request);
    });
    const read = route.socket?.bytesRead ?? 0;
    meter.bytes += read - route.counted;
    route.counted = read;
    if (outcome.allowed) return outcome;

    // undici would dial again at once for a request that was aborted, outside the pace.
    await route.connection.destroy();
    routes.delete(url.origin);
    if (route.socket || others.length === 0 || outcome.reason !== "unreachable") return outcome;
    open(url, others);
    return send(request, meter);
  }

  return {
    send,
    async close() {
      await Promise.all([...routes.values()].map(({ connection }) => connection.destroy()));
      routes.clear();
    },
  };
}
