import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { PACE } from "../../pipeline/policy/limits.ts";
import { readDataset } from "../extract/dataset.ts";
import { findling, measure } from "./process.ts";
import { heading, row } from "./table.ts";
import { addHost, serveWeb, withoutCanonical } from "./web.ts";

const PAGES_PER_HOST = 10;

export async function benchCrawlCost(dataset: string, folder: string): Promise<void> {
  const pages = readDataset(dataset);
  const addresses: string[] = [];
  for (const [number, own] of Map.groupBy(pages.entries(), ([index]) => Math.floor(index / PAGES_PER_HOST))) {
    const [host, served] = [
      `h${number}.example`,
      new Map(own.map(([index, { bytes }]) => [`${index}.html`, withoutCanonical(bytes.toString("latin1"))])),
    ];
    // The pages' own links lead nowhere here, so both crawlers read these pages and no others.
    const robots = `User-agent: *\nDisallow: /\nAllow: /$\n${[...served.keys()].map((name) => `Allow: /${name}$\n`).join("")}`;
    addHost(folder, host, served, { tag: "news", robots });
    addresses.push(...served.keys().map((name) => `http://${host}/${name}`));
  }
  writeFileSync(join(folder, "addresses.txt"), addresses.join("\n"));
  rmSync(join(folder, "data/crawl"), { recursive: true, force: true });

  using web = await serveWeb(folder);
  const ours = await findling(["crawl", "--connect-to", web.address], folder);
  const peer = await measure(
    process.execPath,
    [fileURLToPath(new URL("crawlee.ts", import.meta.url)), "addresses.txt", web.address],
    folder,
  );
  heading(`Crawling ${pages.length} pages of the extraction set (Crawlee read ${peer.stdout.trim()})`);
  const perPage = (cpuSeconds: number): number => (1000 * cpuSeconds) / pages.length;
  const compared = { name: "Crawlee with Readability", value: perPage(peer.cpuSeconds) };
  row({
    measure: "CPU per page, start-up included",
    unit: "ms",
    ours: perPage(ours.cpuSeconds),
    peer: compared,
    target: 1 / 3,
  });
}

export async function benchCrawl(
  folder: string,
  { hosts, isLargest }: { hosts: number; isLargest: boolean },
): Promise<void> {
  rmSync(join(folder, "data/crawl"), { recursive: true, force: true });
  using web = await serveWeb(folder);
  const first = await findling(["crawl", "--connect-to", web.address], folder);
  const { requests, bytes } = web.take();
  const floor = ((Math.max(...requests.values()) - 1) * PACE.gapMs) / 1000;
  row({
    measure: "First crawl, time",
    unit: "s",
    ours: first.seconds,
    peer: { name: "politeness floor", value: floor },
    target: hosts <= 200 ? 1.1 : undefined,
  });
  row({
    measure: "First crawl, peak memory",
    unit: "MB",
    ours: first.peakBytes / 1e6,
    target: isLargest ? 1000 : undefined,
  });

  await delay(PACE.gapMs);
  const again = await findling(["crawl", "--all", "--connect-to", web.address], folder);
  row({
    measure: "Unchanged week, CPU",
    unit: "s",
    ours: again.cpuSeconds,
    peer: { name: "first crawl", value: first.cpuSeconds },
    target: 1 / 5,
  });
  row({
    measure: "Unchanged week, bytes",
    unit: "MB",
    ours: web.take().bytes / 1e6,
    peer: { name: "first crawl", value: bytes / 1e6 },
    target: 1 / 20,
  });
  row({
    measure: "Unchanged week, peak memory",
    unit: "MB",
    ours: again.peakBytes / 1e6,
    target: isLargest ? 1000 : undefined,
  });
}
