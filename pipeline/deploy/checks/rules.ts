/** Checks of the rules that protect branches and deployments. A workflow's token can bypass none of them. */
import { matchesGlob } from "node:path";
import { z } from "zod";
import { type GitHub, gitHubPage, REVIEW_CHECK } from "../../github/api.ts";
import { DATA_BRANCH } from "../data-branch.ts";
import { DEPLOYMENT_BRANCH } from "../pages.ts";
import { type Faults, type Installation, readSetting } from "./check.ts";

/** The rules that neither keep a branch from being created nor from being replaced. */
const ALLOW_REPLACING = ["deletion", "required_linear_history", "copilot_code_review"];
const ALLOW_MERGING = [...ALLOW_REPLACING, "creation", "non_fast_forward"];

const parametersSchema = z.object({
  required_approving_review_count: z.number().optional(),
  require_last_push_approval: z.boolean().optional(),
  required_status_checks: z.array(z.object({ context: z.string() })).optional(),
});
const ruleSchema = z.object({ type: z.string(), parameters: parametersSchema.optional() });
type Rule = z.output<typeof ruleSchema>;

const switchSchema = z.object({ enabled: z.boolean().optional() }).optional();
const classicSchema = z.object({
  required_pull_request_reviews: parametersSchema.optional(),
  required_status_checks: z.object({ contexts: z.array(z.string()) }).optional(),
  required_signatures: switchSchema,
  lock_branch: switchSchema,
  restrictions: z.unknown().optional(),
});

const environmentSchema = z.object({
  protection_rules: z.array(z.object({ type: z.string() })).default([]),
  deployment_branch_policy: z.object({ custom_branch_policies: z.boolean() }).nullish(),
});
const namesSchema = z.array(z.object({ name: z.string(), type: z.string().optional() }));

/** Those of rulesets. The branch need not exist. */
function rulesOf(github: GitHub, branch: string): Promise<Rule[]> {
  return Array.fromAsync(github.list(`/rules/branches/${encodeURIComponent(branch)}`, ruleSchema));
}

/** GitHub's older kind of protection shows only on a branch that exists. */
async function hasClassicProtection(github: GitHub, branch: string): Promise<boolean> {
  const found = await github.find(`/branches/${branch}`, z.object({ protection: switchSchema }));
  return found?.protection?.enabled === true;
}

/** The older kind of protection, in the terms of rulesets. */
async function classicRulesOf(github: GitHub, branch: string): Promise<Rule[]> {
  if (!(await hasClassicProtection(github, branch))) return [];
  const byHand = `at ${gitHubPage(github, "settings/branches")}: ${branch} may require no approval, and no check but "${REVIEW_CHECK}"`;
  const classic = await readSetting(github.get(`/branches/${branch}/protection`, classicSchema), byHand);
  const checks = classic.required_status_checks?.contexts.map((context) => ({ context }));
  return [
    { type: "pull_request", parameters: classic.required_pull_request_reviews },
    { type: "required_status_checks", parameters: { required_status_checks: checks } },
    ...(classic.required_signatures?.enabled ? [{ type: "required_signatures" }] : []),
    ...(classic.restrictions || classic.lock_branch?.enabled ? [{ type: "update" }] : []),
  ];
}

/** What the operator has to change in a rule before a workflow can merge. */
function changesTo({ type, parameters = {} }: Rule): string[] {
  if (type === "required_status_checks") {
    const others = parameters.required_status_checks?.filter(({ context }) => context !== REVIEW_CHECK) ?? [];
    return others.map(({ context }) => `do not require the check "${context}"`);
  }
  if (type !== "pull_request") return ALLOW_MERGING.includes(type) ? [] : [`switch off the rule "${type}"`];
  return [
    ...(parameters.required_approving_review_count ? ['set "Required approvals" to 0'] : []),
    ...(parameters.require_last_push_approval ? ["do not require approval of the most recent push"] : []),
  ];
}

async function replacingFaults({ github, config }: Installation, branches: string): Promise<Faults> {
  const branch = branches.replace("*", "1");
  return [
    (await hasClassicProtection(github, branch)) && {
      problem: `A branch protection rule covers ${branches}, which the workflows have to replace.`,
      fix: `At ${gitHubPage(github, "settings/branches")}, let it cover ${config.branch} only.`,
    },
    (await rulesOf(github, branch)).some(({ type }) => !ALLOW_REPLACING.includes(type)) && {
      problem: `Rules protect the branch ${branches}, which the workflows have to replace.`,
      fix: `At ${gitHubPage(github, "settings/rules")}, let the ruleset target the default branch only.`,
    },
  ];
}

export async function replacedBranchFaults(installation: Installation): Promise<Faults> {
  const branches = [DATA_BRANCH, DEPLOYMENT_BRANCH, "request/*"];
  return (await Promise.all(branches.map((name) => replacingFaults(installation, name)))).flat();
}

export async function mergingFaults({ github, config }: Installation): Promise<Faults> {
  if (!config.autoMerge) return [];
  const faultOf = (rules: Rule[], page: string): Faults[number] =>
    rules.flatMap(changesTo).length > 0 && {
      problem: `A workflow cannot meet the rules for ${config.branch}, so every owner's request waits for you.`,
      fix: `At ${gitHubPage(github, page)}, ${rules.flatMap(changesTo).join(", and ")}. Or say "autoMerge: false" in the config.`,
    };
  // The classic rules may need a token, so they are read only where the others are in order.
  return [
    faultOf(await rulesOf(github, config.branch), "settings/rules") ||
      faultOf(await classicRulesOf(github, config.branch), "settings/branches"),
  ];
}

/** The branch that counts is the one on which the job runs, and not the one that holds the deployed commit. */
async function mayDeploy({ github, config }: Installation, byName: boolean): Promise<boolean> {
  if (!byName) {
    const allowed = await github.get("/branches?protected=true&per_page=100", namesSchema);
    return allowed.length === 0 || allowed.some(({ name }) => name === config.branch);
  }
  const path = "/environments/github-pages/deployment-branch-policies?per_page=100";
  const { branch_policies: allowed } = await github.get(path, z.object({ branch_policies: namesSchema }));
  return allowed.some(({ name, type }) => type !== "tag" && matchesGlob(config.branch, name));
}

export async function environmentFaults(installation: Installation): Promise<Faults> {
  const { github, config } = installation;
  const environment = await github.find("/environments/github-pages", environmentSchema);
  const policy = environment?.deployment_branch_policy;
  const page = gitHubPage(github, "settings/environments");
  const isShutOut = policy ? !(await mayDeploy(installation, policy.custom_branch_policies)) : false;
  return [
    isShutOut && {
      problem: `The environment github-pages does not let ${config.branch} deploy.`,
      fix: `At ${page}, add ${config.branch} under "Deployment branches and tags".`,
    },
    environment?.protection_rules.some(({ type }) => type === "required_reviewers") && {
      problem: "Every deployment waits for a reviewer, and so does every removal.",
      fix: `At ${page}, untick "Required reviewers" for github-pages.`,
    },
  ];
}
