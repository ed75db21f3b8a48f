/** What the registry says about an address: whose it is, and whether it is excluded or removed. */

import { bareHost, enclosingSiteKeys, pageKey, plainAddress, siteKey } from "../policy/address.ts";
import { sha256, shortHash } from "../policy/hash.ts";
import { ruleFinder, TooComplex } from "../policy/path-rules.ts";
import { ALLOWED, refuse } from "../policy/reasons.ts";
import type { Ruling } from "../policy/robots.ts";
import type { RemovalFields } from "./removal-schema.ts";
import type { SiteFields } from "./schemas.ts";

type Listed = Pick<SiteFields, "url" | "exclude">;

export type SiteScope = {
  rule: (url: URL) => Ruling;
  /** Whether the exclusion, removal or nested site that a ruling named is still there. */
  inForce: (prohibition: string) => boolean;
  /** Changes whenever `rule` may answer differently. */
  fingerprint: string;
};

export type Scope<S extends Listed> = {
  /** The listed site with the longest path that holds the address. */
  siteOf: (url: URL) => S | undefined;
  /** A site is listed at a path of this host. */
  isShared: (url: URL) => boolean;
  isRemoved: (url: URL) => boolean;
  /** A removal covers this address and everything below it. */
  isRemovedSite: (url: URL) => boolean;
  of: (site: S) => SiteScope;
};

/** What a removal's hash is taken of, where it stands for a whole site. */
export function hashedSiteText(key: string): string {
  return `${key}*`;
}

/** macOS writes "ü" as "u" and a combining mark, where nearly every site has a single character. */
function composed(address: string): string {
  return address.replace(/(?<!%[0-9A-F]?)[a-z](%C[CD]%[89AB][0-9A-F])+/gi, (letter) =>
    encodeURI(decodeURI(letter).normalize("NFC")),
  );
}

/** A removal's text, or the text of its hash, may be in any of these forms. */
export function spellings(url: URL): string[] {
  const folded = composed(pageKey(url)).replace(/\/+(?=\?|$)/, "");
  return url.search ? [plainAddress(url), folded] : [plainAddress(url), folded, `${folded}/index.html`];
}

export function createScope<S extends Listed>(sites: S[], removals: RemovalFields[]): Scope<S> {
  const siteByKey = new Map(sites.map((site) => [siteKey(new URL(site.url)), site]));
  const keysByHost = Map.groupBy(siteByKey.keys(), (key) => key.slice(0, key.indexOf("/")));
  // All removals are looked up alike, by hash.
  const removed = new Set(
    removals.flatMap(({ site, page, sha256: hash }) => {
      if (site) return [sha256(hashedSiteText(siteKey(new URL(site))))];
      return page ? spellings(new URL(page)).map(sha256) : [hash ?? ""];
    }),
  );
  const removalNames = new Set([...removed].map(shortHash));
  const removalsFingerprint = shortHash([...removed].sort().join());

  const findRemoval = (texts: () => string[]): string | undefined =>
    removed.size === 0
      ? undefined
      : texts()
          .map(sha256)
          .find((hash) => removed.has(hash));
  const siteTexts = (url: URL): string[] => enclosingSiteKeys(url).map(hashedSiteText);
  const removalOf = (url: URL): string | undefined => findRemoval(() => [...spellings(url), ...siteTexts(url)]);

  function siteOf(url: URL): S | undefined {
    const key = keysByHost.has(bareHost(url)) && enclosingSiteKeys(url).find((candidate) => siteByKey.has(candidate));
    return key ? siteByKey.get(key) : undefined;
  }

  function of(site: S): SiteScope {
    const root = new URL(site.url);
    const key = siteKey(root);
    const nested = (keysByHost.get(bareHost(root)) ?? []).filter((other) => other !== key && other.startsWith(key));
    const names = new Set([...site.exclude, ...nested].map(shortHash));
    const findExclusion = ruleFinder(site.exclude.map((pattern) => ({ allow: false, pattern, source: pattern })));

    function exclusionOf(url: URL): Ruling {
      if (site.exclude.length === 0) return ALLOWED;
      try {
        const rule = findExclusion(url) ?? findExclusion(new URL(`http://${pageKey(url)}`));
        return rule
          ? { ...refuse("excluded", `exclude: ${rule.source}`), prohibition: shortHash(rule.source) }
          : ALLOWED;
      } catch (error) {
        if (error instanceof TooComplex) return refuse("excluded", "the patterns take too long to apply");
        throw error;
      }
    }

    return {
      rule(url) {
        const holder = siteOf(url);
        if (holder?.url !== site.url) {
          const other = holder && siteKey(new URL(holder.url));
          return { ...refuse("off-site"), prohibition: other?.startsWith(key) ? shortHash(other) : undefined };
        }
        const removal = removalOf(url);
        return removal ? { ...refuse("removed"), prohibition: shortHash(removal) } : exclusionOf(url);
      },
      inForce: (prohibition) => names.has(prohibition) || removalNames.has(prohibition),
      fingerprint: shortHash([key, ...names, removalsFingerprint].join()),
    };
  }

  return {
    siteOf,
    isShared: (url) => keysByHost.get(bareHost(url))?.some((key) => key !== `${bareHost(url)}/`) ?? false,
    isRemoved: (url) => removalOf(url) !== undefined,
    isRemovedSite: (url) => findRemoval(() => siteTexts(url)) !== undefined,
    of,
  };
}
