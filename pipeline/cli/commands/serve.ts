import type { Command } from "commander";
import { serveSite } from "../../publish/serve.ts";
import { loadConfig } from "../../registry/registry.ts";
import { type DataOption, outOption, portOption } from "../options.ts";
import { print, say } from "../output.ts";

export type ServeFlags = DataOption & { out: string; port?: number };

export async function runServe({ data, out, port }: ServeFlags): Promise<void> {
  const basePath = new URL(loadConfig(data).url).pathname;
  const listening = await serveSite(out, basePath, port);
  say("The search is served here until Ctrl-C:");
  print(`http://127.0.0.1:${listening.port}${basePath}`);
}

export default function define(command: Command): void {
  command
    .description("serve the built site on this machine")
    .addOption(outOption)
    .addOption(portOption)
    .action(runServe);
}
