/** Which checks of the repository on GitHub apply to an installation. */
import { UserError } from "../../errors.ts";
import { GitHubError } from "../../github/api.ts";
import { readWorkflowState } from "../workflow-state.ts";
import type { Check, Installation } from "./check.ts";
import { PUBLISHING_WORKFLOWS, runFaults, scheduleFaults, stateFaults } from "./runs.ts";
import { actionsFaults, pagesFaults, repositoryFaults, repositorySchema, ruleFaults } from "./settings.ts";

/** An operator who crawls and serves elsewhere has Pages off and these workflows disabled, and takes only requests here. */
async function takesOnlyRequests({ github }: Installation): Promise<boolean> {
  if ((await github.get("", repositorySchema)).has_pages !== false) return false;
  const workflows = await Promise.all(PUBLISHING_WORKFLOWS.map((file) => readWorkflowState(github, file)));
  return workflows.every(({ state }) => state === "disabled_manually");
}

const CHECKS = [
  { name: "Pages", find: pagesFaults },
  { name: "What workflows may do", find: actionsFaults, concernsRequests: true },
  { name: "Branch rules", find: ruleFaults, concernsRequests: true },
  { name: "The workflows are enabled", find: stateFaults },
  { name: "The schedule", find: scheduleFaults },
  { name: "The last runs", find: runFaults },
];

/** Where the repository itself cannot be read, one check says so, and the others would only repeat it. */
export async function repositoryChecks(installation: Installation): Promise<Check[]> {
  const { github, hasToken } = installation;
  const name = `The repository ${github.repository}`;
  try {
    const faults = await repositoryFaults(installation);
    const needed = (await takesOnlyRequests(installation)) ? CHECKS.filter((check) => check.concernsRequests) : CHECKS;
    const others = needed.map(({ name, find }) => ({ name, run: () => find(installation) }));
    return [{ name, run: async () => faults }, ...others];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const withToken = hasToken ? ", and the token" : ". If it is right, give a token in GH_TOKEN";
    const fix = error instanceof GitHubError ? `Check "repository" in the config${withToken}.` : "Try again later.";
    return [{ name, run: async () => [{ problem: error.message, fix }] }];
  }
}
