/**
 * A request: what someone wants changed, as lines of text. The owners' form writes it into an issue or an e-mail.
 * It names only the change, never a whole file, so it cannot undo another request. No `node:` imports.
 *
 *     findling-request: exclude
 *     site: https://garten.example/
 *     exclude: /intern/*
 *     end-of-request
 */

export const FIRST_KEY = "findling-request";
export const LAST_LINE = "end-of-request";

const KEYS_OF_TASK = {
  suggest: ["name", "description", "tags"],
  claim: ["url", "name", "description", "tags", "exclude", "include", "excerptLength", "aiSummaries", "logo", "header"],
  exclude: ["exclude", "include"],
  remove: ["page"],
  restore: ["page"],
} as const;

export type RequestTask = keyof typeof KEYS_OF_TASK;
export type RequestKey = "site" | "language" | (typeof KEYS_OF_TASK)[RequestTask][number];
export type RequestLine = [key: RequestKey, value: string];

/** The keys of a site's file that a request sets. `null` takes the key out. */
export type SiteEdits = {
  url?: string;
  name?: string | null;
  description?: string | null;
  tags?: string[] | null;
  excerptLength?: number | null;
  aiSummaries?: boolean | null;
};

export type OwnerRequest = {
  task: RequestTask;
  /** A site's address, or with `isPage` that of a single page. */
  address: string;
  isPage: boolean;
  edits: SiteEdits;
  /** Patterns to add to the site's exclusions, and patterns to take out of them. */
  exclude: string[];
  include: string[];
  /** The address to fetch each image from. `null` deletes the image. */
  images: { logo?: string | null; header?: string | null };
};

export type ValueFaultCode =
  "notSite" | "notAddress" | "notPattern" | "notNumber" | "notYesOrNo" | "invisible" | "tooLong" | "tooMany";
export type TextFaultCode = "noRequest" | "twoRequests" | "unknownTask" | "unknownLine" | "repeated" | "needsSite";

/** What is wrong with a request. The form and the answers put it into words, each in its reader's language. */
export type CodedFault<Code extends string> = { code: Code; key?: string; value?: string; most?: number };
export type RequestFault = CodedFault<ValueFaultCode | TextFaultCode>;

export const REQUEST_KEYS: RequestKey[] = ["site", "language", ...new Set(Object.values(KEYS_OF_TASK).flat())];

export function isTask(text: string): text is RequestTask {
  return Object.hasOwn(KEYS_OF_TASK, text);
}

export function takesKey(task: RequestTask, key: RequestKey): boolean {
  return key === "site" || key === "language" || (KEYS_OF_TASK[task] as readonly string[]).includes(key);
}

/** A name in the DNS with a top-level domain, unlike `localhost` or an IP address. */
export function hasPublicName({ hostname }: URL): boolean {
  return /\.([a-z]{2,}|xn--[a-z0-9-]+)$/.test(hostname) && !/\.(localhost|local|internal)$/.test(hostname);
}

export function requestText(task: RequestTask, lines: RequestLine[]): string {
  const written = lines.map(([key, value]) => `${key}: ${value.replace(/\s+/g, " ").trim()}`.trimEnd());
  return [`${FIRST_KEY}: ${task}`, ...written, LAST_LINE].join("\n");
}

/** The issue form in .github/ISSUE_TEMPLATE/ for someone who reads this language, and the id of its one field. */
export function issueFormOf(language: string): { template: string; field: string } {
  return { template: `request-${language === "de" ? "de" : "en"}.yml`, field: "request" };
}
