/** The one GitHub issue that tells the operator what needs them. */
import { BOT_LOGIN, type GitHub, type Issue, isRefusal, issueSchema, repositorySchema } from "../github/api.ts";
import { linesWithin } from "../github/runner.ts";
import { shortHash } from "../policy/hash.ts";
import { counted, markdownTable } from "../text.ts";

/** `key` stays the same for as long as the matter does, whatever figures its text holds. */
export type Notice = { key: string; markdown: string };
export type Attention = { notices: Notice[]; sites: { site: string; concern: string; message: string }[] };
type IssueOutcome = "none" | "opened" | "updated" | "closed" | "issues are off";

const TITLE = "The search needs its operator";
const MARKER = /^<!-- findling:attention ([^>]*)-->/;
// A body has at most 65,536 characters, and the marker takes a share of them.
const MAX_TABLE_BYTES = 40_000;
const MAX_ROWS = 200;

/** Anyone can copy title and marker, so the author counts too. */
async function findIssue(github: GitHub): Promise<Issue | undefined> {
  const query = new URLSearchParams({ creator: BOT_LOGIN, state: "all" });
  for await (const issue of github.list(`/issues?${query}`, issueSchema)) {
    if (issue.user.login === BOT_LOGIN && !issue.pull_request && MARKER.test(issue.body)) return issue;
  }
  return undefined;
}

function compose({ notices, sites }: Attention, run: string | undefined): { body: string; keys: string[] } {
  const rows = [
    ["Site", "Concern", "Details"],
    ...sites.slice(0, MAX_ROWS).map(({ site, concern, message }) => [site, concern, message]),
  ];
  const table = linesWithin(markdownTable({ rows, figures: () => false }), MAX_TABLE_BYTES);
  const shown = sites.slice(0, table.split("\n").length - 2);
  const matters = [...notices.map(({ key }) => key), ...shown.map(({ site, concern }) => `${site} ${concern}`)];
  const keys = matters.map(shortHash);
  const parts = [
    `<!-- findling:attention ${keys.join(" ")} -->`,
    keys.length === 0 && "Nothing needs the operator now.",
    ...notices.map(({ markdown }) => markdown),
    sites.length > 0 && table,
    shown.length < sites.length && `And ${sites.length - shown.length} more, which \`findling report\` shows.`,
    `Every run rewrites this text${run ? `, last [this one](${run})` : ""}. The issue closes when nothing is left, and opens again for anything new. \`docs/crawling.md\` says what to do about each concern.`,
  ];
  return { body: parts.filter(Boolean).join("\n\n"), keys };
}

async function update(github: GitHub, attention: Attention, run: string | undefined): Promise<IssueOutcome> {
  const { body, keys } = compose(attention, run);
  const issue = await findIssue(github);
  if (!issue) {
    if (keys.length > 0) await github.sendOnce("POST", "/issues", { title: TITLE, body });
    return keys.length > 0 ? "opened" : "none";
  }
  const known = new Set(MARKER.exec(issue.body)?.[1]?.split(" ").filter(Boolean));
  if (keys.length + known.size === 0 && issue.state === "closed") return "none";
  const news = keys.filter((key) => !known.has(key));
  // An issue that the operator closed stays so until there is something new.
  const state = keys.length === 0 ? "closed" : news.length > 0 ? "open" : issue.state;
  await github.send("PATCH", `/issues/${issue.number}`, { body, state });
  if (news.length > 0) {
    // An edit notifies nobody. The comment names no site, since it would outlive a removal.
    const notices = attention.notices.filter(({ key }) => !known.has(shortHash(key))).map(({ markdown }) => markdown);
    await github.sendOnce("POST", `/issues/${issue.number}/comments`, {
      body: [`${counted(news.length, "new matter")} above.`, ...notices].join("\n\n"),
    });
  }
  return keys.length === 0 ? "closed" : "updated";
}

export async function updateIssue(github: GitHub, attention: Attention, run?: string): Promise<IssueOutcome> {
  try {
    return await update(github, attention, run);
  } catch (error) {
    if (!isRefusal(error, 410)) throw error;
    // Where issues are on, this one was deleted just now, and a new one is opened.
    return (await github.get("", repositorySchema)).has_issues ? update(github, attention, run) : "issues are off";
  }
}
