/** Completes the settings that no flag gave: with defaults, or on a terminal by asking. */
import { createInterface } from "node:readline/promises";
import { UserError } from "../errors.ts";
import type { Checkout } from "./checkout.ts";
import { type Answers, checkAnswers, defaultOf, SETTING_LIST, type SettingName } from "./settings.ts";

export type Terminal = { input: NodeJS.ReadableStream; output: NodeJS.WritableStream };

const HINTS: Answers = {
  maintainer: 'Yours is the "id" at https://api.github.com/users/YOUR-NAME.',
  operatorName:
    "The imprint shows the operator, and no real crawl starts without one. Leave this empty to do it later.",
};

export function withDefaults(given: Answers, checkout: Checkout): Answers {
  const answers = { ...given };
  for (const [name] of SETTING_LIST) answers[name] ??= defaultOf(name, answers, checkout);
  return answers;
}

export async function askForTheRest(given: Answers, checkout: Checkout, terminal: Terminal): Promise<Answers> {
  const answers = { ...given };
  using prompt = createInterface(terminal);
  let isOpen = true;
  prompt.on("close", () => {
    isOpen = false;
  });
  // Lines that are typed ahead or pasted wait here for their question.
  const lines = prompt[Symbol.asyncIterator]();

  async function ask(name: SettingName, about: string): Promise<string | undefined> {
    const fallback = defaultOf(name, answers, checkout);
    prompt.setPrompt(
      `${about.replace(/^the (.)/, (_, first) => first.toUpperCase())}${fallback ? ` [${fallback}]` : ""}: `,
    );
    if (isOpen) prompt.prompt();
    const line = await lines.next();
    if (line.done) throw new UserError("\nCancelled. Nothing was written.");
    const answer = line.value.trim() || fallback;
    const fault = checkAnswers({ ...answers, [name]: answer }).faults.get(name);
    if (!fault) return answer;
    terminal.output.write(`  This ${fault}.\n`);
    return ask(name, about);
  }

  for (const [name, { about, asked, key }] of SETTING_LIST) {
    const hasNoOperator = key.startsWith("operator.") && name !== "operatorName" && !answers.operatorName;
    if (answers[name] !== undefined || hasNoOperator) continue;
    if (HINTS[name]) terminal.output.write(`\n${HINTS[name]}\n`);
    answers[name] = asked ? await ask(name, about) : defaultOf(name, answers, checkout);
  }
  return answers;
}
