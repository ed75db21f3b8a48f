import type { Command } from "commander";
import { imageProblems, namedImages, readData } from "../../owners/review/validate.ts";
import { InvalidData } from "../../registry/problems.ts";
import { counted } from "../../report/text.ts";
import type { DataOption } from "../options.ts";
import { print } from "../output.ts";

async function validate({ data }: DataOption): Promise<void> {
  const reading = readData(data);
  const problems = [...reading.problems, ...(await imageProblems(namedImages(reading)))];
  if (problems.length > 0) throw new InvalidData(problems);
  print(
    `${data}: valid, with ${counted(reading.sites.length, "site")} and ${counted(reading.removals.length, "removal")}`,
  );
}

export default function define(command: Command): void {
  command.description("validate the data folder").action(validate);
}
