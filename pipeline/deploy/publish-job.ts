/** The steps of the job that stores the crawl, builds the site and deploys it. */

import { join } from "node:path";
import { messageOf, UserError } from "../errors.ts";
import { requireGitHubOfJob } from "../github/api.ts";
import { FORBIDDEN_PUSH, git } from "../github/git.ts";
import { openRemote } from "../github/remote.ts";
import { setOutput } from "../github/runner.ts";
import type { Network } from "../net/network.ts";
import { BUILD_FILE } from "../publish/hosting.ts";
import { loadUsableRegistry } from "../registry/registry.ts";
import { openStore } from "../store/store.ts";
import { counted } from "../text.ts";
import { readPlan } from "./crawl-plan.ts";
import { DATA_BRANCH, lockStore, pullData, pushData } from "./data-branch.ts";
import { buildSchema, waitForBuild } from "./live-site.ts";
import { commitDeployment, DEPLOYMENT_BRANCH, deployToPages, pagesFault, readPages } from "./pages.ts";
import { joinShards } from "./shards.ts";
import { announce, isSetUp, NOT_SET_UP, readFileAs, type StepContext } from "./step.ts";

/** For the operator's issue. Git's own words stay in the log, since they name a site and would outlive its removal. */
function explainForbiddenPush(error: unknown, branch: string): string | undefined {
  const message = messageOf(error);
  if (!FORBIDDEN_PUSH.test(message)) return undefined;
  return /push protection|secret/i.test(message)
    ? `GitHub's push protection refused the branch ${branch} (GH013): something on a crawled page looks like an access token. The run's log names the file and line, and has a link to allow it. Follow that or remove the page, then start "Crawl" under Actions.`
    : `A rule on GitHub forbids replacing the branch ${branch}. Under Settings, let rulesets and branch protection cover the default branch only. Then start "Crawl" under Actions.`;
}

/** Brings the data branch up to date with the run's shards and the newest removals. The output `ready` starts a build. */
export async function joinStep(step: StepContext): Promise<void> {
  if (!isSetUp(step.data)) return announce(step, NOT_SET_UP);
  const registry = loadUsableRegistry(step.data);
  const store = openStore(step.data);
  const plan = readPlan(step.handover);
  using remote = await openRemote(step.data);
  using _lock = lockStore(store);
  const pulled = await pullData(remote, store);
  const { taken, missed, erased, hasNews } = joinShards(registry, store, step.handover, plan);
  const pushed = await pushData(remote, store, pulled).catch((error) => {
    setOutput("cause", explainForbiddenPush(error, DATA_BRANCH) ?? "");
    throw error;
  });
  const branch = pushed ? `was ${pulled ? "replaced" : "created"}` : "is unchanged";
  announce(
    step,
    `${counted(taken, "site")} taken from the crawl, ${missed} missed, ${counted(erased, "entry", "entries")} erased. The branch ${DATA_BRANCH} ${branch}.`,
  );

  const ready = !plan?.news || hasNews || erased > 0;
  setOutput("ready", String(ready));
  setOutput("missed", String(missed));
  if (!ready) announce(step, "No page is new, changed or gone, so nothing is published.");
}

type DeployOptions = {
  /** The folder of the built site, and the id of the artifact that holds it. */
  out: string;
  artifact: number;
  /** How long the live site may take to show the new build, in milliseconds. */
  wait: number;
  connectTo?: Network;
};

/** Deploys the built site, and waits until it is live. If that fails, the output `cause` says why. */
export async function deployStep(step: StepContext, options: DeployOptions): Promise<void> {
  const github = requireGitHubOfJob();
  try {
    const build = readFileAs(join(options.out, BUILD_FILE), buildSchema);
    using remote = await openRemote(step.data);
    const source = await git(["rev-parse", "HEAD"], { cwd: step.data });
    const commit = await commitDeployment(remote, { build: build.id, source });
    const url = await deployToPages(github, { artifactId: options.artifact, commit });
    setOutput("page_url", url);
    step.say(`Deployed as ${commit}. Waiting for ${url} to show it.`);
    await waitForBuild({ url, connectTo: options.connectTo }, build.id, options.wait);
    announce(step, `${url} serves the new build ${build.id}.`);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // A wrong setting explains more than the failure that it leads to.
    const fault = await readPages(github)
      .then((pages) => pagesFault(github, pages))
      .catch(() => undefined);
    const cause = fault
      ? `${fault.problem} ${fault.fix} Then start "Publish" under Actions.`
      : explainForbiddenPush(error, DEPLOYMENT_BRANCH);
    setOutput("cause", cause ?? error.message);
    throw cause ? new UserError(`${error.message}\n${cause}`) : error;
  }
}
