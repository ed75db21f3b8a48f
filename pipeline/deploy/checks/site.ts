/** Checks of the published site. */
import { messageOf } from "../../errors.ts";
import { askGit } from "../../github/git.ts";
import { DAY } from "../../policy/limits.ts";
import type { Config } from "../../registry/schemas.ts";
import { counted } from "../../text.ts";
import { lastDeployment } from "../deployment-branch.ts";
import { gitHubPage } from "../fault.ts";
import type { LiveSite } from "../live-site.ts";
import { openRemote } from "../remote.ts";
import type { Check, Faults } from "./check.ts";

// A week, and a day for a schedule that starts late.
const MAX_AGE_DAYS = 8;

async function buildFaults(site: LiveSite, { repository, branch }: Config, dataDir: string): Promise<Faults> {
  const start = (workflow: string): string =>
    repository
      ? `Unless a run is under way, click "Run workflow" at ${gitHubPage({ repository }, `actions/workflows/${workflow}`)}.`
      : 'Check that "findling build" runs, and that the web server serves its folder.';
  const live = await site.readBuild().catch(messageOf);
  if (typeof live === "string") return [{ problem: live, fix: start("publish.yml") }];
  const days = Math.floor((Date.now() - Date.parse(live.built)) / DAY);
  const tooOld = days >= MAX_AGE_DAYS && {
    problem: `The live site was built ${counted(days, "day")} ago.`,
    fix: start("crawl.yml"),
  };
  if (!repository || !(await askGit(["remote", "get-url", "origin"], { cwd: dataDir }))) return [tooOld];

  using remote = await openRemote(dataDir);
  const deployed = await lastDeployment(remote);
  const newest = await remote.tip(branch);
  // There is no deployment where the operator serves the site, and uses GitHub only for requests.
  if (!deployed) return [tooOld];
  return [
    tooOld,
    live.id !== deployed.build && {
      problem: `The live site is the build ${live.id}, but ${deployed.build} was deployed at ${deployed.time}. Caches may lag by ten minutes.`,
      fix: start("publish.yml"),
    },
    deployed.source !== newest && {
      problem: `The newest commit of ${branch} is not published.`,
      fix: start("publish.yml"),
    },
  ];
}

async function botPageFaults(site: LiveSite, { bot }: Config): Promise<Faults> {
  const fix = 'Every request of the crawler points site owners there. Check "url" in the config, and publish the site.';
  try {
    return [!(await site.read("bot")).includes(bot) && { problem: `The page does not name the bot ${bot}.`, fix }];
  } catch (error) {
    return [{ problem: messageOf(error), fix }];
  }
}

export function siteChecks(site: LiveSite, config: Config, dataDir: string): Check[] {
  return [
    { name: `The deployed build at ${site.url}`, run: () => buildFaults(site, config, dataDir) },
    { name: `The bot's page at ${site.url}bot`, run: () => botPageFaults(site, config) },
  ];
}
