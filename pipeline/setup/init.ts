/** What `init` does: it takes settings as flags and as answers, writes the config, and says what is left to do. */

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { parseDocument } from "yaml";
import { UserError } from "../errors.ts";
import { howToAllowPulls } from "../github/api.ts";
import { yamlText } from "../registry/files.ts";
import { configFile } from "../registry/registry.ts";
import { type Config, configSchema, DEFAULT_BOT, INTERFACE_LANGUAGES } from "../registry/schemas.ts";
import { writeAtomically } from "../store/atomic.ts";
import { decodeText } from "../text.ts";
import { type Checkout, pagesAddress, repositoryOf } from "./checkout.ts";

export type Answers = Partial<Record<SettingName, string>>;
export type SettingName = keyof typeof SETTINGS;
type Setting = { key: string; about: string; asked?: true };

/** In the order in which they are asked for, so that a default can build on earlier answers. */
const SETTINGS = {
  repository: { key: "repository", about: "the GitHub repository, as owner/name", asked: true },
  name: { key: "name", about: "the name of the search engine", asked: true },
  url: { key: "url", about: "the address at which it will be published", asked: true },
  description: { key: "description", about: "a sentence on what is searchable here" },
  branch: { key: "branch", about: "the repository's default branch" },
  maintainer: { key: "maintainers", about: "the maintainers' numeric GitHub ids", asked: true },
  languages: { key: "languages", about: "the interface languages, main one first", asked: true },
  bot: { key: "bot", about: "the crawler's name in robots.txt" },
  operatorName: { key: "operator.name", about: "the operator's name", asked: true },
  operatorAddress: { key: "operator.address", about: "the operator's postal address", asked: true },
  operatorEmail: { key: "operator.email", about: "the operator's e-mail address", asked: true },
} as const satisfies Record<string, Setting>;

export const SETTING_LIST = Object.entries(SETTINGS) as [SettingName, Setting][];

export const flagOf = (name: SettingName): string => `--${name.replace(/[A-Z]/, "-$&").toLowerCase()}`;

const LOCAL_ADDRESS = "http://localhost:4321/";

/** A pasted address of the repository counts as its name. */
function repositoryIn({ repository }: Answers): string | undefined {
  return repository && (repositoryOf(repository) ?? repository);
}

function defaultOf(name: SettingName, answers: Answers, checkout: Checkout): string | undefined {
  const repository = repositoryIn(answers);
  const defaults: Answers = {
    repository: checkout.repository,
    name: repository?.split("/")[1] ?? DEFAULT_BOT,
    url: repository && /^[\w-]+\/[\w.-]+$/.test(repository) ? pagesAddress(repository) : LOCAL_ADDRESS,
    branch: repository && checkout.branch !== "main" ? checkout.branch : undefined,
    languages: INTERFACE_LANGUAGES.join(", "),
  };
  return defaults[name];
}

/** The answers laid over `base`, in the shape of the config file and not yet checked. */
function asConfig(answers: Answers, base: object): Record<string, unknown> {
  const config: Record<string, unknown> = { ...base };
  for (const [name, { key }] of SETTING_LIST) {
    const value = name === "repository" ? repositoryIn(answers) : answers[name];
    const [outer = "", inner] = key.split(".");
    if (value) config[outer] = inner ? { ...(config[outer] as object), [inner]: value } : value;
  }
  return config;
}

export type Checked = { values?: Record<string, unknown>; faults: Map<SettingName, string> };

/** `values` holds the keys that the answers touch, in their clean form. */
export function checkAnswers(answers: Answers, base: object = {}): Checked {
  const { data, error } = configSchema.safeParse(asConfig(answers, base));
  const faults = new Map<SettingName, string>();
  for (const [name, { key }] of SETTING_LIST) {
    const issue = error?.issues.find(({ path }) => path.filter((step) => typeof step === "string").join(".") === key);
    if (issue) faults.set(name, answers[name] ? issue.message : "is missing");
  }
  const touched = Object.keys(asConfig(answers, {}));
  return { faults, values: data && Object.fromEntries(Object.entries(data).filter(([key]) => touched.includes(key))) };
}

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

/** Other keys and the comments of an existing file stay. */
export function writeConfig(dataDir: string, values: Record<string, unknown>): void {
  const file = configFile(dataDir);
  let text = yamlText(values);
  if (existsSync(file)) {
    const [document, changes] = [parseDocument(decodeText(readFileSync(file))), parseDocument(text)];
    for (const key of Object.keys(values)) document.set(key, changes.get(key, true));
    text = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  }
  writeAtomically(file, text);
  for (const folder of ["sites", "removals"]) mkdirSync(join(dataDir, folder), { recursive: true });
}

/** Pages may refuse an empty repository, so the code is pushed first. Without a config, that starts no crawl. */
function onGitHub({ url, branch }: Config, repository: string, listSites: string, findling: string): string[] {
  const github = `https://github.com/${repository}`;
  const domain = url === pagesAddress(repository) ? "" : ` Enter ${new URL(url).hostname} under "Custom domain".`;
  return [
    `If the repository is still empty, push the code before you commit the config: git push -u origin ${branch}`,
    `At ${github}/settings/pages, set "Source" to "GitHub Actions".${domain}`,
    howToAllowPulls({ repository }),
    `In a fork only: enable all workflows at ${github}/actions, and "Issues" at ${github}/settings.`,
    ...(["main", "master"].includes(branch) ? [] : [`Add ${branch} to "branches" in the files of .github/workflows/.`]),
    listSites,
    `Commit the data folder and push it to ${branch}. That publishes the site and starts the first crawl.`,
    `At ${github}/settings/rules, protect ${branch}, and no other branch, as docs/review.md shows.`,
    `When the runs have ended, check everything: ${findling} doctor`,
  ];
}

/** What is left to do after `init`. */
export function nextSteps(config: Config, checkout: Checkout): string {
  const { repository, url } = config;
  const findling = checkout.hasWorkflows ? "npm run -s findling --" : "npx findling";
  const listSites = `List sites, one by one or from a file: ${findling} add garten.example sites.csv`;
  const steps = repository
    ? onGitHub(config, repository, listSites, findling)
    : [listSites, `Crawl, build and serve on this machine: ${findling} run`];
  const without =
    repository && !checkout.hasWorkflows
      ? `\nThe workflows come with a copy of Findling's repository. Without them, "${findling} run" does the job here.`
      : "";
  return `What is left to do:\n${steps.map((step, index) => `  ${index + 1}. ${step}`).join("\n")}\nThe search will be at ${url}${without}`;
}
