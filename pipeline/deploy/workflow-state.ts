/** Whether GitHub runs the workflows. It switches a scheduled one off after 60 idle days, and no commit undoes that. */
import { z } from "zod";
import { type GitHub, gitHubPage } from "../github/api.ts";
import { isoTime } from "../net/clock.ts";
import { DAY } from "../policy/limits.ts";
import type { Fault } from "./step.ts";

/** Each file of .github/workflows that the search depends on, and what stops without it. */
const WORKFLOWS = {
  "schedule.yml": "The weekly crawl does not run",
  "crawl.yml": "New and changed sites are not crawled",
  "publish.yml": "Removals are not published",
  "request.yml": "Owners' requests get no answer",
  "review.yml": "Pull requests are not reviewed",
};

export type WorkflowFile = keyof typeof WORKFLOWS;
export const WORKFLOW_FILES = Object.keys(WORKFLOWS) as WorkflowFile[];

const IDLE_DAYS = 60;
// The weekly run gets two chances to warn.
const WARN_DAYS_AHEAD = [7, 15];

const REASONS: Record<string, string> = {
  disabled_inactivity: `GitHub has disabled it after ${IDLE_DAYS} days without activity, and a commit does not undo that`,
  disabled_manually: "someone has disabled it",
  disabled_fork: "it is disabled, as in every new fork",
};

const workflowSchema = z.object({ state: z.string(), updated_at: z.string().optional() });
type WorkflowState = z.output<typeof workflowSchema>;

export async function readWorkflowState(github: GitHub, file: WorkflowFile): Promise<WorkflowState> {
  return (await github.find(`/actions/workflows/${file}`, workflowSchema)) ?? { state: "deleted" };
}

export function workflowFault(github: GitHub, file: WorkflowFile, { state }: WorkflowState): Fault | undefined {
  if (state === "active") return undefined;
  if (state === "deleted") {
    return {
      problem: `${WORKFLOWS[file]}: GitHub knows no workflow ${file}.`,
      fix: `Push .github/workflows/${file} to the default branch. In a fork, enable workflows at ${gitHubPage(github, "actions")}.`,
    };
  }
  return {
    problem: `${WORKFLOWS[file]}: ${file} is off, since ${REASONS[state] ?? `its state is ${state}`}.`,
    fix: `At ${gitHubPage(github, `actions/workflows/${file}`)}, click "Enable workflow".`,
  };
}

/**
 * Warns while the schedule still runs, since afterwards no run may be left to tell. `daysAhead` changes once as the day
 * draws near.
 */
export function idleFault(
  schedule: WorkflowState,
  lastCommit: number,
  now: number,
): (Fault & { daysAhead: number }) | undefined {
  // A schedule that has outlasted its 60 days was enabled again, and its days count from then.
  const enabled = now - lastCommit > IDLE_DAYS * DAY ? Date.parse(schedule.updated_at ?? "") || 0 : 0;
  const end = Math.max(lastCommit, enabled) + IDLE_DAYS * DAY;
  const daysAhead = WARN_DAYS_AHEAD.find((days) => end - now <= days * DAY);
  if (!daysAhead) return undefined;
  return {
    daysAhead,
    problem: `The weekly crawl may stop from ${isoTime(Math.max(end, now)).slice(0, 10)}: GitHub disables a schedule after ${IDLE_DAYS} days without activity.`,
    fix: "Push or merge a change before then. Later, enable the workflow Schedule under Actions.",
  };
}
