/**
 * Deploying to GitHub Pages through its API, since the action deploy-pages cannot be told which commit to name.
 *
 * Pages tells deployments apart by their commit. It is reported to keep the old site when it has seen the commit before,
 * and refuses a hash that is no commit of the repository. So each deployment gets a new commit, on a branch that holds
 * nothing else. The data branch's commit would not do: deployments are listed for good, and erased entries must not be.
 */

import { existsSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pRetry, { AbortError } from "p-retry";
import { z } from "zod";
import { messageOf, UserError } from "../errors.ts";
import { type GitHub, gitHubPage, identityToken, readAnswer } from "../github/api.ts";
import type { Remote } from "../github/remote.ts";
import { isoTime } from "../net/clock.ts";
import { MINUTE } from "../policy/limits.ts";
import { type Fault, pollingFor, readFileAs } from "./step.ts";

const pagesSchema = z.object({ build_type: z.string().nullish(), html_url: z.string().optional() });

/** Undefined where Pages is off. GitHub gives the same answer to a request without a token. */
export function readPages(github: GitHub): Promise<z.output<typeof pagesSchema> | undefined> {
  return github.find("/pages", pagesSchema);
}

export function pagesFault(github: GitHub, pages: z.output<typeof pagesSchema> | undefined): Fault | undefined {
  if (pages?.build_type === "workflow") return undefined;
  return {
    problem: pages ? "Pages publishes a branch, and not what the workflows build." : "Pages is not enabled.",
    fix: `At ${gitHubPage(github, "settings/pages")}, set "Source" to "GitHub Actions".`,
  };
}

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
  return last && readFileAs(join(last.folder, FILE), deploymentSchema);
}

// GitHub ends a deployment after this time.
const DEPLOYMENT_MS = 10 * MINUTE;
const SUCCESS = "succeed";
// Any other status means that the deployment is still under way.
const FAILURES: Record<string, string> = {
  deployment_failed: "GitHub could not deploy the site. Try again later.",
  deployment_content_failed: "GitHub refused the site's files.",
  deployment_cancelled: "The deployment was cancelled.",
  deployment_lost: "GitHub lost track of the deployment. Try again later.",
};

const createdSchema = z.object({ id: z.union([z.string(), z.number()]).nullish(), page_url: z.string() });
const statusSchema = z.object({ status: z.string() });

/** Deploys an uploaded artifact under the name of a commit, and returns the site's address once GitHub is done. */
export async function deployToPages(
  github: GitHub,
  { artifactId, commit }: { artifactId: number; commit: string },
): Promise<string> {
  const request = { artifact_id: artifactId, pages_build_version: commit, oidc_token: await identityToken() };
  // A repetition can only deploy the same artifact under the same commit.
  const created = readAnswer(await github.send("POST", "/pages/deployments", request), createdSchema);
  const path = `/pages/deployments/${created.id ?? commit}`;

  async function requireSuccess(): Promise<void> {
    // An answer that fails to come says nothing about the deployment.
    const status = await github.get(path, statusSchema).then((answer) => answer.status, messageOf);
    if (FAILURES[status]) throw new AbortError(new UserError(`${FAILURES[status]} (${status})`));
    if (status !== SUCCESS) throw new Error(status);
  }

  await pRetry(requireSuccess, pollingFor(DEPLOYMENT_MS)).catch(async (error) => {
    if (error instanceof UserError) throw error;
    // Left alone, it would stand in the way of the next one.
    await github.send("POST", `${path}/cancel`).catch(() => {});
    throw new UserError(
      `The deployment did not end within ten minutes (${error.message}). The site may be too large for Pages.`,
    );
  });
  // GitHub's documentation shows the address without a scheme.
  return created.page_url.replace(/^(?!https?:)/, "https://").replace(/\/?$/, "/");
}
