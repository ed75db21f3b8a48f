import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { UserError } from "../../errors.ts";
import { quote } from "../../registry/problems.ts";
import { configFile, contactFault, loadConfig } from "../../registry/registry.ts";
import { jsonSchemas } from "../../registry/schemas.ts";
import { readCheckout } from "../../setup/checkout.ts";
import {
  type Answers,
  askForTheRest,
  checkAnswers,
  flagOf,
  nextSteps,
  SETTING_LIST,
  withDefaults,
  writeConfig,
} from "../../setup/init.ts";
import { writeAtomically } from "../../store/atomic.ts";
import type { DataOption } from "../options.ts";
import { print, say } from "../output.ts";

type Flags = DataOption & Answers & { update?: boolean; yes?: boolean };

async function init({ data, update, yes, ...given }: Flags, command: Command): Promise<void> {
  const file = configFile(data);
  if (existsSync(file) && !update) {
    throw new UserError(`${file}: exists already and was left as it is. Edit it, or change single keys with --update.`);
  }
  const old = existsSync(file) ? loadConfig(data) : undefined;
  const checkout = await readCheckout(data);
  const isAsking = !yes && process.stdin.isTTY;
  const terminal = { input: process.stdin, output: process.stderr };
  let answers: Answers = given;
  if (!old) answers = isAsking ? await askForTheRest(given, checkout, terminal) : withDefaults(given, checkout);

  const { values, faults } = checkAnswers(answers, old);
  if (!values) {
    const lines = [...faults].map(
      ([name, fault]) => `error: ${flagOf(name)} ${fault}.${answers[name] ? ` Found ${quote(answers[name])}.` : ""}`,
    );
    command.error(lines.join("\n"));
  }
  writeConfig(data, values);
  const config = loadConfig(data);
  print(`Wrote ${file}.\n\n${nextSteps(config, checkout)}`);

  const fault = contactFault({ dataDir: data, config });
  if (fault) say(`\nWarning: ${fault} "findling init --update" takes them as flags.`);
  if (config.repository && config.maintainers.length === 0) {
    say('\nWarning: no maintainer is named, so your own pull requests count as a stranger\'s. Add "maintainers".');
  }
}

export default function define(command: Command): void {
  command.description("write the config, from flags or by asking");
  const addId = (id: string, ids?: string): string => (ids ? `${ids},${id}` : id);
  for (const [name, { about }] of SETTING_LIST) {
    if (name === "maintainer") command.option(`${flagOf(name)} <id>`, `${about}; may be repeated`, addId);
    else command.option(`${flagOf(name)} <text>`, about);
  }
  command
    .option("-y, --yes", "ask nothing, and take the defaults for what no flag gives")
    .option("--update", "change the given keys of a config that exists")
    .action(init);
}

export function schemas(command: Command): void {
  command
    .description("write JSON Schemas of the data files, for editors")
    .option("--out <dir>", "the folder to write to", "./schemas")
    .action(({ out }: { out: string }) => {
      for (const [name, schema] of Object.entries(jsonSchemas())) {
        writeAtomically(join(out, name), `${JSON.stringify(schema, null, 2)}\n`);
        print(join(out, name));
      }
    });
}
