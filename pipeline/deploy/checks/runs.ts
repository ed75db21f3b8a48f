/** Checks of what stands under the repository's Actions. */
import { z } from "zod";
import { lastCommitTime } from "../../github/git.ts";
import { idleFault, readWorkflowState, WORKFLOWS, type WorkflowFile, workflowFault } from "../workflow-state.ts";
import type { Faults, Installation } from "./check.ts";

export const PUBLISHING_WORKFLOWS = ["schedule.yml", "crawl.yml", "publish.yml"] as const;

const runsSchema = z.object({
  workflow_runs: z.array(z.object({ conclusion: z.string().nullable(), html_url: z.string(), created_at: z.string() })),
});

export async function stateFaults({ github }: Installation): Promise<Faults> {
  const files = (Object.keys(WORKFLOWS) as WorkflowFile[]).filter((file) => file !== "schedule.yml");
  return Promise.all(files.map(async (file) => workflowFault(github, file, await readWorkflowState(github, file))));
}

export async function scheduleFaults({ github, dataDir }: Installation): Promise<Faults> {
  const schedule = await readWorkflowState(github, "schedule.yml");
  return [
    workflowFault(github, "schedule.yml", schedule) ?? idleFault(schedule, await lastCommitTime(dataDir), Date.now()),
  ];
}

export async function runFaults({ github }: Installation): Promise<Faults> {
  const faults = PUBLISHING_WORKFLOWS.map(async (file) => {
    const runs = await github.find(`/actions/workflows/${file}/runs?status=completed&per_page=1`, runsSchema);
    const [last] = runs?.workflow_runs ?? [];
    return (
      last &&
      /failure|timed_out/.test(last.conclusion ?? "") && {
        problem: `The last run of ${file}, on ${last.created_at.slice(0, 10)}, failed.`,
        fix: `Read its log at ${last.html_url}, mend the cause, and click "Re-run jobs".`,
      }
    );
  });
  return Promise.all(faults);
}
