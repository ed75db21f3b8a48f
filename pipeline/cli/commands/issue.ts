import type { Command } from "commander";
import { pull } from "../../deploy/data-branch.ts";
import { answerStep, type IssueStep, lookStep } from "../../requests/issue-steps.ts";
import { type ConnectOption, connectOption, networkFor } from "../fetching.ts";
import { say } from "../output.ts";

export default function define(command: Command): void {
  command
    .description("the steps of the workflow that answers requests made in issues")
    .option("--handover <file>", "the file that travels between the two jobs", "./handover/evidence.json");
  const step = (): IssueStep => ({ data: command.opts().data, handover: command.opts().handover, say });

  command
    .command("look")
    .description("look for the author's proof, and record what the sites show")
    .addOption(connectOption())
    .action((flags: ConnectOption) =>
      lookStep(step(), { network: (base) => networkFor(base, flags), pullStore: (base) => pull(base, "origin") }),
    );

  command
    .command("answer")
    .description("review the request by that record, open and merge the pull request, and answer in the issue")
    .action(() => answerStep(step()));
}
