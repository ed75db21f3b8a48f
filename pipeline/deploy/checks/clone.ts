/** Checks of the files in the clone. */
import { existsSync } from "node:fs";
import { join, matchesGlob } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { formatProblem } from "../../registry/problems.ts";
import { configFile, contactFault, readRegistry } from "../../registry/registry.ts";
import type { Config } from "../../registry/schemas.ts";
import { readCheckout } from "../../setup/checkout.ts";
import { readFileAs } from "../step.ts";
import { WORKFLOW_FILES, type WorkflowFile } from "../workflow-state.ts";
import type { Check, Faults } from "./check.ts";

const PUBLISHING = { contents: "write", pages: "write", "id-token": "write", issues: "write", actions: "read" };

/** What at least one job of each workflow has to be granted. */
const PERMISSIONS: Record<WorkflowFile, Record<string, string>> = {
  "schedule.yml": PUBLISHING,
  "crawl.yml": PUBLISHING,
  "publish.yml": PUBLISHING,
  "request.yml": { contents: "write", "pull-requests": "write", issues: "write", actions: "write" },
  "review.yml": { contents: "read" },
};

const permissions = z.record(z.string(), z.string()).optional().catch(undefined);
const workflowSchema = z.object({
  on: z
    .object({ push: z.object({ branches: z.array(z.string()) }).optional(), schedule: z.unknown().optional() })
    .catch({}),
  permissions,
  jobs: z.record(
    z.string(),
    z.object({ permissions, steps: z.array(z.object({ uses: z.string().optional() })).catch([]) }),
  ),
});

const readWorkflow = (path: string): z.output<typeof workflowSchema> => readFileAs(path, workflowSchema, parse);

/** As in "actions/checkout@COMMIT". */
export async function actionsInUse(dataDir: string): Promise<string[]> {
  const { root = dataDir } = await readCheckout(dataDir);
  const files = WORKFLOW_FILES.map((file) => join(root, ".github/workflows", file));
  const jobs = files.filter((file) => existsSync(file)).flatMap((file) => Object.values(readWorkflow(file).jobs));
  return [...new Set(jobs.flatMap(({ steps }) => steps.flatMap(({ uses }) => uses ?? [])))];
}

function workflowFileFaults(root: string, file: WorkflowFile, branch: string): Faults {
  const name = `.github/workflows/${file}`;
  const restore = "Take the file from Findling's repository.";
  if (!existsSync(join(root, name))) return [{ problem: `${name} is missing.`, fix: restore }];
  const { on, jobs, permissions: forAllJobs } = readWorkflow(join(root, name));
  const granted = Object.values(jobs).map((job) => job.permissions ?? forAllJobs ?? {});
  const lacking = Object.entries(PERMISSIONS[file])
    .filter(([scope, level]) => !granted.some((job) => job[scope] === level || job[scope] === "write"))
    .map(([scope, level]) => `"${scope}: ${level}"`);
  return [
    lacking.length > 0 && { problem: `${name} grants no job ${lacking.join(", ")}.`, fix: restore },
    on.push &&
      !on.push.branches.some((pattern) => matchesGlob(branch, pattern)) && {
        problem: `A push to ${branch} does not start ${name}.`,
        fix: `Add ${branch} to "branches" there.`,
      },
    file !== "schedule.yml" &&
      Boolean(on.schedule) && {
        problem: `${name} has a schedule, so GitHub disables all of it after 60 idle days.`,
        fix: "Move the schedule to schedule.yml.",
      },
  ];
}

async function dataFaults(dataDir: string, config: Config): Promise<Faults> {
  const { problems, duplicates } = readRegistry(dataDir);
  const { repository: origin } = await readCheckout(dataDir);
  const inConfig = (key: string): string => `Set "${key}" in ${configFile(dataDir)}.`;
  const contact = contactFault({ dataDir, config });
  return [
    ...[...problems, ...duplicates].map((problem) => ({ problem: formatProblem(problem), fix: "" })),
    Boolean(config.repository && origin) &&
      origin?.toLowerCase() !== config.repository?.toLowerCase() && {
        problem: `This is a clone of ${origin}, but the config names ${config.repository}.`,
        fix: inConfig("repository"),
      },
    Boolean(config.repository) &&
      config.maintainers.length === 0 && {
        problem: "No maintainer is named, so your own pull requests count as a stranger's.",
        fix: inConfig("maintainers"),
      },
    contact !== undefined && { problem: contact, fix: "" },
  ];
}

async function workflowFaults(dataDir: string, { repository, branch }: Config): Promise<Faults> {
  const { root } = await readCheckout(dataDir);
  if (!root) return [{ problem: `${dataDir} lies in no git checkout.`, fix: `Run this in a clone of ${repository}.` }];
  return WORKFLOW_FILES.flatMap((file) => workflowFileFaults(root, file, branch));
}

export function cloneChecks(dataDir: string, config: Config): Check[] {
  const data = { name: "The data folder", run: () => dataFaults(dataDir, config) };
  const workflows = { name: "The workflow files and their permissions", run: () => workflowFaults(dataDir, config) };
  return config.repository ? [data, workflows] : [data];
}
