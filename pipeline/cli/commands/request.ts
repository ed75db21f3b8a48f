import { readFileSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { type Command, InvalidArgumentError } from "commander";
import { pull } from "../../deploy/data-branch.ts";
import { loadUsableRegistry } from "../../registry/registry.ts";
import { answerStep, type IssueStep, lookStep } from "../../requests/issue-steps.ts";
import { enterMail, readMail } from "../../requests/mail.ts";
import { mailAddressOf } from "../../requests/mail-code.ts";
import { type ConnectOption, connectOption, networkFor } from "../fetching.ts";
import type { DataOption } from "../options.ts";
import { print, say } from "../output.ts";

function parseSender(text: string): string {
  const address = mailAddressOf(text);
  if (!address) throw new InvalidArgumentError("Expected an e-mail address, such as anna@garten.example.");
  return address;
}

async function request(file: string | undefined, flags: DataOption & ConnectOption & { from?: string }): Promise<void> {
  const registry = loadUsableRegistry(flags.data);
  const bytes = file === undefined || file === "-" ? await buffer(process.stdin) : readFileSync(file);
  const { text, from } = await readMail(bytes);
  const entered = await enterMail({ text, from: flags.from ?? from }, registry, {
    network: (base) => networkFor(base, flags),
  });
  say(`${entered.report.join("\n")}\n\nA reply to send:\n`);
  print(entered.reply);
  if (!entered.accepted) process.exitCode = 1;
}

export default function define(command: Command): void {
  command
    .description("enter a request that came by e-mail, if the site shows the sender's proof")
    .argument("[file]", "the e-mail as an .eml file, or its text (default: standard input)")
    .option("--from <address>", "the address that it came from (default: the sender in the .eml file)", parseSender)
    .addOption(connectOption)
    .action(request);
}

export function issue(command: Command): void {
  command
    .description("the steps of the workflow that answers requests made in issues")
    .option("--handover <file>", "the file that travels between the two jobs", "./handover/evidence.json");
  const step = (): IssueStep => ({ data: command.opts().data, handover: command.opts().handover, say });

  command
    .command("look")
    .description("look for the author's proof, and record what the sites show")
    .addOption(connectOption)
    .action((flags: ConnectOption) =>
      lookStep(step(), { network: (base) => networkFor(base, flags), pullStore: (base) => pull(base, "origin") }),
    );

  command
    .command("answer")
    .description("review the request by that record, open and merge the pull request, and answer in the issue")
    .action(() => answerStep(step()));
}
