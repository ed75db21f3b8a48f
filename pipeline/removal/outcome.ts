/** What `findling remove` tells the operator. For a private removal no line repeats what was typed, since a log may be public. */
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { samePageKey } from "../policy/same-page.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import { formatProblem } from "../registry/problems.ts";
import type { Reading } from "../registry/registry.ts";
import { openStore } from "../store/store.ts";
import { counted } from "../text.ts";
import { givesAway, mentionsOf } from "./mentions.ts";
import type { Removed } from "./remove.ts";
import type { RemovalRequest } from "./write.ts";

export type RemovalOutcome = {
  results: string[];
  warnings: string[];
  /** What has to be mended before everything is sure to be erased. */
  problems: string[];
};

type Line = string | false | undefined;

const lines = (all: Line[]): string[] => [...new Set(all.filter((line) => typeof line === "string"))];
const entries = (count: number): string => counted(count, "entry", "entries");

function results({ files, erased, holders, preview, problems }: Removed, request: RemovalRequest): Line[] {
  const { url, wholeSite, hashed, words } = request;
  const subject = `${words ? "the words from " : ""}the ${wholeSite ? "site" : "page"}${hashed ? "" : `, ${url.href}`}`;
  const further = words ? ", at another of its addresses" : ", in its other spellings";
  const copies = words ? [] : (preview?.copies ?? []);
  const done = words ? `Cut the words from ${entries(holders?.entries ?? 0)}.` : `Erased ${entries(erased ?? 0)}.`;
  return [
    files.length === 0 && `A removal already covers ${subject}`,
    ...files.map((file, index) => `${file}: removes ${subject}${index === 0 ? "" : further}`),
    erased === undefined ? problems.length === 0 && "A crawl is running, and erases what is stored itself." : done,
    copies.length > 0 &&
      `With it goes ${counted(copies.length, "copy", "copies")} of its content, until that changes${hashed ? "." : `: ${copies.join(" ")}`}`,
  ];
}

function aboutMatch({ files, preview, holders }: Removed, { words, wholeSite }: RemovalRequest, dataDir: string): Line {
  const { folder } = openStore(dataDir);
  if (!existsSync(folder)) {
    return `${folder} does not exist, so the address was not compared with what is stored. If GitHub crawls, run "findling pull" first, and then this command again.`;
  }
  if (!preview || files.length === 0) return undefined;
  const none = `The removal matches no stored page${preview.isListed ? "" : ", and no listed site holds the address"}.`;
  if (!preview.matches)
    return `${none} Check the spelling, or look for the page with --find. The removal stands all the same.`;
  if (words)
    return (
      holders?.entries === 0 && `No entry of the ${wholeSite ? "site" : "page"} holds the words. Check their spelling.`
    );
  return (
    preview.leadsTo &&
    `The address leads to ${preview.leadsTo}, which stays in the index. If that page is meant too, remove it as well.`
  );
}

function aboutName({ holders }: Removed): Line[] {
  const { addresses = 0, siteFiles = [] } = holders ?? {};
  return [
    addresses > 0 &&
      `The name is in the address of ${counted(addresses, "page")}, and results show addresses. To hide it there too, remove the page.`,
    ...siteFiles.map((file) => `A file in ${dirname(file)} has the name in its site's name or description. Edit it.`),
  ];
}

function aboutAddress(request: RemovalRequest, registry: Reading): Line[] {
  const { url, wholeSite, hashed } = request;
  const holder = createSiteLookup(registry.sites).siteOf(url);
  const isStartPage = holder && samePageKey(url) === samePageKey(new URL(holder.url));
  return [
    !wholeSite && isStartPage && "This removes only the start page. Add --site to remove the whole site.",
    ...mentionsOf(request, registry).map(({ file, line, isNamedAfterIt }) =>
      hashed && isNamedAfterIt
        ? `A file in ${dirname(file)} still names the address. Delete it, and any images that belong to it.`
        : `${file}:${line} still names the address.`,
    ),
  ];
}

export function describeOutcome(removed: Removed, request: RemovalRequest, registry: Reading): RemovalOutcome {
  const discreet = (problem: string): string =>
    request.hashed && !request.words && givesAway(problem, request.url)
      ? 'A file that names the address has a problem. "findling check" or "findling build" shows it.'
      : problem;
  return {
    results: lines(results(removed, request)),
    warnings: lines([
      ...registry.duplicates.map(formatProblem).map(discreet),
      aboutMatch(removed, request, registry.dataDir),
      ...(request.words ? aboutName(removed) : aboutAddress(request, registry)),
    ]),
    problems: lines(removed.problems.map(discreet)),
  };
}
