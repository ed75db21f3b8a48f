/** What `findling remove` tells the operator. For a private removal no line repeats what was typed, since a log may be public. */
import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { unescape as decodeEscapes } from "node:querystring";
import { splitWords } from "../analysis/words.ts";
import { plainAddress, siteId } from "../policy/address.ts";
import { samePageKey } from "../policy/same-page.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import { formatProblem } from "../registry/problems.ts";
import { configFile, type Reading } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import { typedNameTest } from "../removal/names.ts";
import { sitesConcerned } from "../removal/preview.ts";
import type { Planned, Removed } from "../removal/remove.ts";
import type { RemovalRequest } from "../removal/write.ts";
import { openStore } from "../store/store.ts";
import { counted, decodeText } from "../text.ts";

type Line = string | false | undefined;

const lines = (all: Line[]): string[] => [...new Set(all.filter((line) => typeof line === "string"))];
const entries = (count = 0): string => counted(count, "entry", "entries");
const comparable = (text: string): string => decodeEscapes(text).normalize("NFC").toLowerCase();

/** A heading for each kind of thing that goes and, unless that is to stay private, a line for each. */
function whatGoes({ preview, name }: Planned, isPrivate: boolean, withPages: boolean): string[] {
  const section = (heading: string, items: string[] = []): string[] =>
    items.length === 0 ? [] : isPrivate ? [`${heading}.`] : [`${heading}:`, ...items.map((item) => `  ${item}`)];
  if (name) return section(counted(name.words.length, "different word"), name.words);
  const { pages = [], copies = [], documents = [] } = preview ?? {};
  return [
    ...section(`${entries(pages.length)} that the removal names`, withPages ? pages : []),
    ...section(`${counted(copies.length, "copy", "copies")} at another address, until that changes`, copies),
    ...section(`${counted(documents.length, "document")} that no other page links to`, documents),
  ];
}

/** A dry run shows every address and word, since that is what it is for. */
export function describePlan(planned: Planned): string[] {
  const { preview, name } = planned;
  const lost = preview ? preview.pages.length + preview.copies.length + preview.documents.length : 0;
  const summary = name ? `Would cut the words from ${entries(name.entries)}.` : `Would erase ${entries(lost)}.`;
  return [summary, ...whatGoes(planned, false, true)];
}

export function describeResult(removed: Removed, request: RemovalRequest, isPrivate: boolean): string[] {
  const { url, wholeSite, hashed, words } = request;
  const { files, erased, name, problems } = removed;
  const subject = `${words ? "the words from " : ""}the ${wholeSite ? "site" : "page"}${hashed ? "" : `, ${url.href}`}`;
  const further = words ? ", at another of its addresses" : ", in its other spellings";
  const done = words ? `Cut the words from ${entries(name?.entries)}.` : `Erased ${entries(erased)}.`;
  return lines([
    files.length === 0 && `A removal already covers ${subject}`,
    ...files.map((file, index) => `${file}: removes ${subject}${index === 0 ? "" : further}`),
    erased === undefined ? problems.length === 0 && "A crawl is running, and erases what is stored itself." : done,
    ...whatGoes(removed, isPrivate, false),
  ]);
}

function aboutMatch({ preview, name }: Planned, { wholeSite }: RemovalRequest, dataDir: string): Line {
  const { folder } = openStore(dataDir);
  if (!existsSync(folder)) {
    return `${folder} does not exist, so the address was not compared with what is stored. If GitHub crawls, run "findling pull" first, and then this command again.`;
  }
  if (!preview) return undefined;
  const none = `The removal matches no stored page${preview.isListed ? "" : ", and no listed site holds the address"}.`;
  if (!preview.matches) return `${none} Check the spelling, or look for the page with --find.`;
  if (name?.words.length === 0) {
    const advice = wholeSite ? "" : " Add --site to cover the other pages too.";
    return `No entry of the ${wholeSite ? "site" : "page"} holds the words. Check their spelling.${advice}`;
  }
  if (name || !preview.leadsTo) return undefined;
  return `The address leads to ${preview.leadsTo}, which stays in the index. If that page is meant too, remove it as well.`;
}

function aboutName({ name }: Planned, { url, wholeSite, words = [] }: RemovalRequest, { sites }: Reading): Line[] {
  const isName = typedNameTest(words);
  const naming = sitesConcerned(url, wholeSite, sites).filter((site) =>
    splitWords([site.name, site.description].join(" ")).some(isName),
  );
  return [
    Boolean(name?.addresses) &&
      `The name is in the address of ${counted(name?.addresses ?? 0, "page")}, and results show addresses. To hide it there too, remove the page.`,
    ...naming.map(({ file }) => `A file in ${dirname(file)} has the name in its site's name or description. Edit it.`),
  ];
}

function placesWith(file: string, text: string): string[] {
  const pattern = new RegExp(`${RegExp.escape(comparable(text))}(?![\\p{L}\\p{N}_-])`, "u");
  const written = decodeText(readFileSync(file)).split("\n");
  return written.flatMap((line, index) => (pattern.test(comparable(line)) ? `${file}:${index + 1}` : []));
}

/** Where the files that people write still name the address. */
function aboutAddress({ url, wholeSite, hashed }: RemovalRequest, { dataDir, sites, removals }: Reading): Line[] {
  const { covers } = createRemovals([wholeSite ? { site: url.href } : { page: url.href }]);
  const isCovered = (address: string | undefined): boolean => Boolean(address && covers(new URL(address)));
  const holder = createSiteLookup(sites).siteOf(url);
  const isStartPage = !wholeSite && holder && samePageKey(url) === samePageKey(new URL(holder.url));
  if (isStartPage) return ["This removes only the start page. Add --site to remove the whole site."];
  const address = plainAddress(url);
  // A public removal is meant to name its address.
  const aboutIt = [
    ...sites.filter((site) => isCovered(site.url)),
    ...removals.filter(({ site, page }) => hashed && isCovered(site ?? page)),
  ];
  const places = [
    ...(hashed ? [] : aboutIt.map(({ file, lineOf }) => `${file}:${lineOf(["url"])}`)),
    ...placesWith(configFile(dataDir), address),
    ...(holder && !isCovered(holder.url) ? placesWith(holder.file, address.replace(/^[^/?]*/, "")) : []),
  ];
  // The name of such a file probably gives the address away.
  const folders = hashed ? aboutIt.map(({ file }) => dirname(file)) : [];
  return [
    ...folders.map(
      (folder) => `A file in ${folder} still names the address. Delete it, and any images that belong to it.`,
    ),
    ...places.map((place) => `${place} still names the address.`),
  ];
}

/** Replaces a message that would give a private address away, by itself, by its path or by the name of its site's file. */
export function discreetly(message: string, { url, hashed, words }: RemovalRequest): string {
  const telling = [siteId(url), url.pathname.replace(/\/$/, "") + url.search].filter(Boolean);
  const givesAway = hashed && !words && telling.some((text) => comparable(message).includes(comparable(text)));
  return givesAway
    ? 'A file that names the address has a problem. "findling check" or "findling build" shows it.'
    : message;
}

/** `isNew` is false where a removal stood already, so that there is nothing left to match. */
export function warningsAbout(planned: Planned, request: RemovalRequest, registry: Reading, isNew: boolean): string[] {
  return lines([
    ...registry.duplicates.map((problem) => discreetly(formatProblem(problem), request)),
    aboutMatch(isNew ? planned : { ...planned, preview: undefined }, request, registry.dataDir),
    ...(request.words ? aboutName(planned, request, registry) : aboutAddress(request, registry)),
  ]);
}
