import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { loopback } from "../../net/network.ts";
import { serveHosts } from "../../publish/serve.ts";
import { hasSiteFiles } from "../../registry/registry.ts";
import { outOption, portOption } from "../options.ts";
import { say } from "../output.ts";
import { runBuild } from "./build.ts";
import { type CrawlFlags, failOnSkippedSites, runCrawl, withCrawlFlags } from "./crawl.ts";
import { runServe, type ServeFlags } from "./serve.ts";

async function runAll(flags: CrawlFlags & ServeFlags): Promise<void> {
  const crawled = await runCrawl(flags);
  await runBuild(flags);
  failOnSkippedSites(crawled);
  await runServe(flags);
}

function withRunFlags(command: Command): Command {
  return withCrawlFlags(command).addOption(outOption).addOption(portOption);
}

export default function define(command: Command): void {
  withRunFlags(command).description("crawl, build and serve").action(runAll);
}

const DEMO = fileURLToPath(new URL("../../../demo", import.meta.url));

async function runDemo(port: number | undefined): Promise<void> {
  say(
    'No site is listed yet, so this is the demo: a small invented web, crawled at the real pace. "findling add" lists real sites.',
  );
  const folder = mkdtempSync(join(tmpdir(), "findling-demo-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const data = join(folder, "data");
  cpSync(join(DEMO, "data"), data, { recursive: true });
  const web = await serveHosts(join(DEMO, "web"));
  web.server.unref();
  const connectTo = loopback({ address: "127.0.0.1", port: web.port });
  await runAll({ data, port, out: join(folder, "dist"), connectTo });
  say("Try: Tomaten, kingfisher, Netzgerät. The sites are invented, so the results' links lead nowhere.");
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit());
}

export function start(command: Command): void {
  withRunFlags(command)
    .description("as run; while no site is listed, with a demo")
    .action((flags: CrawlFlags & ServeFlags) => (hasSiteFiles(flags.data) ? runAll(flags) : runDemo(flags.port)));
}
