/** The removals as a set that addresses are looked up in. Named and hashed ones are looked up alike, by hash. */
import { type NameTest, nameTest } from "../analysis/names.ts";
import { enclosingKeys, pageKey, plainAddress, siteKey } from "../policy/address.ts";
import { sha256, shortHash } from "../policy/hash.ts";
import { sameFolderKey, samePageKey } from "../policy/same-page.ts";
import type { RemovalFields } from "./removal-schema.ts";

/** A name that is kept out of a page. */
export type RemovedName = { prohibition: string; isName: NameTest };

export type Removals = {
  covers: (url: URL) => boolean;
  /** A removal covers this address and everything below it. */
  coversSite: (url: URL) => boolean;
  /** The name, among `prohibitions`, of the removal that covers the address. */
  prohibitionOf: (url: URL) => string | undefined;
  namesAt: (url: URL) => RemovedName[];
  hasNames: boolean;
  prohibitions: Set<string>;
  fingerprint: string;
};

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

function pageTexts(url: URL): string[] {
  const keys = distinct([pageKey(url).replace(/\/+(?=\?|$)/, ""), samePageKey(url)]);
  const withIndexFile = keys
    .filter((key) => !key.includes("?"))
    .flatMap((key) => [`${key}/index.html`, `${key}/index.php`]);
  return distinct([plainAddress(url), ...keys.flatMap(respellings), ...withIndexFile]);
}

function siteTexts(url: URL): string[] {
  return distinct([siteKey(url), ...respellings(sameFolderKey(url))].flatMap(enclosingKeys)).map(asSiteText);
}

function hashesOf({ site, page, sha256: hash }: RemovalFields): string[] {
  const address = site ?? page;
  return address ? textsToHash(new URL(address), site !== undefined).map(sha256) : [hash ?? ""];
}

export function createRemovals(removals: RemovalFields[]): Removals {
  const removed = new Set(removals.filter(({ words }) => !words).flatMap(hashesOf));
  const names = removals.flatMap(({ sha256: target = "", words }) =>
    words ? [{ target, prohibition: shortHash([target, ...words].join()), isName: nameTest(words, target) }] : [],
  );
  const namesByTarget = Map.groupBy(names, ({ target }) => target);
  const prohibitions = new Set([...[...removed].map(shortHash), ...names.map(({ prohibition }) => prohibition)]);

  const allTexts = (url: URL): string[] => [...pageTexts(url), ...siteTexts(url)];
  const find = (url: URL, texts: (url: URL) => string[]): string | undefined =>
    removed.size === 0
      ? undefined
      : texts(url)
          .map(sha256)
          .find((hash) => removed.has(hash));

  return {
    covers: (url) => find(url, allTexts) !== undefined,
    coversSite: (url) => find(url, siteTexts) !== undefined,
    prohibitionOf(url) {
      const hash = find(url, allTexts);
      return hash && shortHash(hash);
    },
    namesAt: (url) =>
      names.length === 0 ? [] : allTexts(url).flatMap((text) => namesByTarget.get(sha256(text)) ?? []),
    hasNames: names.length > 0,
    prohibitions,
    fingerprint: shortHash([...prohibitions].sort().join()),
  };
}
