/** Sorts a stranger's changes into what is refused outright, what needs a proof, and what anyone may do. */

import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Claimant, claimantOf } from "../policy/proof-text.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import type { Origin } from "../registry/files.ts";
import type { Removal } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import { siteSchema } from "../registry/schemas.ts";
import type { FileChange } from "./changes.ts";
import { assessSites, controlOf, ownerName, pairSites, type SiteChange } from "./site-rules.ts";
import type { Assessment, Place, Sides } from "./types.ts";

/** A logo and a header image, and a replacement for each. */
const MAX_IMAGES_PER_SITE = 4;

const FOUND = { added: "it was added", changed: "it was changed", deleted: "it is missing" } as const;

/** A file that was edited is in both lists: it lifts one removal and makes another. */
function assessRemovals(lifted: Removal[], made: Removal[], assessment: Assessment): void {
  const { base, authorId } = assessment;
  function needProof({ site, page }: Removal, place: Place, what: string): void {
    const url = site ?? page;
    if (url) assessment.needed.push({ ...place, what, url });
    else {
      const message = "Only a maintainer adds, changes or deletes a hashed removal. Write to the operator by e-mail.";
      assessment.remarks.push({ ...place, kind: "refused", message });
    }
  }

  const placeOf = ({ file, lineOf }: Removal): Place => ({ file, line: lineOf([]) });
  const successors = new Map(made.map((removal) => [removal.file, removal]));
  for (const removal of lifted) {
    const successor = successors.get(removal.file);
    needProof(removal, successor ? placeOf(successor) : { file: removal.file }, "Lifting or changing a removal");
  }
  for (const removal of made) needProof(removal, placeOf(removal), `Removing a ${removal.site ? "site" : "page"}`);

  // A proof reaches down into nested sites, so the operator is told whose site is affected.
  const [{ siteOf }, { coversSite }] = [createSiteLookup(base.sites), createRemovals(made)];
  const holders = new Set(made.flatMap(({ site, page }) => site ?? page ?? []).map((url) => siteOf(new URL(url))));
  for (const site of base.sites) {
    const { url, owner, file } = site;
    if (!owner || claimantOf(owner) === authorId) continue;
    const extent = coversSite(new URL(url)) ? "all" : holders.has(site) && "part";
    const message = `The request removes ${extent} of ${url}, which ${ownerName(owner)} has claimed.`;
    if (extent) assessment.remarks.push({ file, kind: "note", message });
  }
}

function assessImage({ path, kind }: FileChange, site: SiteChange | undefined, assessment: Assessment): void {
  const file = join(assessment.head.dataDir, path);
  const [, id, name, ...deeper] = path.split("/");
  const remark = (kind: "note" | "refused", message: string): void =>
    void assessment.remarks.push({ file, kind, message });
  const after = site?.after?.id === id ? site?.after : undefined;
  if (!site || (kind !== "deleted" && !after)) {
    remark("refused", "Images belong in data/media/<id>/, for the site in data/sites/<id>.yaml. Found no such site.");
    return;
  }
  assessment.needed.push(...controlOf(site, { file }, kind === "deleted" ? "Deleting an image" : "Supplying an image"));
  if (kind === "deleted") return;
  if (deeper.length > 0 || siteSchema.shape.logo.safeParse(name).data !== name) {
    remark("refused", "A site's media folder holds only PNG, JPEG and WebP files, with plain names such as logo.png.");
  } else if (readdirSync(dirname(file)).length > MAX_IMAGES_PER_SITE) {
    remark("refused", `A site's media folder holds at most ${MAX_IMAGES_PER_SITE} images. Delete those not in use.`);
  } else if (after?.logo !== name && after?.header !== name) {
    remark("note", 'The image is not shown until the site\'s file names it as "logo" or "header".');
  }
}

export function assess(changes: FileChange[], { base, head }: Sides, authorId: Claimant): Assessment {
  const assessment: Assessment = { base, head, authorId, remarks: [], needed: [], suggestions: [] };
  const unexplained = new Set(changes);
  function touched<T extends Origin>(items: T[], dataDir: string): T[] {
    const byFile = new Map(items.map((item) => [item.file, item]));
    return changes.flatMap((change) => {
      const item = byFile.get(join(dataDir, change.path));
      if (item) unexplained.delete(change);
      return item ?? [];
    });
  }

  const sites = pairSites(touched(base.sites, base.dataDir), touched(head.sites, head.dataDir));
  assessSites(sites, assessment);
  assessRemovals(touched(base.removals, base.dataDir), touched(head.removals, head.dataDir), assessment);

  const siteById = new Map<string, SiteChange>(base.sites.map((site) => [site.id, { before: site, after: site }]));
  for (const change of sites) for (const site of [change.before, change.after]) if (site) siteById.set(site.id, change);
  for (const change of unexplained) {
    const [folder, id = "", name] = change.path.split("/");
    if (folder === "media" && name) assessImage(change, siteById.get(id), assessment);
    else {
      const message = `Only a maintainer changes this file, and ${FOUND[change.kind]}. Anyone else may change sites, removals and a site's images.`;
      assessment.remarks.push({ file: join(head.dataDir, change.path), kind: "refused", message });
    }
  }
  return assessment;
}
