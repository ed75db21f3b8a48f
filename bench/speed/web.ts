/** A web of many hosts on one loopback port. Each host is a folder of gzipped files. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { listen } from "../../pipeline/publish/serve.ts";

export type Web = {
  address: string /** Requests by host, and bytes sent, since the last call. */;
  take: () => Traffic;
} & Disposable;
export type Traffic = { requests: Map<string, number>; bytes: number };

function put(file: string, content: string | Uint8Array): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

/** A canonical address on the real site would keep the page out of the index. `html` holds a byte per character. */
export function withoutCanonical(html: string): Buffer {
  return Buffer.from(html.replace(/rel=(["']?)canonical\1/gi, 'rel="bookmark"'), "latin1");
}

/** Writes a host with a start page that links to its pages, and lists it in the data folder. */
export function addHost(
  folder: string,
  host: string,
  pages: Map<string, Uint8Array>,
  options: { tag: string; robots?: string },
): void {
  const links = [...pages.keys()].map((name) => `<li><a href="/${name}">${name}</a>`).join("");
  const start = `<!doctype html><title>${host}</title><h1>${host}</h1><p>These are the pages of ${host}.</p><ul>${links}</ul>`;
  const files = [
    ["index", start],
    ["robots.txt", options.robots ?? "User-agent: *\nDisallow: /private/\n"],
    ...pages,
  ] as const;
  for (const [name, content] of files) put(join(folder, "web", host, name), gzipSync(content));
  put(
    join(folder, "data/sites", `${host}.yaml`),
    `url: http://${host}/\ntags: [${options.tag}]\nmaxPages: ${pages.size + 1}\n`,
  );
  put(join(folder, "data/config.yaml"), "name: Benchmark\nurl: https://search.example/\nlanguages: [en, de]\n");
}

export async function serveWeb(folder: string): Promise<Web> {
  let traffic: Traffic = { requests: new Map(), bytes: 0 };
  const { server, port } = await listen(({ headers, url = "/", socket }, response) => {
    const host = headers.host ?? "";
    traffic.requests.set(host, (traffic.requests.get(host) ?? 0) + 1);
    const before = socket.bytesWritten;
    const file = join(folder, "web", host, url === "/" ? "index" : url.slice(1).replaceAll("/", "_"));
    const etag = '"1"';
    if (!existsSync(file)) response.writeHead(404, { "content-length": 0 }).end();
    else if (headers["if-none-match"] === etag) response.writeHead(304, { etag }).end();
    else {
      const body = readFileSync(file);
      const type = url.endsWith(".txt") ? "text/plain" : "text/html";
      response
        .writeHead(200, { etag, "content-type": type, "content-encoding": "gzip", "content-length": body.length })
        .end(body);
    }
    traffic.bytes += socket.bytesWritten - before;
  }, 0);
  server.keepAliveTimeout = 60_000;
  return {
    address: `127.0.0.1:${port}`,
    take() {
      const taken = traffic;
      traffic = { requests: new Map(), bytes: 0 };
      return taken;
    },
    [Symbol.dispose]: () => void server.close().closeAllConnections(),
  };
}
