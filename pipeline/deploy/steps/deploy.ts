import { messageOf, UserError } from "../../errors.ts";
import { type GitHub, gitHubOfJob } from "../../github/api.ts";
import { git } from "../../github/git.ts";
import { setTextOutput } from "../../github/runner.ts";
import type { Network } from "../../net/network.ts";
import { commitDeployment } from "../deployment-branch.ts";
import { openLiveSite, readLocalBuild, waitForBuild } from "../live-site.ts";
import { deployToPages } from "../pages.ts";
import { pagesFault, readPages } from "../pages-source.ts";
import { fetchThrough } from "../plain-fetch.ts";
import { openRemote } from "../remote.ts";
import { announce, type StepContext } from "./context.ts";

type DeployOptions = {
  /** The folder of the built site, and the id of the artifact that holds it. */
  out: string;
  artifactId: number;
  /** How long the live site may take to show the new build. */
  waitMs: number;
  connectTo?: Network;
};

async function deploy(step: StepContext, github: GitHub, options: DeployOptions): Promise<void> {
  const build = readLocalBuild(options.out);
  using remote = await openRemote(step.data);
  const source = await git(["rev-parse", "HEAD"], { cwd: step.data });
  const commit = await commitDeployment(remote, { build: build.id, source });
  const url = await deployToPages(github, { artifactId: options.artifactId, commit });
  setTextOutput("page_url", url);
  step.say(`Deployed as ${commit}. Waiting for ${url} to show it.`);
  await waitForBuild(openLiveSite(url, fetchThrough(options.connectTo)), build.id, options.waitMs);
  announce(step, `${url} serves the new build ${build.id}.`);
}

/** Deploys the built site, and waits until it is live. If that fails, the output `cause` says why. */
export async function deployStep(step: StepContext, options: DeployOptions): Promise<void> {
  const github = gitHubOfJob();
  if (!github) throw new UserError("This step runs only in a job on GitHub, with GITHUB_TOKEN set.");
  try {
    await deploy(step, github, options);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // A wrong setting explains more than the failure that it leads to.
    const fault = await readPages(github).then(
      (pages) => pagesFault(github, pages),
      () => undefined,
    );
    const cause = fault ? `${fault.problem} ${fault.fix} Then start "Publish" under Actions.` : messageOf(error);
    setTextOutput("cause", cause);
    throw fault ? new UserError(`${error.message}\n${cause}`) : error;
  }
}
