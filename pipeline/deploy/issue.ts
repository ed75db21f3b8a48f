/** The one GitHub issue that tells the operator what needs them. */
import { z } from "zod";
import { messageOf, UserError } from "../errors.ts";
import { shortHash } from "../policy/hash.ts";
import { REQUEST } from "../policy/limits.ts";
import { counted, markdownTable } from "../text.ts";
import type { Attention } from "./attention.ts";
import { linesWithin } from "./runner.ts";

export type Api = { url: string; repository: string; token: string };
export type IssueOutcome = "none" | "opened" | "updated" | "closed" | "issues are off";

const TITLE = "The search needs its operator";
const AUTHOR = "github-actions[bot]";
const MARKER = /^<!-- findling:attention ([^>]*)-->/;
// A body has at most 65,536 characters, and the marker takes a share of them.
const MAX_TABLE_BYTES = 40_000;
const MAX_ROWS = 200;
const PER_PAGE = 100;
const GONE = 410;

const issuesSchema = z.array(
  z.object({
    number: z.number(),
    state: z.string(),
    body: z.string().nullish(),
    user: z.object({ login: z.string() }).nullish(),
    pull_request: z.unknown().optional(),
  }),
);
type Issue = z.output<typeof issuesSchema>[number];

class IssuesOff extends Error {}

async function call({ url, repository, token }: Api, method: string, path: string, body?: object): Promise<unknown> {
  const failure = (cause: string): UserError => new UserError(`The operator's issue could not be updated: ${cause}.`);
  const response = await fetch(`${url}/repos/${repository}/issues${path}`, {
    method,
    headers: {
      authorization: `Bearer ${token}`,
      accept: "application/vnd.github+json",
      "content-type": "application/json",
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(REQUEST.timeoutMs),
  }).catch((error) => Promise.reject(failure(messageOf(error.cause ?? error))));
  if (response.status === GONE) throw new IssuesOff();
  if (!response.ok) throw failure(`GitHub answered ${response.status} to ${method}`);
  return response.json();
}

/** Anyone can copy title and marker, so the author counts too. */
async function findIssue(api: Api): Promise<Issue | undefined> {
  for (let page = 1; ; page++) {
    const query = new URLSearchParams({ creator: AUTHOR, state: "all", per_page: `${PER_PAGE}`, page: `${page}` });
    const issues = issuesSchema.parse(await call(api, "GET", `?${query}`));
    const own = issues.find(
      ({ user, body, pull_request }) => user?.login === AUTHOR && !pull_request && MARKER.test(body ?? ""),
    );
    if (own || issues.length < PER_PAGE) return own;
  }
}

function compose({ notices, sites }: Attention, run: string | undefined): { body: string; keys: string[] } {
  const rows = [
    ["Site", "Concern", "Details"],
    ...sites.slice(0, MAX_ROWS).map(({ site, concern, message }) => [site, concern, message]),
  ];
  const table = linesWithin(markdownTable({ rows, figures: () => false }), MAX_TABLE_BYTES);
  const shown = sites.slice(0, table.split("\n").length - 2);
  const keys = [...notices.map(({ key }) => key), ...shown.map(({ site, concern }) => `${site} ${concern}`)].map(
    shortHash,
  );
  const parts = [
    `<!-- findling:attention ${keys.join(" ")} -->`,
    keys.length === 0 && "Nothing needs the operator now.",
    ...notices.map(({ markdown }) => markdown),
    sites.length > 0 && table,
    shown.length < sites.length && `And ${sites.length - shown.length} more, which \`findling report\` shows.`,
    `Every run rewrites this text${run ? `, last [this one](${run})` : ""}. The issue closes when nothing is left, and opens again for anything new. \`docs/operating.md\` says what to do about each concern.`,
  ];
  return { body: parts.filter(Boolean).join("\n\n"), keys };
}

async function update(api: Api, attention: Attention, run: string | undefined): Promise<IssueOutcome> {
  const { body, keys } = compose(attention, run);
  const issue = await findIssue(api);
  if (!issue) {
    if (keys.length > 0) await call(api, "POST", "", { title: TITLE, body });
    return keys.length > 0 ? "opened" : "none";
  }
  const known = new Set(
    MARKER.exec(issue.body ?? "")?.[1]
      ?.split(" ")
      .filter(Boolean),
  );
  if (keys.length + known.size === 0 && issue.state === "closed") return "none";
  const news = keys.filter((key) => !known.has(key));
  // An issue that the operator closed stays so until there is something new.
  const state = keys.length === 0 ? "closed" : news.length > 0 ? "open" : issue.state;
  await call(api, "PATCH", `/${issue.number}`, { body, state });
  if (news.length > 0) {
    // An edit notifies nobody. The comment names no site, since it would outlive a removal.
    const notices = attention.notices.filter(({ key }) => !known.has(shortHash(key))).map(({ markdown }) => markdown);
    await call(api, "POST", `/${issue.number}/comments`, {
      body: [`${counted(news.length, "new matter")} above.`, ...notices].join("\n\n"),
    });
  }
  return keys.length === 0 ? "closed" : "updated";
}

export function updateIssue(api: Api, attention: Attention, run?: string): Promise<IssueOutcome> {
  return update(api, attention, run).catch((error) =>
    error instanceof IssuesOff ? "issues are off" : Promise.reject(error),
  );
}
