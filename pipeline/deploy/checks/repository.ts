/** Checks of what stands under the repository's Settings and Actions on GitHub. */

import { matchesGlob } from "node:path";
import { z } from "zod";
import { UserError } from "../../errors.ts";
import { GitHubError, gitHubPage, howToAllowPulls, repositorySchema } from "../../github/api.ts";
import { lastCommitTime } from "../../github/git.ts";
import { siteKey } from "../../policy/address.ts";
import { pagesFault, readPages } from "../pages.ts";
import { idleFault, readWorkflowState, WORKFLOW_FILES, workflowFault } from "../workflow-state.ts";
import { type Check, type Faults, type Installation, NeedsToken, readSetting } from "./check.ts";
import { actionsInUse } from "./clone.ts";
import { environmentFaults, mergingFaults, replacedBranchFaults } from "./rules.ts";

type Settings = z.output<typeof repositorySchema>;

function repositoryFaults({ github, config }: Installation, settings: Settings): Faults {
  const { default_branch: branch, has_issues: hasIssues } = settings;
  return [
    branch !== config.branch && {
      problem: `The default branch is ${branch}, but the config says ${config.branch}.`,
      fix: `Set "branch: ${branch}" in the config.`,
    },
    !hasIssues && {
      problem: "Issues are off, so owners cannot send requests, and you are not told when the search needs you.",
      fix: `At ${gitHubPage(github, "settings")}, tick "Issues" under "Features".`,
    },
  ];
}

async function pagesFaults({ github, config }: Installation, { has_pages: isEnabled }: Settings): Promise<Faults> {
  const byHand = `at ${gitHubPage(github, "settings/pages")}: "Source" has to be "GitHub Actions"`;
  if (isEnabled === false) return [pagesFault(github, undefined)];
  const pages = await readSetting(readPages(github), byHand);
  if (!pages && isEnabled) throw new NeedsToken(byHand);
  const served = URL.parse(pages?.html_url ?? "");
  return [
    pagesFault(github, pages),
    served !== null &&
      siteKey(served) !== siteKey(new URL(config.url)) && {
        problem: `Pages serves the site at ${served}, but its links are built for ${config.url}.`,
        fix: `Change "url" in the config, or "Custom domain" at ${gitHubPage(github, "settings/pages")}.`,
      },
  ];
}

const selectedActionsSchema = z.object({
  github_owned_allowed: z.boolean().optional(),
  patterns_allowed: z.array(z.string()).default([]),
});

/** Those of the workflows' actions that the list of allowed ones leaves out. A pattern that begins with `!` forbids. */
async function forbiddenActions({ github, dataDir }: Installation): Promise<string[]> {
  const selected = await github.get("/actions/permissions/selected-actions", selectedActionsSchema);
  const patterns = [...selected.patterns_allowed, ...(selected.github_owned_allowed ? ["actions/*"] : [])];
  const forbidding = patterns.flatMap((pattern) => (pattern.startsWith("!") ? pattern.slice(1) : []));
  const isAmong = (list: string[], action: string): boolean =>
    list.some((pattern) => matchesGlob(action.replaceAll("/", ":"), pattern.replaceAll("/", ":")));
  return (await actionsInUse(dataDir)).filter((action) => isAmong(forbidding, action) || !isAmong(patterns, action));
}

async function actionsFaults(installation: Installation): Promise<Faults> {
  const { github } = installation;
  const page = gitHubPage(github, "settings/actions");
  const [actions, token] = await readSetting(
    Promise.all([
      github.get("/actions/permissions", z.object({ enabled: z.boolean(), allowed_actions: z.string().optional() })),
      github.get("/actions/permissions/workflow", z.object({ can_approve_pull_request_reviews: z.boolean() })),
    ]),
    `at ${page}: GitHub's own actions and creating pull requests have to be allowed`,
  );
  const forbidden = actions.allowed_actions === "selected" ? await forbiddenActions(installation) : [];
  const names = forbidden.map((action) => action.split("@")[0]).join(", ");
  return [
    (!actions.enabled || actions.allowed_actions === "local_only" || forbidden.length > 0) && {
      problem: `The workflows may not ${actions.enabled ? `use ${names || "GitHub's own actions"}` : "run"}.`,
      fix: `At ${page}, allow at least the "actions created by GitHub".`,
    },
    !token.can_approve_pull_request_reviews && {
      problem: "The workflows may not open pull requests, so owners' requests wait.",
      fix: howToAllowPulls(github),
    },
  ];
}

