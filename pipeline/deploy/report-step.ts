/** The last step of publishing: what needs the operator, for the job's summary and the operator's issue. */

import { existsSync } from "node:fs";
import { parse } from "node:path";
import { UserError } from "../errors.ts";
import { type GitHub, gitHubOfJob } from "../github/api.ts";
import { lastCommitTime } from "../github/git.ts";
import { addToSummary, runAddress } from "../github/runner.ts";
import { siteKey } from "../policy/address.ts";
import { shortHash } from "../policy/hash.ts";
import { checkWording } from "../publish/check-wording.ts";
import { hostingWarnings, measure } from "../publish/hosting.ts";
import { imageProblems, namedImages } from "../publish/images.ts";
import { formatProblem } from "../registry/problems.ts";
import { failOnProblems, loadUsableRegistry, type Registry } from "../registry/registry.ts";
import { damagedFiles } from "../removal/erase.ts";
import { reportAsMarkdown } from "../report/render.ts";
import { buildReport, type Report } from "../report/report.ts";
import { openStore } from "../store/store.ts";
import { counted, markdownText } from "../text.ts";
import { readPlan } from "./crawl-plan.ts";
import { readStatuses } from "./data-branch.ts";
import { type Attention, type Notice, updateIssue } from "./issue.ts";
import { announce, type Fault, isSetUp, type StepContext } from "./step.ts";
import { idleFault, readWorkflowState, workflowFault } from "./workflow-state.ts";

const MAX_DUPLICATES_NAMED = 10;
const CAN_WAIT = ["full", "one-page", "wrong-canonical"];

// None names a site, since the comment that announces it would outlive a removal.
const FAILED = "**Publishing failed, so new pages and removals may not be live.**";
const NO_PLAN = '**The crawl did not start.** The log of the job "plan" names the cause. The stored data is unchanged.';
const BROKEN =
  "**A file in data/ is broken. Until it is mended, it is left out.** A site whose file is broken is neither crawled nor shown, and keeps its stored data. Everything else is published. The issue's table names the place.";

const noticeOf = (key: string, { problem, fix }: Fault): Notice => ({ key, markdown: `**${problem}** ${fix}` });

/** Goes by the state that GitHub gives for the workflows, so a warning lasts for as long as nothing is crawled. */
async function scheduleNotices(github: GitHub | undefined, dataDir: string): Promise<Notice[]> {
  if (!github) return [];
  const notices: Notice[] = [];
  for (const file of ["schedule.yml", "crawl.yml"] as const) {
    try {
      const workflow = await readWorkflowState(github, file);
      const off = workflowFault(github, file, workflow);
      const idle = file === "schedule.yml" && idleFault(workflow, await lastCommitTime(dataDir), Date.now());
      if (off) notices.push(noticeOf(`${file} ${workflow.state}`, off));
      else if (idle) notices.push(noticeOf(`idle ${idle.daysAhead}`, idle));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const problem = `Whether ${file} is enabled could not be checked.`;
      notices.push(noticeOf(`${file} unknown`, { problem, fix: markdownText(error.message) }));
    }
  }
  return notices;
}

/** `pageUrl` is where GitHub says that it has put the site. */
export function siteNotices({ config, duplicates = [] }: Registry, out: string, pageUrl?: URL): Notice[] {
  const notices = hostingWarnings(measure(existsSync(out) ? [out] : []))
    .filter((warning) => warning.includes("GitHub"))
    .map((warning, index) => ({ key: `size ${index}`, markdown: `**The site is getting large.** ${warning}` }));
  if (pageUrl && siteKey(pageUrl) !== siteKey(new URL(config.url))) {
    const markdown = `**The site's links are broken.** It was published at ${markdownText(pageUrl.href)}, but \`url\` in the config is ${markdownText(config.url)}. Change that, or the custom domain under Settings, Pages.`;
    notices.push({ key: "address", markdown });
  }
  for (const duplicate of duplicates.slice(0, MAX_DUPLICATES_NAMED)) {
    const markdown = `**A site is listed twice.** ${markdownText(formatProblem(duplicate))} Until then, "findling check" fails.`;
    notices.push({ key: `twice ${shortHash(duplicate.file)}`, markdown });
  }
  return notices;
}

