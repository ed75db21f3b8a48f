import { UserError } from "../../errors.ts";
import { gitHubOfJob } from "../../github/api.ts";
import { addToSummary, runAddress } from "../../github/runner.ts";
import { wordingProblems } from "../../publish/check-wording.ts";
import { failOnProblems, loadUsableRegistry, type Registry, readRegistry } from "../../registry/registry.ts";
import { reportAsMarkdown } from "../../report/render.ts";
import { buildReport } from "../../report/report.ts";
import { imageProblems, namedImages } from "../../review/validate.ts";
import { counted } from "../../text.ts";
import {
  type Attention,
  brokenFileNotices,
  failureNotice,
  NO_PLAN_NOTICE,
  scheduleNotices,
  siteConcerns,
  siteNotices,
} from "../attention.ts";
import { readPlan } from "../crawl-plan.ts";
import { updateIssue } from "../issue.ts";
import { announce, isSetUp, type StepContext } from "./context.ts";

/** How the earlier steps of the publishing job went. */
type JobOutcome = {
  out: string;
  failed: boolean;
  /** Why deploying failed. */
  cause?: string;
  afterCrawl: boolean;
  /** The number of sites whose crawl did not arrive. */
  missed: number;
  /** Where GitHub says that it has put the site. */
  pageUrl: URL | null;
};

/** Includes the mistakes in texts and images, which the build replaces without failing. */
async function registryWithAllProblems(data: string): Promise<Registry> {
  const registry = loadUsableRegistry(data);
  const texts = await wordingProblems(data, registry.config);
  const images = await imageProblems(namedImages(readRegistry(data)));
  return { ...registry, problems: [...(registry.problems ?? []), ...texts, ...images] };
}

/** What the data folder has to tell. After a failure it may be unreadable, and the log has said why already. */
async function readData(
  data: string,
  { out, failed, pageUrl }: JobOutcome,
): Promise<Attention & { summary: string; registry?: Registry }> {
  try {
    const registry = await registryWithAllProblems(data);
    const report = buildReport(registry);
    const notices = [...brokenFileNotices(registry), ...siteNotices(registry, out, pageUrl)];
    return { registry, notices, sites: siteConcerns(registry, report), summary: reportAsMarkdown(report) };
  } catch (error) {
    if (failed && error instanceof UserError) return { notices: [], sites: [], summary: "" };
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
  const notices = [
    ...(job.failed ? [failureNotice(job.cause)] : []),
    ...(hasNoPlan ? [NO_PLAN_NOTICE] : []),
    ...(await scheduleNotices(github, step.data)),
    ...dataNotices,
  ];
  addToSummary([...notices.map(({ markdown }) => markdown), summary].join("\n\n"));

  // A daily run that published nothing has not mended an earlier failure, and must not take its notice away.
  const wasQuiet = plan?.news && !job.failed && !job.pageUrl;
  if (github && !wasQuiet) {
    const outcome = await updateIssue(github, { notices, sites }, runAddress());
    if (outcome !== "issues are off") step.say(`The operator's issue: ${outcome}.`);
    else announce(step, 'Enable "Issues" under Settings to be told when the search needs you.');
  }

  if (registry) failOnProblems(registry);
  if (hasNoPlan) throw new UserError("The crawl did not start, or its plan has expired.");
  if (job.missed > 0)
    throw new UserError(`The crawl missed ${counted(job.missed, "site")}, whose earlier data is kept.`);
}
