/** What needs the operator after a run: matters of the installation, and of single sites. */
import { existsSync } from "node:fs";
import { parse } from "node:path";
import { UserError } from "../errors.ts";
import type { GitHub } from "../github/api.ts";
import { lastCommitTime } from "../github/git.ts";
import { siteKey } from "../policy/address.ts";
import { shortHash } from "../policy/hash.ts";
import { hostingWarnings, measure } from "../publish/hosting.ts";
import { formatProblem } from "../registry/problems.ts";
import type { Registry } from "../registry/registry.ts";
import type { Report } from "../report/report.ts";
import { openStore } from "../store/store.ts";
import { markdownText } from "../text.ts";
import type { Fault } from "./fault.ts";
import { readStatuses } from "./site-status.ts";
import { idleFault, readWorkflowState, workflowFault } from "./workflow-state.ts";

/** `key` stays the same for as long as the matter does, whatever figures its text holds. */
type Notice = { key: string; markdown: string };
export type Attention = { notices: Notice[]; sites: { site: string; concern: string; message: string }[] };

const MAX_DUPLICATES_NAMED = 10;
const CAN_WAIT = ["full", "one-page", "wrong-canonical"];

function noticeOf(key: string, { problem, fix }: Fault): Notice {
  return { key, markdown: `**${problem}** ${fix}` };
}

/** Goes by the state that GitHub gives for the workflows, so a warning lasts for as long as nothing is crawled. */
export async function scheduleNotices(github: GitHub | undefined, dataDir: string): Promise<Notice[]> {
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

/** `cause` is known only where it was deploying that failed. */
export function failureNotice(cause: string | undefined): Notice {
  const problem = "Publishing failed, so new pages and removals may not be live.";
  return noticeOf("failed", {
    problem,
    fix: cause ? `\n\n> \`${cause.replaceAll("`", "'")}\`` : "The run's log names the cause.",
  });
}

export const NO_PLAN_NOTICE: Notice = {
  key: "no plan",
  markdown: '**The crawl did not start.** The log of the job "plan" names the cause. The stored data is unchanged.',
};

/** `pageUrl` is where GitHub says that it has put the site. */
export function siteNotices({ config, duplicates = [] }: Registry, out: string, pageUrl: URL | null): Notice[] {
  const notices = hostingWarnings(measure(existsSync(out) ? [out] : []))
    .filter((warning) => warning.includes("GitHub"))
    .map((warning, index) => ({ key: `size ${index}`, markdown: `**The site is getting large.** ${warning}` }));
  if (pageUrl && siteKey(pageUrl) !== siteKey(new URL(config.url))) {
    notices.push({
      key: "address",
      markdown: `**The site's links are broken.** It was published at ${markdownText(pageUrl.href)}, but \`url\` in the config is ${markdownText(config.url)}. Change that, or the custom domain under Settings, Pages.`,
    });
  }
  for (const duplicate of duplicates.slice(0, MAX_DUPLICATES_NAMED)) {
    const markdown = `**A site is listed twice.** ${markdownText(formatProblem(duplicate))} Until then, "findling check" fails.`;
    notices.push({ key: `twice ${shortHash(duplicate.file)}`, markdown });
  }
  return notices;
}

/** Names no file or site, since the comment that announces it would outlive a removal. The table does. */
export function brokenFileNotices({ problems = [] }: Registry): Notice[] {
  const problem = "A file in data/ is broken. Until it is mended, it is left out.";
  const fix =
    "A site whose file is broken is neither crawled nor shown, and keeps its stored data. Everything else is published. The issue's table names the place.";
  return problems.length > 0 ? [noticeOf("broken", { problem, fix })] : [];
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
