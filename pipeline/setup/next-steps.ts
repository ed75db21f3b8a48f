/** What is left to do after `init`. */
import type { Config } from "../registry/schemas.ts";
import { type Checkout, pagesAddress } from "./checkout.ts";

/** Pages may refuse an empty repository, so the code is pushed first. Without a config, that starts no crawl. */
function onGitHub({ url, branch }: Config, repository: string, listSites: string, findling: string): string[] {
  const github = `https://github.com/${repository}`;
  const domain = url === pagesAddress(repository) ? "" : ` Enter ${new URL(url).hostname} under "Custom domain".`;
  return [
    `If the repository is still empty, push the code before you commit the config: git push -u origin ${branch}`,
    `At ${github}/settings/pages, set "Source" to "GitHub Actions".${domain}`,
    `At ${github}/settings/actions, tick "Allow GitHub Actions to create and approve pull requests".`,
    `In a fork only: enable all workflows at ${github}/actions, and "Issues" at ${github}/settings.`,
    ...(["main", "master"].includes(branch) ? [] : [`Add ${branch} to "branches" in the files of .github/workflows/.`]),
    listSites,
    `Commit the data folder and push it to ${branch}. That publishes the site and starts the first crawl.`,
    `At ${github}/settings/rules, protect ${branch}, and no other branch, as docs/review.md shows.`,
    `When the runs have ended, check everything: ${findling} doctor`,
  ];
}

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
