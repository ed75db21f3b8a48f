import type { Command } from "commander";
import { outOption, portOption } from "../options.ts";
import { runBuild } from "./build.ts";
import { type CrawlFlags, failOnSkippedSites, runCrawl, withCrawlFlags } from "./crawl.ts";
import { runServe, type ServeFlags } from "./serve.ts";

export async function runAll(flags: CrawlFlags & ServeFlags): Promise<void> {
  const crawled = await runCrawl(flags);
  await runBuild(flags);
  failOnSkippedSites(crawled);
  await runServe(flags);
}

export function withRunFlags(command: Command): Command {
  return withCrawlFlags(command).addOption(outOption()).addOption(portOption());
}

export default function define(command: Command): void {
  withRunFlags(command).description("crawl, build and serve").action(runAll);
}
