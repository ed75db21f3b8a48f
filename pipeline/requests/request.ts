/**
 * A request: what someone wants changed, as lines of text. The owners' form writes it into an issue or an e-mail.
 * It names only the change, never a whole file, so it cannot undo another request. The form checks its answers with this
 * code too, so it has no `node:` imports.
 *
 *     findling-request: exclude
 *     site: https://garten.example/
 *     exclude: /intern/*
 *     end-of-request
 */

import { isWithin, normalise, parseAddress } from "../policy/address.ts";
import { SHOW } from "../policy/limits.ts";
import type { Obstacle } from "../proofs/proof.ts";
import { type SiteFields, siteSchema } from "../registry/schemas.ts";

export const FIRST_KEY = "findling-request";
export const LAST_LINE = "end-of-request";

const EDITED_KEYS = ["name", "description", "tags", "excerptLength", "aiSummaries"] as const;
/** The settings that take one line each. */
export const SINGLE_KEYS = ["url", ...EDITED_KEYS, "logo", "header"] as const;

const KEYS_OF_TASK = {
  suggest: ["name", "description", "tags"],
  claim: [...SINGLE_KEYS, "exclude", "include", "start"],
  exclude: ["exclude", "include"],
  remove: ["page"],
  restore: ["page"],
} as const;

export type RequestTask = keyof typeof KEYS_OF_TASK;
export type RequestKey = "site" | "language" | (typeof KEYS_OF_TASK)[RequestTask][number];
export type RequestLine = [key: RequestKey, value: string];

/** The keys of a site's file that a request sets. `null` takes the key out. */
type SiteEdits = { [Key in "url" | "start" | (typeof EDITED_KEYS)[number]]?: SiteFields[Key] | null };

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

/** What is wrong with a request. `code` is a key under "faults" in answers.json, or for a value a key of form.json. */
export type RequestFault = {
  code: string;
  key?: RequestKey;
  value?: string;
  most?: number;
  cause?: Obstacle;
  /** The name of the site's file, where the owner has to look at it. */
  file?: string;
};

export type ValueFault = RequestFault & {
  code: "notSite" | "notAddress" | "notPattern" | "notNumber" | "notYesOrNo" | "invisible" | "tooLong" | "tooMany";
  key: RequestKey;
};

/** Their values are words. Those of all other keys hold no space, which tells a reader how to join a broken line. */
export const PROSE: RequestKey[] = ["name", "description", "tags"];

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
  const written = lines.map(([key, value]) =>
    `${key}: ${value.trim().replace(/\s+/g, PROSE.includes(key) ? " " : "%20")}`.trimEnd(),
  );
  return [`${FIRST_KEY}: ${task}`, ...written, LAST_LINE].join("\n");
}

/** The issue form in .github/ISSUE_TEMPLATE/ for someone who reads this language, and the id of its one field. */
export function issueFormOf(language: string): { template: string; field: string } {
  return { template: `request-${language === "de" ? "de" : "en"}.yml`, field: "request" };
}

export function readValues(task: RequestTask, lines: RequestLine[]): { request: OwnerRequest; faults: ValueFault[] } {
  const faults: ValueFault[] = [];
  const all = (key: RequestKey): string[] => lines.filter(([name]) => name === key).map(([, value]) => value);

  function webAddress(key: RequestKey, value: string, isFile = false): string | undefined {
    // A bare file name such as logo.png would pass for a domain.
    const url = isFile && !value.includes("/") ? undefined : parseAddress(value);
    if (url && !url.port && hasPublicName(url)) return url.href;
    faults.push({ code: "notAddress", key, value });
    return undefined;
  }

  function siteAddress(key: RequestKey, value: string): string | undefined {
    const address = webAddress(key, value);
    const url = address && siteSchema.shape.url.safeParse(address).data;
    if (address && !url) faults.push({ code: "notSite", key, value });
    return url;
  }

  /** Judged by the rule for `field` in a site's file. */
  function fieldValue(field: keyof SiteEdits | "exclude", key: RequestKey, typed: string | string[]): unknown {
    const { data, error } = siteSchema.shape[field].safeParse(typed);
    const [issue] = error?.issues ?? [];
    if (!issue) return data;
    const value = Array.isArray(typed) ? typed[Number(issue.path[0])] : typed;
    if (field === "excerptLength") faults.push({ code: "notNumber", key, value, most: SHOW.ownerExcerptLength });
    else if (field === "aiSummaries") faults.push({ code: "notYesOrNo", key, value });
    else if (issue.code !== "too_big") faults.push({ code: "invisible", key });
    else faults.push({ code: value === undefined ? "tooMany" : "tooLong", key, value, most: Number(issue.maximum) });
    return undefined;
  }

  function patterns(key: "exclude" | "include"): string[] {
    const typed = [...new Set(all(key))];
    const value = typed.find((pattern) => !/^[/*]/.test(pattern));
    if (value === undefined) return (fieldValue("exclude", key, typed) as string[] | undefined) ?? [];
    faults.push({ code: "notPattern", key, value });
    return [];
  }

  /** As paths, which stay right when the site moves. */
  function startPaths(site: string): unknown {
    const paths = all("start")
      .filter(Boolean)
      .flatMap((value) => {
        const url = value.startsWith("/") ? normalise(value, site) : parseAddress(value);
        if (url && isWithin(url, new URL(site))) return url.pathname + url.search;
        faults.push({ code: "notPattern", key: "start", value });
        return [];
      });
    return fieldValue("start", "start", paths);
  }

  const [[site = ""], [page], [url]] = [all("site"), all("page"), all("url")];
  const address = page === undefined ? siteAddress("site", site) : webAddress("page", page);
  const edits: Record<string, unknown> = url === undefined ? {} : { url: siteAddress("url", url) };
  for (const key of EDITED_KEYS) {
    for (const value of all(key)) {
      const typed = key === "tags" ? value.split(/\s*[,;]\s*/).filter(Boolean) : value;
      edits[key] = value === "" ? null : fieldValue(key, key, typed);
    }
  }
  if (address && all("start").length > 0) edits.start = startPaths(String(edits.url ?? address));
  const images: OwnerRequest["images"] = {};
  for (const key of ["logo", "header"] as const) {
    for (const value of all(key)) images[key] = value === "" ? null : webAddress(key, value, true);
  }
  const [exclude, include] = [patterns("exclude"), patterns("include")];
  return {
    request: { task, address: address ?? "", isPage: page !== undefined, edits, exclude, include, images },
    faults,
  };
}
