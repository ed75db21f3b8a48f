/** Sorts a stranger's changes into what is refused outright, what needs a proof, and what anyone may do. */
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Claimant } from "../policy/proof-text.ts";
import type { Origin } from "../registry/files.ts";
import { siteSchema } from "../registry/schemas.ts";
import type { FileChange } from "./changes.ts";
import { assessRemovals } from "./removal-rules.ts";
import { assessSites, controlOf, pairSites, type SiteChange } from "./site-rules.ts";
import type { Assessment, Sides } from "./types.ts";

/** A logo and a header image, and a replacement for each. */
const MAX_IMAGES_PER_SITE = 4;

const FOUND = { added: "it was added", changed: "it was changed", deleted: "it is missing" } as const;

function assessImage(
  { path, kind }: FileChange,
  site: SiteChange | undefined,
  headDir: string,
  assessment: Assessment,
): void {
  const file = join(headDir, path);
  const [, id, name, ...deeper] = path.split("/");
  const remark = (kind: "note" | "refused", message: string): void =>
    void assessment.remarks.push({ file, kind, message });
  const after = site?.after?.id === id ? site?.after : undefined;
  if (!site || (kind !== "deleted" && !after)) {
    remark("refused", "Images belong in data/media/<id>/, for the site in data/sites/<id>.yaml. Found no such site.");
    return;
  }
  assessment.demands.push(
    ...controlOf(site, { file }, kind === "deleted" ? "Deleting an image" : "Supplying an image"),
  );
  if (kind === "deleted") return;
  if (deeper.length > 0 || siteSchema.shape.logo.safeParse(name).data !== name) {
    remark("refused", "A site's media folder holds only PNG, JPEG and WebP files, with plain names such as logo.png.");
  } else if (readdirSync(dirname(file)).length > MAX_IMAGES_PER_SITE) {
    remark("refused", `A site's media folder holds at most ${MAX_IMAGES_PER_SITE} images. Delete those not in use.`);
  } else if (after?.logo !== name && after?.header !== name) {
    remark("note", 'The image is not shown until the site\'s file names it as "logo" or "header".');
  }
}

export function assess(changes: FileChange[], sides: Sides, authorId: Claimant): Assessment {
  const { base, head } = sides;
  const assessment: Assessment = { remarks: [], demands: [], suggestions: [] };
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
  assessSites(sites, sides, authorId, assessment);
  const removals = { lifted: touched(base.removals, base.dataDir), made: touched(head.removals, head.dataDir) };
  assessRemovals(removals, base.sites, authorId, assessment);

  const siteById = new Map<string, SiteChange>(base.sites.map((site) => [site.id, { before: site, after: site }]));
  for (const change of sites) for (const site of [change.before, change.after]) if (site) siteById.set(site.id, change);
  for (const change of unexplained) {
    const [folder, id = "", name] = change.path.split("/");
    if (folder === "media" && name) assessImage(change, siteById.get(id), head.dataDir, assessment);
    else {
      const message = `Only a maintainer changes this file, and ${FOUND[change.kind]}. Anyone else may change sites, removals and a site's images.`;
      assessment.remarks.push({ file: join(head.dataDir, change.path), kind: "refused", message });
    }
  }
  return assessment;
}
