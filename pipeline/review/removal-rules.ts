/** What a stranger's change to a removal needs. */
import { type Claimant, claimantOf } from "../policy/proof-text.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import type { Removal, Site } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import { ownerName } from "./site-rules.ts";
import type { Assessment, Place } from "./types.ts";

/** A file that was edited is in both lists: it lifts one removal and makes another. */
export type RemovalChanges = { lifted: Removal[]; made: Removal[] };

export function assessRemovals(
  { lifted, made }: RemovalChanges,
  sites: Site[],
  authorId: Claimant,
  assessment: Assessment,
): void {
  function demand({ site, page }: Removal, place: Place, what: string): void {
    const url = site ?? page;
    if (url) assessment.demands.push({ ...place, what, url });
    else {
      const message = "Only a maintainer adds, changes or deletes a hashed removal. Write to the operator by e-mail.";
      assessment.remarks.push({ ...place, kind: "refused", message });
    }
  }

  const placeOf = ({ file, lineOf }: Removal): Place => ({ file, line: lineOf([]) });
  const successors = new Map(made.map((removal) => [removal.file, removal]));
  for (const removal of lifted) {
    const successor = successors.get(removal.file);
    demand(removal, successor ? placeOf(successor) : { file: removal.file }, "Lifting or changing a removal");
  }
  for (const removal of made) demand(removal, placeOf(removal), `Removing a ${removal.site ? "site" : "page"}`);

  // A proof reaches down into nested sites, so the operator is told whose site is affected.
  const [{ siteOf }, { coversSite }] = [createSiteLookup(sites), createRemovals(made)];
  const holders = new Set(made.flatMap(({ site, page }) => site ?? page ?? []).map((url) => siteOf(new URL(url))));
  for (const site of sites) {
    const { url, owner, file } = site;
    if (!owner || claimantOf(owner) === authorId) continue;
    const extent = coversSite(new URL(url)) ? "all" : holders.has(site) && "part";
    const message = `The request removes ${extent} of ${url}, which ${ownerName(owner)} has claimed.`;
    if (extent) assessment.remarks.push({ file, kind: "note", message });
  }
}
