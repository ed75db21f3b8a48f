/** What the steps of the workflows have in common. */
import { existsSync } from "node:fs";
import { addToSummary } from "../../github/runner.ts";
import type { Problem } from "../../registry/problems.ts";
import { configFile, readSites } from "../../registry/registry.ts";

export type StepContext = {
  data: string;
  /** The folder that one job passes on to the next as an artifact: the plan, and what each shard crawled. */
  handover: string;
  /** Writes to the job's log. */
  say: (message: string) => void;
};

export const NOT_SET_UP =
  "Findling is not set up here yet, so there is nothing to do. docs/operating.md shows how to begin.";

/** False only in a fresh copy. Site files without a config are a mistake, which the steps have to report. */
export function isSetUp(data: string): boolean {
  const problems: Problem[] = [];
  return existsSync(configFile(data)) || readSites(data, problems).length + problems.length > 0;
}

/** Writes to the job's log and to the run's summary page. */
export function announce({ say }: StepContext, message: string): void {
  say(message);
  addToSummary(message);
}
