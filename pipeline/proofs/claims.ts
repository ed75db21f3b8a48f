/** What a crawl makes of an owner's claim. */
import { isoTime } from "../net/clock.ts";
import { claimantOf } from "../policy/proof-text.ts";
import { claimName, isVerified, type Verification } from "../registry/privileges.ts";
import type { SiteFields } from "../registry/schemas.ts";
import type { Finding } from "../store/types.ts";
import { checkProof, type ProofTools } from "./proof.ts";

/** `lapsed` says, for the operator, why a site with an owner has no live proof. */
export type ClaimState = { verification?: Verification; lapsed?: Finding };

export async function verifyClaim(
  site: SiteFields,
  stored: Verification | undefined,
  tools: ProofTools,
): Promise<ClaimState> {
  const claimant = claimantOf(site.owner);
  if (!claimant) return {};
  const madeFor = claimName(site, tools.config);
  const last = stored?.madeFor === madeFor ? stored : undefined;
  const { state, method, wanted } = await checkProof({ siteUrl: site.url, claimant, lastMethod: last?.method }, tools);
  if (method) return { verification: { madeFor, method } };

  const now = tools.client.clock.now();
  const unchecked =
    last && state === "unknown" ? { ...last, uncheckedSince: last.uncheckedSince ?? isoTime(now) } : undefined;
  if (isVerified(unchecked, site, tools.config, now)) return { verification: unchecked };
  return { lapsed: { code: state === "unknown" ? "proofUnchecked" : "proofMissing", detail: wanted } };
}
