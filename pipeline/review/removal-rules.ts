/** What a stranger's change to a removal needs. */

import type { Removal, Site } from "../registry/registry.ts";
import { createScope } from "../registry/scope.ts";
import type { Place, Plan } from "./types.ts";

/** A file that was edited is in both lists: it lifts one removal and makes another. */
export type RemovalChanges = { lifted: Removal[]; made: Removal[] };

export function planRemovals({ lifted, made }: RemovalChanges, sites: Site[], authorId: number, plan: Plan): void {
  function demand({ site, page }: Removal, place: Place, what: string): void {
    const url = site ?? page;
    if (url) plan.demands.push({ ...place, what, url });
    else {
      const message = "Only a maintainer adds, changes or deletes a hashed removal. Write to the operator by e-mail.";
      plan.remarks.push({ ...place, kind: "refused", message });
    }
  }

  const placeOf = ({ file, lineOf }: Removal): Place => ({ file, line: lineOf([]) });
  const successors = new Map(made.map((removal) => [removal.file, removal]));
  for (const removal of lifted) {
    const successor = successors.get(removal.file);
    demand(removal, successor ? placeOf(successor) : { file: removal.file }, "Lifting or changing a removal");
  }
  for (const removal of made) demand(removal, placeOf(removal), `Removing a ${removal.site ? "site" : "page"}`);

  // A proof reaches down into nested sites, so the operator is told whose listing is affected.
  const { siteOf, isRemovedSite } = createScope(sites, made);
  const holders = new Set(made.flatMap(({ site, page }) => site ?? page ?? []).map((url) => siteOf(new URL(url))));
  for (const site of sites) {
    const { url, owner, file } = site;
    if (!owner || owner.id === authorId) continue;
    const extent = isRemovedSite(new URL(url)) ? "all" : holders.has(site) && "part";
    const message = `The request removes ${extent} of ${url}, which ${owner.github} (id ${owner.id}) has claimed.`;
    if (extent) plan.remarks.push({ file, kind: "note", message });
  }
}
