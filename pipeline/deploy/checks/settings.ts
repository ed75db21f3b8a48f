/** Checks of what stands under the repository's Settings. */
import { z } from "zod";
import { isRefusal } from "../../github/api.ts";
import { siteKey } from "../../policy/address.ts";
import { DATA_BRANCH } from "../data-branch.ts";
import { DEPLOYMENT_BRANCH } from "../deployment-branch.ts";
import { gitHubPage } from "../fault.ts";
import { pagesFault, readPages } from "../pages-source.ts";
import { type Faults, type Installation, NeedsToken } from "./check.ts";

const WITH_TOKEN = "Run this with an administrator's token in GH_TOKEN, or look";
// The rules that neither keep a branch from being created nor from being replaced.
const HARMLESS_RULES = ["deletion", "required_linear_history"];

export const repositorySchema = z.object({
  default_branch: z.string(),
  has_issues: z.boolean(),
  has_pages: z.boolean().optional(),
});
const ruleSchema = z.object({
  type: z.string(),
  parameters: z.object({ required_approving_review_count: z.number().optional() }).optional(),
});
const branchSchema = z.object({ protection: z.object({ enabled: z.boolean().optional() }).optional() });

/** Reads a setting that only administrators may see. `byHand` says where to look instead. */
async function readSetting<T>(read: Promise<T>, byHand: string): Promise<T> {
  try {
    return await read;
  } catch (error) {
    throw isRefusal(error, 401, 403, 404) ? new NeedsToken(`${WITH_TOKEN} ${byHand}.`) : error;
  }
}

export async function repositoryFaults({ github, config }: Installation): Promise<Faults> {
  const { default_branch: branch, has_issues: hasIssues } = await github.get("", repositorySchema);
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

export async function pagesFaults({ github, config }: Installation): Promise<Faults> {
  const byHand = `at ${gitHubPage(github, "settings/pages")}: "Source" has to be "GitHub Actions"`;
  const { has_pages: isEnabled } = await github.get("", repositorySchema);
  if (isEnabled === false) return [pagesFault(github, undefined)];
  const pages = await readSetting(readPages(github), byHand);
  if (!pages && isEnabled) throw new NeedsToken(`${WITH_TOKEN} ${byHand}.`);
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

export async function actionsFaults({ github }: Installation): Promise<Faults> {
  const page = gitHubPage(github, "settings/actions");
  const box = '"Allow GitHub Actions to create and approve pull requests"';
  const [actions, token] = await readSetting(
    Promise.all([
      github.get("/actions/permissions", z.object({ enabled: z.boolean(), allowed_actions: z.string().optional() })),
      github.get("/actions/permissions/workflow", z.object({ can_approve_pull_request_reviews: z.boolean() })),
    ]),
    `at ${page}: ${box} has to be ticked`,
  );
  return [
    (!actions.enabled || actions.allowed_actions === "local_only") && {
      problem: "The workflows may not run, or may not use GitHub's own actions.",
      fix: `At ${page}, allow at least the "actions created by GitHub".`,
    },
    !token.can_approve_pull_request_reviews && {
      problem: "The workflows may not open pull requests, so owners' requests wait.",
      fix: `At ${page}, tick ${box}.`,
    },
  ];
}

export async function ruleFaults({ github, config }: Installation): Promise<Faults> {
  const page = gitHubPage(github, "settings/rules");
  const rulesOf = (branch: string) => Array.fromAsync(github.list(`/rules/branches/${branch}`, ruleSchema));
  const replaced = [DATA_BRANCH, DEPLOYMENT_BRANCH].map(async (branch) => {
    const rules = (await rulesOf(branch)).filter(({ type }) => !HARMLESS_RULES.includes(type));
    const classic = await github.find(`/branches/${branch}`, branchSchema);
    if (classic?.protection?.enabled) {
      return {
        problem: `A branch protection rule covers ${branch}, which every run has to replace.`,
        fix: `At ${gitHubPage(github, "settings/branches")}, let it cover ${config.branch} only.`,
      };
    }
    return (
      rules.length > 0 && {
        problem: `Rules protect the branch ${branch}, which every run has to replace.`,
        fix: `At ${page}, let the ruleset target the default branch only.`,
      }
    );
  });
  const needsApproval = async () =>
    (await rulesOf(config.branch)).some(({ parameters }) => parameters?.required_approving_review_count);
  const waiting = needsApproval().then(
    (needed) =>
      needed &&
      config.autoMerge && {
        problem: `Rules demand an approval for ${config.branch}, so every owner's request waits for you.`,
        fix: `At ${page}, set "Required approvals" to 0, or say "autoMerge: false" in the config.`,
      },
  );
  return Promise.all([...replaced, waiting]);
}
