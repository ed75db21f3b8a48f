/** Serves static files on loopback: the built site, and the demo's invented web. */
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { codeOf, UserError } from "../errors.ts";

export type Listening = { server: Server; port: number };

const DEFAULT_PORT = 4321;

export async function listen(listener: RequestListener, port: number): Promise<Listening> {
  const server = createServer(listener).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { server, port: (server.address() as AddressInfo).port };
}

/** Without a port, it takes the default one, or any free one where that is in use. */
export async function serveSite(outDir: string, basePath: string, port?: number): Promise<Listening> {
  if (!existsSync(join(outDir, "index.html")))
    throw new UserError(`${outDir}: holds no built site. Run "findling build" first.`);
  const files = sirv(outDir, { dev: true, etag: true });
  const listener: RequestListener = (request, response) => {
    const path = request.url ?? "/";
    if (!path.startsWith(basePath))
      return void response.writeHead(302, { location: basePath + path.replace(/^[^?]*/, "") }).end();
    request.url = path.slice(basePath.length - 1);
    files(request, response, () => {
      const page = join(outDir, "404.html");
      response
        .writeHead(404, { "content-type": "text/html; charset=utf-8" })
        .end(existsSync(page) ? readFileSync(page) : "");
    });
  };
  try {
    return await listen(listener, port ?? DEFAULT_PORT);
  } catch (error) {
    if (codeOf(error) !== "EADDRINUSE") throw error;
    if (port !== undefined) throw new UserError(`Port ${port} is in use. Name another with --port.`);
    return listen(listener, 0);
  }
}

/** Each folder in `root` is the site of the host that it is named after. */
export function serveHosts(root: string): Promise<Listening> {
  const hosts = new Map(readdirSync(root).map((host) => [host, sirv(join(root, host), { etag: true })]));
  return listen((request, response) => {
    const files = hosts.get(request.headers.host ?? "");
    return files ? files(request, response) : response.writeHead(404).end();
  }, 0);
}
