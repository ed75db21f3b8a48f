/** The removals as a set that addresses are looked up in. Named and hashed ones are looked up alike, by hash. */
import { bareHost, enclosingKeys, pageKey, plainAddress, siteKey } from "../policy/address.ts";
import { sha256, shortHash } from "../policy/hash.ts";
import { sameFolderKey, samePageKey } from "../policy/same-page.ts";
import type { RemovalFields } from "./schemas.ts";

/** A name that is kept out of a page: the hashes of its words, which `target` salts. */
export type RemovedName = { ruleId: string; target: string; words: string[] };

export type Removals = {
  covers: (url: URL) => boolean;
  /** A removal covers this address and everything below it. */
  coversSite: (url: URL) => boolean;
  /** The id, among `ruleIds`, of the removal that covers the address. */
  ruleIdOf: (url: URL) => string | undefined;
  namesAt: (url: URL) => RemovedName[];
  hasNames: boolean;
  ruleIds: Set<string>;
  /** Changes with every removal that may concern what is stored of a site on this address's host. */
  fingerprintFor: (url: URL) => string;
};

/** Most paths have only one spelling, which saves working out the others. */
const SIMPLE_PATH = /^(?!.*\/(index|default)\.)[\w./~-]*$/i;

const asSiteText = (key: string): string => `${key}*`;
const distinct = (texts: string[]): string[] => [...new Set(texts)];

/**
 * The texts whose hashes stand for a page or a site: the address as it is spelt, and last the key that covers all spellings.
 * A page's text never ends as a site's does.
 */
export function textsToHash(url: URL, wholeSite: boolean): string[] {
  if (wholeSite) return distinct([siteKey(url), sameFolderKey(url)]).map(asSiteText);
  return distinct([plainAddress(url), samePageKey(url)]).filter((text) => !text.endsWith("/*"));
}

/** What `sha256` holds beside `words`. It differs from the page's own hash, so a file that loses its words removes nothing. */
export function hashForWords(text: string): string {
  return sha256(`words ${text}`);
}

/** A hash cannot be respelt when it is read, and one that was made by hand or by version 0.1 may be of any of these. */
function respellings(key: string): string[] {
  if (!/[%!'(),]/.test(key)) return [key];
  const escaped = (sign: string): string => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  const decomposed = key.replace(/%C[3-5]%[89AB][0-9A-F]/g, (letter) => encodeURI(decodeURI(letter).normalize("NFD")));
  const composed = key.replace(/(?<!%[0-9A-F]?)[a-z](%C[CD]%[89AB][0-9A-F])+/gi, (letter) =>
    encodeURI(decodeURI(letter).normalize("NFC")),
  );
  return [key, composed, decomposed, key.replaceAll("%20", "+"), key.replace(/[!'(),]/g, escaped)];
}

/** Every text whose hash may stand for this page. */
function pageTexts(url: URL): string[] {
  const plain = plainAddress(url);
  const isSimple = SIMPLE_PATH.test(url.pathname) && !url.search;
  const keys = isSimple ? [plain] : distinct([pageKey(url).replace(/\/+(?=\?|$)/, ""), samePageKey(url)]);
  const withIndexFile = keys.flatMap((key) => (key.includes("?") ? [] : [`${key}/index.html`, `${key}/index.php`]));
  return isSimple ? [plain, ...withIndexFile] : distinct([plain, ...keys.flatMap(respellings), ...withIndexFile]);
}

/** Every text whose hash may stand for a site or folder that holds this page. */
function siteTexts(url: URL): string[] {
  const keys = SIMPLE_PATH.test(url.pathname)
    ? enclosingKeys(siteKey(url))
    : distinct([siteKey(url), ...respellings(sameFolderKey(url))].flatMap(enclosingKeys));
  return keys.map(asSiteText);
}

function hashesOf({ site, page, sha256: hash }: RemovalFields): string[] {
  const address = site ?? page;
  return address ? textsToHash(new URL(address), site !== undefined).map(sha256) : [hash ?? ""];
}

/** The host whose sites alone a removal concerns, or "": a hash may be of any, and other sites store their links to a site. */
function soleHostOf({ page }: RemovalFields): string {
  const url = page ? new URL(page) : undefined;
  return url && samePageKey(url) !== bareHost(url) ? bareHost(url) : "";
}

export function createRemovals(removals: RemovalFields[]): Removals {
  const removed = new Set(removals.filter(({ words }) => !words).flatMap(hashesOf));
  const names = removals.flatMap(({ sha256: target = "", words }) =>
    words ? [{ target, words, ruleId: shortHash([target, ...words].join()) }] : [],
  );
  const namesByTarget = Map.groupBy(names, ({ target }) => target);
  const fingerprints = new Map(
    Array.from(Map.groupBy(removals, soleHostOf), ([host, own]) => {
      const hashes = own.flatMap((removal) => [hashesOf(removal), removal.words].join());
      return [host, shortHash(hashes.sort().join())];
    }),
  );

  const allTexts = (url: URL): string[] => [...pageTexts(url), ...siteTexts(url)];
  function find(url: URL, textsOf: (url: URL) => string[]): string | undefined {
    if (removed.size === 0 || !(fingerprints.has("") || fingerprints.has(bareHost(url)))) return undefined;
    return textsOf(url)
      .map(sha256)
      .find((hash) => removed.has(hash));
  }

  return {
    covers: (url) => find(url, allTexts) !== undefined,
    coversSite: (url) => find(url, siteTexts) !== undefined,
    ruleIdOf(url) {
      const hash = find(url, allTexts);
      return hash && shortHash(hash);
    },
    namesAt: (url) => allTexts(url).flatMap((text) => namesByTarget.get(hashForWords(text)) ?? []),
    hasNames: names.length > 0,
    ruleIds: new Set([...Array.from(removed, shortHash), ...names.map(({ ruleId }) => ruleId)]),
    fingerprintFor: (url) => [fingerprints.get(""), fingerprints.get(bareHost(url))].join(),
  };
}

/** The sites that no removal covers. */
export function activeSites<S extends { url: string }>(registry: { sites: S[]; removals: RemovalFields[] }): S[] {
  const { coversSite } = createRemovals(registry.removals);
  return registry.sites.filter(({ url }) => !coversSite(new URL(url)));
}
