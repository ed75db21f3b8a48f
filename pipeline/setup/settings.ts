/** The settings that `init` takes, as flags and as questions, and the config that they make. */
import { configSchema, DEFAULT_BOT, INTERFACE_LANGUAGES } from "../registry/schemas.ts";
import { type Checkout, pagesAddress, repositoryOf } from "./checkout.ts";

export type Answers = Partial<Record<SettingName, string>>;
export type SettingName = keyof typeof SETTINGS;
type Setting = { flag: string; key: string; about: string; asked?: true };

/** In the order in which they are asked for, so that a default can build on earlier answers. */
export const SETTINGS = {
  repository: { flag: "--repository", key: "repository", about: "the GitHub repository, as owner/name", asked: true },
  name: { flag: "--name", key: "name", about: "the name of the search engine", asked: true },
  url: { flag: "--url", key: "url", about: "the address at which it will be published", asked: true },
  description: { flag: "--description", key: "description", about: "a sentence on what is searchable here" },
  branch: { flag: "--branch", key: "branch", about: "the repository's default branch" },
  maintainer: { flag: "--maintainer", key: "maintainers", about: "the maintainers' numeric GitHub ids", asked: true },
  languages: { flag: "--languages", key: "languages", about: "the interface languages, main one first", asked: true },
  bot: { flag: "--bot", key: "bot", about: "the crawler's name in robots.txt" },
  operatorName: { flag: "--operator-name", key: "operator.name", about: "the operator's name", asked: true },
  operatorAddress: {
    flag: "--operator-address",
    key: "operator.address",
    about: "the operator's postal address",
    asked: true,
  },
  operatorEmail: {
    flag: "--operator-email",
    key: "operator.email",
    about: "the operator's e-mail address",
    asked: true,
  },
} as const satisfies Record<string, Setting>;

export const SETTING_LIST = Object.entries(SETTINGS) as [SettingName, Setting][];

const LOCAL_ADDRESS = "http://localhost:4321/";

/** A pasted address of the repository counts as its name. */
function repositoryIn({ repository }: Answers): string | undefined {
  return repository && (repositoryOf(repository) ?? repository);
}

export function defaultOf(name: SettingName, answers: Answers, checkout: Checkout): string | undefined {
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
