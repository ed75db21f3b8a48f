import type { Command } from "commander";
import { diagnosesAsText, examine } from "../../deploy/doctor.ts";
import { type ConnectOption, connectOption } from "../fetching.ts";
import type { DataOption } from "../options.ts";
import { print } from "../output.ts";

export default function define(command: Command): void {
  command
    .description("check the live installation, and say what to click")
    .addOption(connectOption())
    .addHelpText("after", "\nSome settings can be read only with an administrator's token in GH_TOKEN or GITHUB_TOKEN.")
    .action(async ({ data, connectTo }: DataOption & ConnectOption) => {
      const diagnoses = await examine(data, connectTo);
      print(diagnosesAsText(diagnoses));
      if (diagnoses.some(({ faults }) => faults.length > 0)) process.exitCode = 1;
    });
}
