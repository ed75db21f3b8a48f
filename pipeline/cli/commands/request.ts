import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Command, InvalidArgumentError } from "commander";
import { loadUsableRegistry } from "../../registry/registry.ts";
import { enterMail } from "../../requests/mail.ts";
import { mailAddressOf } from "../../requests/mail-code.ts";
import { type ConnectOption, connectOption, networkFor } from "../fetching.ts";
import type { DataOption } from "../options.ts";
import { print, say } from "../output.ts";

function parseSender(text: string): string {
  const address = mailAddressOf(text);
  if (!address) throw new InvalidArgumentError("Expected an e-mail address, such as anna@garten.example.");
  return address;
}

async function request(file: string | undefined, flags: DataOption & ConnectOption & { from: string }): Promise<void> {
  const registry = loadUsableRegistry(flags.data);
  const bytes = file === undefined || file === "-" ? await buffer(process.stdin) : readFileSync(file);
  const entered = await enterMail(bytes, flags.from, registry, { network: (base) => networkFor(base, flags) });
  say(`${entered.report.join("\n")}\n\nA reply to send:\n`);
  print(entered.reply);
  if (!entered.accepted) process.exitCode = 1;
}

export default function define(command: Command): void {
  command
    .description("enter a request that came by e-mail, if the site shows the sender's proof")
    .argument("[file]", "the text of the e-mail (default: standard input)")
    .requiredOption("--from <address>", "the address that the e-mail came from", parseSender)
    .addOption(connectOption())
    .action(request);
}
