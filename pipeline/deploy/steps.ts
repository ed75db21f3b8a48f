/** The steps of the workflows, in the order in which they run. */
import { existsSync } from "node:fs";
import { UserError } from "../errors.ts";
import { gitHubOfJob } from "../github/api.ts";
import { git } from "../github/git.ts";
import { addToSummary, runAddress, setOutput } from "../github/runner.ts";
import { MINUTE, SECOND } from "../policy/limits.ts";
import type { Problem } from "../registry/problems.ts";
import { activeSites, configFile, loadRegistry, readSites } from "../registry/registry.ts";
import { reportAsMarkdown } from "../report/render.ts";
import { buildReport } from "../report/report.ts";
import { openStore } from "../store/store.ts";
import { counted } from "../text.ts";
import { type Attention, FAILED_NOTICE, idleNotice, NO_PLAN_NOTICE, siteConcerns, siteNotices } from "./attention.ts";
import { DATA_BRANCH, lockStore, pullData, pushData } from "./data-branch.ts";
import { updateIssue } from "./issue.ts";
import { readLedger } from "./ledger.ts";
import { followBranch, newestRegistry, relayRemovals } from "./newest.ts";
import { changedSites, makePlan, readPlan, sitesOfShard, writePlan } from "./plan.ts";
import { openRemote } from "./remote.ts";
import { joinShards, packShard } from "./shards.ts";

/** `handover` is the folder that travels between jobs as artifacts. */
export type Step = { data: string; handover: string; say: (message: string) => void };

const NOT_SET_UP = "Findling is not set up here yet, so there is nothing to do. docs/operating.md shows how to begin.";
const LOOK_FOR_REMOVALS_MS = 5 * MINUTE;

/** Sites without a config are a mistake, and not a fresh copy. */
function isSetUp(data: string): boolean {
  const problems: Problem[] = [];
  return existsSync(configFile(data)) || readSites(data, problems).length + problems.length > 0;
}

function tell({ say }: Step, message: string): void {
  say(message);
  addToSummary(message);
}

export async function planStep(step: Step, { changed, jobs }: { changed: boolean; jobs?: number }): Promise<void> {
  if (!isSetUp(step.data)) {
    setOutput("shards", []);
    return tell(step, NOT_SET_UP);
  }
  const registry = loadRegistry(step.data);
  const store = openStore(step.data);
  if (changed) {
    using remote = await openRemote(step.data);
    using _lock = lockStore(store);
    await pullData(remote, store, new Set());
  }
  const sites = changed ? changedSites(registry, readLedger(store.folder)) : activeSites(registry);
  const plan = makePlan(sites, { all: !changed, jobs });
  writePlan(step.handover, plan);
  setOutput(
    "shards",
    plan.shards.map((_, index) => index + 1),
  );
  const nothing = registry.sites.length === 0 ? "No site is listed yet." : "No site has to be crawled.";
  tell(
    step,
    sites.length === 0
      ? nothing
      : `${counted(sites.length, "site")} to crawl in ${counted(plan.shards.length, "job")}.`,
  );
}

/** Hands nothing over where `crawl` throws, so that the sites keep their earlier data. */
export async function crawlStep(
  step: Step,
  number: number,
  crawl: (siteIds: string[], all: boolean) => Promise<void>,
): Promise<void> {
  const { data, handover, say } = step;
  const plan = readPlan(handover);
  if (!plan?.shards[number - 1])
    throw new UserError(`${handover}: holds no plan with a shard ${number}. Start a new run.`);
  const registry = loadRegistry(data);
  const store = openStore(data);
  const crawled = sitesOfShard(plan, number, registry);
  const ids = crawled.map(({ id }) => id);
  using remote = await openRemote(data);
  const newest = await followBranch(data, remote);
  {
    using _lock = lockStore(store);
    await pullData(remote, store, new Set(ids));
  }
  if (ids.length > 0) {
    await using _relay = relayRemovals(data, newest, { everyMs: LOOK_FOR_REMOVALS_MS, warn: say });
    await crawl(ids, plan.all);
  }
  const latest = newestRegistry(registry, await newest(), say);
  using _lock = lockStore(store);
  packShard({ handover, number, store, crawled, config: registry.config, newest: latest });
}

export async function joinStep(step: Step): Promise<void> {
  if (!isSetUp(step.data)) return tell(step, NOT_SET_UP);
  const registry = loadRegistry(step.data);
  const store = openStore(step.data);
  using remote = await openRemote(step.data);
  using _lock = lockStore(store);
  const lease = await pullData(remote, store);
  const { taken, erased, missed } = joinShards(registry, store, step.handover, readPlan(step.handover));
  const pushed = await pushData(remote, store, lease);
  setOutput("ready", true);
  setOutput("missed", missed);
  tell(
    step,
    `${counted(taken, "site")} taken from the crawl, ${missed} missed, ${counted(erased, "entry", "entries")} erased. The branch ${DATA_BRANCH} ${pushed ? `was ${lease ? "replaced" : "created"}` : "is unchanged"}.`,
  );
}

export type Ending = { out: string; failed: boolean; afterCrawl: boolean; missed: number; pageUrl: URL | null };

/** Runs after a failure too. Throws where the crawl was incomplete, so that the run shows red once the rest is live. */
export async function reportStep(step: Step, { out, failed, afterCrawl, missed, pageUrl }: Ending): Promise<void> {
  if (!isSetUp(step.data)) return;
  const lastCommit = Number(await git(["log", "-1", "--format=%ct"], { cwd: step.data })) * SECOND;
  const hasNoPlan = afterCrawl && !readPlan(step.handover);
  const notices = [failed && FAILED_NOTICE, hasNoPlan && NO_PLAN_NOTICE, idleNotice(lastCommit, Date.now())];
  const attention: Attention = { notices: notices.filter((notice) => typeof notice === "object"), sites: [] };
  let summary = "";
  // After a failure, the data may be the very cause.
  if (!failed) {
    const registry = loadRegistry(step.data);
    const report = buildReport(registry);
    attention.notices.push(...siteNotices(registry, out, pageUrl));
    attention.sites = siteConcerns(registry, report);
    summary = reportAsMarkdown(report);
  }
  addToSummary([...attention.notices.map(({ markdown }) => markdown), summary].join("\n\n"));

  const github = gitHubOfJob();
  const outcome = github && (await updateIssue(github, attention, runAddress()));
  if (outcome === "issues are off") tell(step, 'Enable "Issues" under Settings to be told when the search needs you.');
  else if (outcome) step.say(`The operator's issue: ${outcome}.`);

  if (hasNoPlan) throw new UserError("The crawl did not start, or its plan has expired.");
  if (missed > 0) throw new UserError(`The crawl missed ${counted(missed, "site")}, whose earlier data is kept.`);
}
