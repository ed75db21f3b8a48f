/** Deploying to GitHub Pages through its API, since the action deploy-pages cannot be told which commit to name. */
import { z } from "zod";
import { messageOf, UserError } from "../errors.ts";
import { type GitHub, identityToken, readAnswer } from "../github/api.ts";
import { MINUTE } from "../policy/limits.ts";
import { attemptsWithin } from "./attempts.ts";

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
  const created = readAnswer(await github.send("POST", "/pages/deployments", request), createdSchema);
  const path = `/pages/deployments/${created.id ?? commit}`;

  let status = "";
  for await (const _ of attemptsWithin(DEPLOYMENT_MS)) {
    // An answer that fails to come says nothing about the deployment.
    status = await github.get(path, statusSchema).then((answer) => answer.status, messageOf);
    // GitHub's documentation shows the address without a scheme.
    if (status === SUCCESS) return created.page_url.replace(/^(?!https?:)/, "https://").replace(/\/?$/, "/");
    if (FAILURES[status]) throw new UserError(`${FAILURES[status]} (${status})`);
  }
  // Left alone, it would stand in the way of the next one.
  await github.send("POST", `${path}/cancel`).catch(() => {});
  throw new UserError(
    `The deployment did not end within ten minutes (${status}). The site may be too large for Pages.`,
  );
}
