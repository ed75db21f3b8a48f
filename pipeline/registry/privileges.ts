/** What a site may do, given what the crawl last saw of its owner's proof. */
import { shortHash } from "../policy/hash.ts";
import { KEEP, SHOW } from "../policy/limits.ts";
import { claimantOf } from "../policy/proof-text.ts";
import type { Config, SiteFields } from "./schemas.ts";

export type Verification = {
  /** A hash of claimant, site url and configured url: it holds for these alone. */
  madeFor: string;
  method: "dns" | "meta" | "file";
  /** Since when the proof could not be checked. */
  uncheckedSince?: string;
};

export type Privileges = { claimed: boolean; excerptLength: number; summaries: boolean };

export function claimName(site: SiteFields, config: Config): string {
  return shortHash(`${claimantOf(site.owner)} ${site.url} ${config.url}`);
}

export function isVerified(
  verification: Verification | undefined,
  site: SiteFields,
  config: Config,
  now: number,
): boolean {
  if (!site.owner || verification?.madeFor !== claimName(site, config)) return false;
  return !verification.uncheckedSince || now - Date.parse(verification.uncheckedSince) <= KEEP.graceMs;
}

export function privilegesOf(
  site: SiteFields,
  config: Config,
  verification: Verification | undefined,
  now: number,
): Privileges {
  const claimed = isVerified(verification, site, config, now);
  const wanted = site.excerptLength ?? SHOW.excerptLength;
  return {
    claimed,
    // Asking for less needs no proof.
    excerptLength: claimed ? wanted : Math.min(wanted, SHOW.excerptLength),
    summaries: claimed && site.aiSummaries && config.summaries !== undefined,
  };
}
