/** What needs the operator after a run: matters of the installation, and of single sites. */
import { existsSync } from "node:fs";
import { isoTime } from "../net/clock.ts";
import { siteKey } from "../policy/address.ts";
import { shortHash } from "../policy/hash.ts";
import { DAY } from "../policy/limits.ts";
import { hostingWarnings, measure } from "../publish/hosting.ts";
import { formatProblem } from "../registry/problems.ts";
import type { Registry } from "../registry/registry.ts";
import type { Report } from "../report/report.ts";
import { openStore } from "../store/store.ts";
import { counted, markdownText } from "../text.ts";
import { readLedger } from "./ledger.ts";

/** `key` stays the same for as long as the matter does, whatever figures its text holds. */
export type Notice = { key: string; markdown: string };
export type Attention = { notices: Notice[]; sites: { site: string; concern: string; message: string }[] };

const MAX_DUPLICATES_NAMED = 10;
const SCHEDULE_ENDS_AFTER_DAYS = 60;
// The weekly run gets two chances to warn, and the last one is announced again.
const WARN_DAYS_AHEAD = [7, 15];

export function idleNotice(lastCommit: number, now: number): Notice | undefined {
  const end = lastCommit + SCHEDULE_ENDS_AFTER_DAYS * DAY;
  const stage = WARN_DAYS_AHEAD.find((days) => end - now <= days * DAY);
  if (!stage) return undefined;
  return {
    key: `idle ${stage}`,
    markdown: `**The weekly crawl may stop from ${isoTime(end).slice(0, 10)}.** GitHub switches off the schedule of a repository that has been idle for ${SCHEDULE_ENDS_AFTER_DAYS} days, and the last commit is ${counted(Math.floor((now - lastCommit) / DAY), "day")} old. Push or merge anything; \`git commit --allow-empty -m "Keep the schedule"\` will do. If it has stopped already, enable "Crawl" under Actions.`,
  };
}

export const FAILED_NOTICE: Notice = {
  key: "failed",
  markdown:
    '**Publishing failed, so the site is unchanged and new removals are not live.** The run\'s log names the cause. If deploying failed, check that "Source" under Settings, Pages is "GitHub Actions".',
};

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
    const markdown = `**A site is listed twice.** ${markdownText(formatProblem(duplicate))} Until then, the review refuses owners' requests.`;
    notices.push({ key: `twice ${shortHash(duplicate.file)}`, markdown });
  }
  return notices;
}

export function siteConcerns({ dataDir }: Registry, report: Report): Attention["sites"] {
  const missed = [...readLedger(openStore(dataDir).folder)].flatMap(([site, { missed }]) =>
    missed ? { site, concern: "missed", message: `${missed}; its earlier data is kept` } : [],
  );
  // A site at its page limit is the least urgent, and the issue has room for only so many rows.
  return [...missed, ...report.attention].sort((a, b) => Number(a.concern === "full") - Number(b.concern === "full"));
}