/** The most urgent first, since the issue has room for only so many rows. */
export function siteConcerns({ dataDir, problems = [] }: Registry, report: Report): Attention["sites"] {
  const broken = problems.map((problem) => ({
    site: parse(problem.file).name,
    concern: "broken file",
    message: formatProblem(problem),
  }));
  const missed = [...readStatuses(openStore(dataDir).folder)].flatMap(([site, { missed }]) =>
    missed ? { site, concern: "missed", message: `${missed}; its earlier data is kept` } : [],
  );
  const canWait = ({ concern }: { concern: string }): number => Number(CAN_WAIT.includes(concern));
  return [...broken, ...missed, ...report.attention].sort((a, b) => canWait(a) - canWait(b));
}

/** How the earlier steps of the publishing job went. What a step did not set is missing or empty. */
type JobOutcome = {
  out: string;
  status?: string;
  /** Why a push or the deployment failed. */
  cause?: string;
  afterCrawl?: boolean;
  /** The number of sites whose crawl did not arrive. */
  missed?: number;
  /** Where GitHub says that it has put the site. */
  pageUrl?: URL;
};

/** Includes the mistakes in texts and images, which the build replaces without failing. */
async function registryWithAllProblems(data: string): Promise<Registry> {
  const registry = loadUsableRegistry(data);
  const { problems: texts } = await checkWording(data, registry.config);
  const images = await imageProblems(namedImages(registry));
  return { ...registry, problems: [...(registry.problems ?? []), ...texts, ...images, ...damagedFiles(data)] };
}

type Findings = Attention & { summary: string; registry?: Registry };

/** What the data folder has to tell. After a failure it may be unreadable, and the log has said why already. */
async function readData(data: string, { out, status, pageUrl }: JobOutcome): Promise<Findings> {
  try {
    const registry = await registryWithAllProblems(data);
    const report = buildReport(registry);
    const notices = siteNotices(registry, out, pageUrl);
    if (registry.problems?.length) notices.unshift({ key: "broken", markdown: BROKEN });
    return { registry, notices, sites: siteConcerns(registry, report), summary: reportAsMarkdown(report) };
  } catch (error) {
    if (status === "failure" && error instanceof UserError) return { notices: [], sites: [], summary: "" };
    throw error;
  }
}

/** Runs after a failure too. Throws where something was left out, so that the run shows red once the rest is live. */
export async function reportStep(step: StepContext, job: JobOutcome): Promise<void> {
  if (!isSetUp(step.data)) return;
  const github = gitHubOfJob();
  const plan = readPlan(step.handover);
  const hasNoPlan = job.afterCrawl && !plan;
  const { registry, summary, sites, notices: dataNotices } = await readData(step.data, job);
  const cause = job.cause ? `\n\n> \`${job.cause.replaceAll("`", "'")}\`` : " The run's log names the cause.";
  const notices = [
    ...(job.status === "failure" ? [{ key: "failed", markdown: FAILED + cause }] : []),
    ...(hasNoPlan ? [{ key: "no plan", markdown: NO_PLAN }] : []),
    ...(await scheduleNotices(github, step.data)),
    ...dataNotices,
  ];
  addToSummary([...notices.map(({ markdown }) => markdown), summary].join("\n\n"));

  // A daily run that published nothing has not mended an earlier failure, and must not take its notice away.
  const wasQuiet = plan?.news && job.status !== "failure" && !job.pageUrl;
  if (github && !wasQuiet) {
    const outcome = await updateIssue(github, { notices, sites }, runAddress());
    if (outcome !== "issues are off") step.say(`The operator's issue: ${outcome}.`);
    else announce(step, 'Enable "Issues" under Settings to be told when the search needs you.');
  }

  if (registry) failOnProblems(registry);
  if (hasNoPlan) throw new UserError("The crawl did not start, or its plan has expired.");
  if (job.missed) throw new UserError(`The crawl missed ${counted(job.missed, "site")}, whose earlier data is kept.`);
}
