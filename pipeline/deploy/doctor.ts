/** Checks a live installation from a clone of its repository, and the site that it has published. It only reads. */
import { messageOf, UserError } from "../errors.ts";
import { gitHubPage, openGitHub } from "../github/api.ts";
import { askGit } from "../github/git.ts";
import { openRemote } from "../github/remote.ts";
import type { Network } from "../net/network.ts";
import { DAY } from "../policy/limits.ts";
import { loadConfig } from "../registry/registry.ts";
import type { Config } from "../registry/schemas.ts";
import { counted } from "../text.ts";
import { type Check, type Faults, NeedsToken } from "./checks/check.ts";
import { cloneChecks } from "./checks/clone.ts";
import { repositoryChecks } from "./checks/repository.ts";
import { fetchThrough, type LiveSite, readLive, readLiveBuild } from "./live-site.ts";
import { lastDeployment } from "./pages.ts";

// A week, and a day for a schedule that starts late.
const MAX_AGE_DAYS = 8;

async function buildFaults(site: LiveSite, { repository, branch }: Config, dataDir: string): Promise<Faults> {
  const start = (workflow: string): string =>
    repository
      ? `Unless a run is under way, click "Run workflow" at ${gitHubPage({ repository }, `actions/workflows/${workflow}`)}.`
      : 'Check that "findling build" runs, and that the web server serves its folder.';
  const live = await readLiveBuild(site).catch(messageOf);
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
    return [!(await readLive(site, "bot")).includes(bot) && { problem: `The page does not name the bot ${bot}.`, fix }];
  } catch (error) {
    return [{ problem: messageOf(error), fix }];
  }
}

/** `lines` say what is wrong and how to mend it, or why the check could not be made. */
type Diagnosis = { name: string; status: "ok" | "FAULT" | "unknown"; lines: string[] };

async function diagnose({ name, run }: Check): Promise<Diagnosis> {
  try {
    const lines = (await run()).flatMap((fault) => (fault ? [fault.problem, fault.fix] : []));
    return { name, status: lines.length > 0 ? "FAULT" : "ok", lines };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { name, status: error instanceof NeedsToken ? "unknown" : "FAULT", lines: [error.message] };
  }
}

export async function examine(dataDir: string, connectTo?: Network): Promise<Diagnosis[]> {
  const config = loadConfig(dataDir);
  const { GITHUB_API_URL: ownApi, GH_TOKEN, GITHUB_TOKEN } = process.env;
  const token = GH_TOKEN || GITHUB_TOKEN || undefined;
  const { repository } = config;
  const [url, send] = ownApi ? [ownApi, fetch] : ["https://api.github.com", fetchThrough(connectTo)];
  const github = repository ? openGitHub({ url, repository, token }, send) : undefined;
  const site = { url: config.url, connectTo };
  const checks = [
    ...cloneChecks(dataDir, config),
    ...(github ? await repositoryChecks({ github, hasToken: Boolean(token), config, dataDir }) : []),
    { name: `The deployed build at ${site.url}`, run: () => buildFaults(site, config, dataDir) },
    { name: `The bot's page at ${site.url}bot`, run: () => botPageFaults(site, config) },
  ];
  return Promise.all(checks.map(diagnose));
}

export function diagnosisAsText({ name, status, lines }: Diagnosis): string {
  return [status.padEnd(9) + name, ...lines.filter(Boolean)].join("\n").replaceAll("\n", `\n${" ".repeat(11)}`);
}
