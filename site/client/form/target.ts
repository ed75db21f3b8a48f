/** Which site the typed address means. */
import { enclosingSiteKeys, isWithin, parseAddress, siteKey } from "../../../pipeline/policy/address.ts";
import type { SiteIndex } from "../../../pipeline/publish/details.ts";
import { sha256InBrowser } from "../../../pipeline/requests/mail-code.ts";
import { hasPublicName } from "../../../pipeline/requests/request.ts";
import { folderOf, homeFolderOf, isProfile, memberFolderOf } from "../../../pipeline/setup/boundary.ts";
import { readableAddress } from "../../lib/paths.ts";

type ListedSite = { id: string; name: string; url: string };

export type Target = {
  url: string;
  /** "closed": it has a site file, but has opted out and so is not in the directory. */
  standing: "listed" | "closed" | "removed" | "new";
  /** The site in the directory that holds the address. With `separate`, the target is only a part of it. */
  holder?: ListedSite;
  /** The typed address, where it is not the site's start page. */
  page?: string;
  /** The folder of the typed address, where that could be a site of its own. */
  folder?: string;
  /** The sites that are listed separately below this one. */
  nested: ListedSite[];
};

/** The key of the message that says what is wrong with an address. */
export type AddressFault =
  "badAddress" | "badCharacter" | "badScheme" | "isEmail" | "isPath" | "noDomain" | "hasPort" | "profile";

export type FindTarget = (typed: string, separate: boolean) => Target | AddressFault;

/** A blog keeps its articles in such folders. */
const DATED = /\/(19|20)\d\d\/\d\d?\//;

/** What may be wrong with text that is no address. The first that fits is told. */
const FAULTS: [RegExp, AddressFault][] = [
  [/^[^/]+@[^/]+$/, "isEmail"],
  [/^\/(?!\/)/, "isPath"],
  [/^(?!https?:)[a-z]+:\//i, "badScheme"],
  [/^(https?:\/\/)?[^/]*[\s,;]/i, "badCharacter"],
  [/^(https?:\/\/)?[\p{L}\p{N}-]+(\/|$)/iu, "noDomain"],
];

/** The whole address, with letters in place of `xn--` and of escapes. It still means the same. */
export function inLetters(url: string): string {
  return `${new URL(url).protocol}//${readableAddress(url)}${url.endsWith("/") ? "/" : ""}`;
}

export function targetFinder({ sites, unlisted }: SiteIndex): FindTarget {
  const listed = sites.map(([id, name, url]) => ({ id, name, url }));
  const byKey = new Map(listed.map((site) => [siteKey(new URL(site.url)), site]));
  const isAmong = (hashes: string[], key: string): boolean => {
    const hash = sha256InBrowser(key);
    return hashes.some((start) => hash.startsWith(start));
  };

  /** A removal wins; otherwise the site with the longest path. */
  function known(address: URL): Pick<Target, "url" | "standing" | "holder"> | undefined {
    const keys = enclosingSiteKeys(address);
    const urlOf = (key: string): string => address.origin + key.slice(key.indexOf("/"));
    const removed = keys.findLast((key) => isAmong(unlisted.removed, key));
    if (removed) return { url: urlOf(removed), standing: "removed" };
    for (const key of keys) {
      const holder = byKey.get(key);
      if (holder) return { url: holder.url, standing: "listed", holder };
      if (isAmong(unlisted.closed, key)) return { url: urlOf(key), standing: "closed" };
    }
    return undefined;
  }

  return (typed, separate) => {
    const address = parseAddress(typed);
    if (!address) return FAULTS.find(([sign]) => sign.test(typed))?.[1] ?? "badAddress";
    if (!hasPublicName(address)) return "noDomain";
    if (address.port) return "hasPort";
    const found = known(address);
    if (!found && isProfile(address)) return "profile";
    // An address does not show whether it is a site's start or one of its articles, so the owner has to say.
    let site = found ?? { url: (memberFolderOf(address) ?? new URL("/", address)).href, standing: "new" as const };
    const own = folderOf(address);
    const mayBeSite = site.standing !== "removed" && !isWithin(new URL(site.url), own) && !DATED.test(own.pathname);
    const folder = mayBeSite ? own.href : undefined;
    if (folder && separate) site = { ...site, url: folder, standing: "new" };
    const root = new URL(site.url);
    const isStart = !address.search && siteKey(homeFolderOf(address) ?? address) === siteKey(root);
    const nested = listed.filter(({ url }) => url !== site.url && isWithin(new URL(url), root));
    return { ...site, folder, nested, page: isStart ? undefined : address.href };
  };
}
