/** Serves a folder as GitHub Pages does, over a phone's line. The server throttles, so a worker's requests count too. */
import { readFileSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { listen } from "../../pipeline/publish/serve.ts";

const LINE = { bytesPerMs: 1_600_000 / 8 / 1000, roundTripMs: 150, packetBytes: 4096, headerBytes: 200 };

/** The types that are compressed on the way. */
const TEXT: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

export async function serveSlowly(folder: string): Promise<{ origin: string; sent: () => number } & Disposable> {
  const bodies = new Map<string, Buffer>();
  let [freeAt, sent] = [0, 0];

  /** All answers share the line, a packet at a time. */
  async function transmit(bytes: number): Promise<void> {
    freeAt = Math.max(freeAt, performance.now() - 2) + bytes / LINE.bytesPerMs;
    sent += bytes;
    await delay(Math.max(0, freeAt - performance.now()));
  }

  const { server, port } = await listen(async (request, response) => {
    const latency = delay(LINE.roundTripMs);
    const file = join(
      folder,
      decodeURIComponent(new URL(request.url ?? "/", "http://host").pathname).replace(/\/$/, "/index.html"),
    );
    const type = TEXT[extname(file)];
    const exists = statSync(file, { throwIfNoEntry: false })?.isFile();
    if (exists && !bodies.has(file)) bodies.set(file, type ? gzipSync(readFileSync(file)) : readFileSync(file));
    const body = bodies.get(file) ?? Buffer.alloc(0);
    await latency;
    await transmit(LINE.headerBytes);
    response.writeHead(exists ? 200 : 404, {
      "content-type": type ?? "application/octet-stream",
      "content-length": body.length,
      "cache-control": "max-age=600",
      ...(exists && type && { "content-encoding": "gzip" }),
    });
    for (let at = 0; at < body.length && !response.destroyed; at += LINE.packetBytes) {
      const packet = body.subarray(at, at + LINE.packetBytes);
      await transmit(packet.length);
      response.write(packet);
    }
    response.end();
  }, 0);
  return {
    origin: `http://127.0.0.1:${port}`,
    sent: () => sent,
    [Symbol.dispose]: () => void server.close().closeAllConnections(),
  };
}
