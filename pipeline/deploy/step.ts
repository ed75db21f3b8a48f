/** What the steps of the workflows Crawl and Publish have in common. */

import { existsSync, readFileSync } from "node:fs";
import type { Options } from "p-retry";
import { z } from "zod";
import { messageOf, UserError } from "../errors.ts";
import { addToSummary } from "../github/runner.ts";
import { SECOND } from "../policy/limits.ts";
import { configFile, hasSiteFiles } from "../registry/registry.ts";

export type StepContext = {
  data: string;
  /** The folder that one job passes on to the next as an artifact: the plan, and what each shard crawled. */
  handover: string;
  /** Writes to the job's log. */
  say: (message: string) => void;
};

/** Something wrong with the installation, and what to click or type. Both are whole sentences of plain text. */
export type Fault = { problem: string; fix: string };

export const NOT_SET_UP =
  "Findling is not set up here yet, so there is nothing to do. docs/operating.md shows how to begin.";

/** False only in a fresh copy. Site files without a config are a mistake, which the steps have to report. */
export function isSetUp(data: string): boolean {
  return existsSync(configFile(data)) || hasSiteFiles(data);
}

/** Writes to the job's log and to the run's summary page. */
export function announce({ say }: StepContext, message: string): void {
  say(message);
  addToSummary(message);
}

/** Reads a workflow's file, or one that an earlier job or run wrote. */
export function readFileAs<T extends z.ZodType>(
  file: string,
  schema: T,
  parse: (text: string) => unknown = JSON.parse,
): z.output<T> {
  try {
    return schema.parse(parse(readFileSync(file, "utf8")));
  } catch (error) {
    const cause = error instanceof z.ZodError ? "a field is missing" : messageOf(error);
    throw new UserError(`${file}: cannot be read (${cause}).`);
  }
}

/** Asks again after ever longer pauses, and a last time when `ms` have passed. */
export function pollingFor(ms: number): Options {
  return { retries: Infinity, maxRetryTime: ms, maxTimeout: 15 * SECOND };
}