const PUBLISHING_WORKFLOWS = ["schedule.yml", "crawl.yml", "publish.yml"] as const;

const runsSchema = z.object({
  workflow_runs: z.array(z.object({ conclusion: z.string().nullable(), html_url: z.string(), created_at: z.string() })),
});

async function stateFaults({ github }: Installation): Promise<Faults> {
  const files = WORKFLOW_FILES.filter((file) => file !== "schedule.yml");
  return Promise.all(files.map(async (file) => workflowFault(github, file, await readWorkflowState(github, file))));
}

async function scheduleFaults({ github, dataDir }: Installation): Promise<Faults> {
  const schedule = await readWorkflowState(github, "schedule.yml");
  const off = workflowFault(github, "schedule.yml", schedule);
  return [off ?? idleFault(schedule, await lastCommitTime(dataDir), Date.now())];
}

async function runFaults({ github }: Installation): Promise<Faults> {
  const faults = PUBLISHING_WORKFLOWS.map(async (file) => {
    const runs = await github.find(`/actions/workflows/${file}/runs?status=completed&per_page=1`, runsSchema);
    const [last] = runs?.workflow_runs ?? [];
    if (!last || !/failure|timed_out/.test(last.conclusion ?? "")) return undefined;
    const problem = `The last run of ${file}, on ${last.created_at.slice(0, 10)}, failed.`;
    return { problem, fix: `Read its log at ${last.html_url}, mend the cause, and click "Re-run jobs".` };
  });
  return Promise.all(faults);
}

async function isPublishingDisabled({ github }: Installation): Promise<boolean> {
  const workflows = await Promise.all(PUBLISHING_WORKFLOWS.map((file) => readWorkflowState(github, file)));
  return workflows.every(({ state }) => state === "disabled_manually");
}

const CHECKS = [
  { name: "Pages", find: pagesFaults },
  { name: "What workflows may do", find: actionsFaults, concernsRequests: true },
  { name: "Branch rules", find: replacedBranchFaults, concernsRequests: true },
  { name: "Rules for the default branch", find: mergingFaults, concernsRequests: true },
  { name: "The environment github-pages", find: environmentFaults },
  { name: "The workflows are enabled", find: stateFaults },
  { name: "The schedule", find: scheduleFaults },
  { name: "The last runs", find: runFaults },
];

/** Where the repository itself cannot be read, one check says so, and the others would only repeat it. */
export async function repositoryChecks(installation: Installation): Promise<Check[]> {
  const { github, hasToken } = installation;
  const name = `The repository ${github.repository}`;
  try {
    const settings = await github.get("", repositorySchema);
    // An operator who crawls and serves elsewhere uses GitHub only for requests.
    const isForRequests = settings.has_pages === false && (await isPublishingDisabled(installation));
    const needed = CHECKS.filter((check) => check.concernsRequests || !isForRequests);
    const others = needed.map(({ name, find }) => ({ name, run: () => find(installation, settings) }));
    return [{ name, run: async () => repositoryFaults(installation, settings) }, ...others];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const withToken = hasToken ? ", and the token" : ". If it is right, give a token in GH_TOKEN";
    const fix = error instanceof GitHubError ? `Check "repository" in the config${withToken}.` : "Try again later.";
    return [{ name, run: async () => [{ problem: error.message, fix }] }];
  }
}
