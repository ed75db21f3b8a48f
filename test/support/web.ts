import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { type AddressInfo, createServer as createTcpServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";
import { loopback } from "../../pipeline/net/network.ts";
import { shortHash } from "../../pipeline/policy/hash.ts";

export type Reply = { status?: number; headers?: Record<string, string | string[]>; body?: string | Uint8Array };
/** A string is a page, or by its address a text or XML file. It gets an ETag, and a 304 where that matches. */
export type Route = string | Reply | ((request: IncomingMessage, response: ServerResponse) => Route | undefined);
/** By `host/path`, or by the whole address where the scheme matters. */
export type Routes = Record<string, Route>;
export type Logged = { address: string; secure: boolean; time: number; status: number; headers: IncomingHttpHeaders };

type Options = { now?: () => number; tls?: { key: string; cert: string }; keepOpen?: boolean };

export function page(title: string, { body = "", head = "", links = [] as string[] } = {}) {
  const text = body || `<p>Dieser Text erzählt in einem ganzen Satz, was es über ${title} zu sagen gibt.</p>`;
  const nav = links.map((href) => `<a href="${href}">weiter</a>`).join(" ");
  return `<!doctype html><html lang="de"><head><meta charset="utf-8"><title>${title}</title>${head}</head>
<body><nav>${nav}</nav><main><h1>${title}</h1>${text}</main></body></html>`;
}

export const redirect = (location: string, status = 301) => ({ status, headers: { location } });

export async function certificateFor(...names: string[]) {
  const { generate } = await import("selfsigned");
  const altNames = names.map((value) => ({ type: 2 as const, value }));
  const { private: key, cert } = await generate([{ name: "commonName", value: "test" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames }],
  });
  return { key, cert };
}

/** A real server on loopback for any number of hosts. With `tls`, the one port speaks both http and https. */
export async function startWeb(routes: Routes, { now = Date.now, tls, keepOpen }: Options = {}) {
  const log: Logged[] = [];

  function answer(request: IncomingMessage, response: ServerResponse) {
    const [address, secure] = [`${request.headers.host}${request.url}`, "encrypted" in request.socket];
    const logged = { address, secure, time: now(), status: 0, headers: request.headers };
    log.push(logged);
    let route: Route | undefined = routes[`${secure ? "https" : "http"}://${address}`] ??
      routes[address] ??
      routes[`${request.headers.host}/*`] ?? { status: 404 };
    while (typeof route === "function") route = route(request, response);
    if (route === undefined) return;
    const { status = 200, headers = {}, body = "" } = typeof route === "string" ? { body: route } : route;
    const type = { txt: "text/plain", xml: "application/xml" }[address.slice(-3)] ?? "text/html; charset=utf-8";
    const etag = `"${shortHash(String(body))}"`;
    logged.status = status === 200 && request.headers["if-none-match"]?.includes(etag) ? 304 : status;
    response.writeHead(logged.status, { "content-type": type, ...(status === 200 && { etag }), ...headers });
    response.end(logged.status === 304 ? undefined : body);
  }

  const [plain, secure] = [createServer(answer), tls && createSecureServer(tls, answer)];
  const sockets = new Set<Socket>();
  const server = createTcpServer((socket) => {
    sockets.add(socket.on("error", () => {}));
    socket.once("readable", () => {
      const first = socket.read(1);
      if (first) socket.unshift(first);
      (first?.[0] === 0x16 && secure ? secure : plain).emit("connection", socket);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  function close() {
    server.close();
    for (const socket of sockets) socket.destroy();
  }
  if (!keepOpen) onTestFinished(close);

  return {
    routes,
    log,
    port,
    close,
    /** The value for --connect-to. */
    address: `127.0.0.1:${port}`,
    network: loopback({ address: "127.0.0.1", port }, tls?.cert),
    /** The addresses that were asked for, without robots.txt and the usual sitemap. */
    asked: () => log.map(({ address }) => address).filter((address) => !/\/(robots\.txt|sitemap\.xml)$/.test(address)),
  };
}
