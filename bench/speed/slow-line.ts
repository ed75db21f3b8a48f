/**
 * Serves a folder as GitHub Pages does, with HTTP/2, over a phone's line. The server throttles, so that a worker's
 * requests count too.
 */
import { createPublicKey, hash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createSecureServer } from "node:http2";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { generate } from "selfsigned";

const LINE = { bytesPerMs: 1_600_000 / 8 / 1000, roundTripMs: 150, packetBytes: 4096, headerBytes: 200 };

/** The types that are compressed on the way. */
const TEXT: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

const { private: key, cert } = await generate([{ name: "commonName", value: "127.0.0.1" }]);

/** A browser caches nothing from a host whose certificate it was merely told to overlook. This makes it trust ours. */
export const TRUST_SLOW_LINE = `--ignore-certificate-errors-spki-list=${hash("sha256", createPublicKey(cert).export({ type: "spki", format: "der" }), "base64")}`;

export async function serveSlowly(folder: string): Promise<{ origin: string } & Disposable> {
  const bodies = new Map<string, Buffer>();
  let freeAt = 0;

  /** All answers share the line, a packet at a time. */
  async function transmit(bytes: number): Promise<void> {
    freeAt = Math.max(freeAt, performance.now() - 2) + bytes / LINE.bytesPerMs;
    await delay(Math.max(0, freeAt - performance.now()));
  }

  const server = createSecureServer({ key, cert }, async (request, response) => {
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
    for (let at = 0; at < body.length && !response.stream.destroyed; at += LINE.packetBytes) {
      const packet = body.subarray(at, at + LINE.packetBytes);
      await transmit(packet.length);
      response.write(packet);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    [Symbol.dispose]: () => void server.close(),
  };
}
