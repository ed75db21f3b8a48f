/** Checks a live installation from a clone of its repository. It only reads. */
import { UserError } from "../errors.ts";
import { openGitHub } from "../github/api.ts";
import type { Network } from "../net/network.ts";
import { loadConfig } from "../registry/registry.ts";
import { type Check, NeedsToken } from "./checks/check.ts";
import { cloneChecks } from "./checks/clone.ts";
import { repositoryChecks } from "./checks/repository.ts";
import { siteChecks } from "./checks/site.ts";
import type { Fault } from "./fault.ts";
import { openLiveSite } from "./live-site.ts";
import { fetchThrough } from "./plain-fetch.ts";

/** `unchecked` says why the check could not be made. */
type Diagnosis = { name: string; faults: Fault[]; unchecked?: string };

async function diagnose({ name, run }: Check): Promise<Diagnosis> {
  try {
    return { name, faults: (await run()).filter((fault) => typeof fault === "object") };
  } catch (error) {
    if (error instanceof NeedsToken) return { name, faults: [], unchecked: error.message };
    if (error instanceof UserError) return { name, faults: [{ problem: error.message, fix: "" }] };
    throw error;
  }
}

export async function examine(dataDir: string, connectTo?: Network): Promise<Diagnosis[]> {
  const config = loadConfig(dataDir);
  const { GITHUB_API_URL: ownApi, GH_TOKEN, GITHUB_TOKEN } = process.env;
  const token = GH_TOKEN || GITHUB_TOKEN || undefined;
  const { repository } = config;
  const github = repository
    ? openGitHub(
        { url: ownApi || "https://api.github.com", repository, token },
        ownApi ? fetch : fetchThrough(connectTo),
      )
    : undefined;
  const checks = [
    ...cloneChecks(dataDir, config),
    ...(github ? await repositoryChecks({ github, hasToken: Boolean(token), config, dataDir }) : []),
    ...siteChecks(openLiveSite(config.url, fetchThrough(connectTo)), config, dataDir),
  ];
  return Promise.all(checks.map(diagnose));
}

export function diagnosesAsText(diagnoses: Diagnosis[]): string {
  const lines = diagnoses.flatMap(({ name, faults, unchecked }) => {
    const status = unchecked ? "unknown" : faults.length > 0 ? "FAULT" : "ok";
    const details = [unchecked, ...faults.flatMap(({ problem, fix }) => [...problem.split("\n"), fix])];
    return [`${status.padEnd(9)}${name}`, ...details.filter(Boolean).map((line) => `${" ".repeat(11)}${line}`)];
  });
  return lines.join("\n");
}
