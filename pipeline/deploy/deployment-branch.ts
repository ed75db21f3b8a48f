/**
 * Pages tells deployments apart by their commit. It is reported to keep the old site when it has seen the commit before,
 * and refuses a hash that is no commit of the repository. So each deployment gets a new commit, on a branch that holds
 * nothing else. The data branch's commit would not do: deployments are listed for good, and erased entries must not be.
 */
import { existsSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { UserError } from "../errors.ts";
import { isoTime } from "../net/clock.ts";
import { readJsonFile } from "./json-file.ts";
import type { Remote } from "./remote.ts";

export const DEPLOYMENT_BRANCH = "deployment";
const FILE = "deployment.json";

const deploymentSchema = z.object({
  /** The id of the build. */
  build: z.string(),
  /** The commit of the default branch that it was built from. */
  source: z.string(),
  time: z.iso.datetime(),
});

type Deployment = z.output<typeof deploymentSchema>;

/** Replaces the branch with a commit that describes this deployment, and returns its hash. */
export async function commitDeployment(remote: Remote, deployment: Omit<Deployment, "time">): Promise<string> {
  const previous = await remote.fetch(DEPLOYMENT_BRANCH);
  // Replacing a branch of that name that someone uses for their own work would lose it.
  if (previous && !existsSync(join(previous.folder, FILE)))
    throw new UserError(`Findling needs the branch "${DEPLOYMENT_BRANCH}", which holds something else. Rename it.`);
  using folder = mkdtempDisposableSync(join(tmpdir(), "findling-deployment-"));
  writeFileSync(join(folder.path, FILE), `${JSON.stringify({ ...deployment, time: isoTime(Date.now()) })}\n`);
  const content = { folder: folder.path, names: [FILE], message: "Record a deployment" };
  return await remote.replace(DEPLOYMENT_BRANCH, content, previous?.commit);
}

/** The last deployment that was begun, if any was. */
export async function lastDeployment(remote: Remote): Promise<Deployment | undefined> {
  const last = await remote.fetch(DEPLOYMENT_BRANCH);
  return last && readJsonFile(join(last.folder, FILE), deploymentSchema);
}
