/** Makes the change that a request asks for, in the files as they are now. Whether it is allowed is not asked here. */

import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { isWithin, siteKey } from "../policy/address.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import { MAX_FILE_BYTES } from "../registry/files.ts";
import { freeIds, type Registry, type Removal, type Site } from "../registry/registry.ts";
import { createRemovals, textsToHash } from "../registry/removals.ts";
import { type SiteFields, siteSchema } from "../registry/schemas.ts";
import { writeRemoval } from "../removal/write.ts";
import { writeAtomically } from "../store/atomic.ts";
import { decodeText } from "../text.ts";
import type { OwnerRequest, RequestFault } from "./request.ts";
import { editSiteFile, type FileEdits } from "./site-file.ts";

/** As WebP, scaled and without metadata. `null` deletes an image. */
export type FetchedImages = { logo?: Buffer | null; header?: Buffer | null };

export type Author = NonNullable<SiteFields["owner"]>;

type Change = OwnerRequest & { author: Author; fetched: FetchedImages };

/** The listed site that a request is about. Exclusions may name any address within it. */
export function siteOfRequest({ task, address }: OwnerRequest, { sites }: Registry): Site | undefined {
  const url = new URL(address);
  const holder = createSiteLookup(sites).siteOf(url);
  return holder && (task !== "claim" || isWithin(new URL(holder.url), url)) ? holder : undefined;
}

function restore({ address, isPage }: OwnerRequest, { removals }: Registry): RequestFault | undefined {
  const keyOf = (url: string): string | undefined => textsToHash(new URL(url), !isPage).at(-1);
  const isMeant = (removal: Removal): boolean => {
    const removed = isPage ? removal.page : removal.site;
    return removed !== undefined && keyOf(removed) === keyOf(address);
  };
  const meant = removals.filter(isMeant);
  for (const { file } of meant) rmSync(file);
  return meant.length > 0 ? undefined : { code: "notRemoved", value: address };
}

/** Returns the keys that name the images. */
function storeImages(images: FetchedImages, folder: string, site: Site | undefined): FileEdits {
  const names = { logo: site?.logo, header: site?.header };
  for (const shape of ["logo", "header"] as const) {
    const bytes = images[shape];
    if (bytes === undefined) continue;
    names[shape] = bytes ? `${shape}.webp` : undefined;
    if (bytes) writeAtomically(join(folder, `${shape}.webp`), bytes);
  }
  for (const old of [site?.logo, site?.header]) {
    if (old && !Object.values(names).includes(old)) rmSync(join(folder, old), { force: true });
  }
  return { logo: names.logo ?? null, header: names.header ?? null };
}

/** An owner cannot tell whether a page was excluded with its trailing slash or without, or how an umlaut was written. */
function inAnySpelling(pattern: string): string {
  return pattern.replace(/[^!-~]+/g, encodeURIComponent).replace(/\/\$$/, () => "$");
}

function editSite(request: Change, data: Registry): RequestFault | undefined {
  const { task, address, edits, include, author, fetched } = request;
  const site = siteOfRequest(request, data);
  const url = edits.url ?? site?.url ?? address;
  if (createRemovals(data.removals).coversSite(new URL(url))) return { code: "removed", value: url };
  if (task === "suggest" && site) return { code: "alreadyListed", value: site.url };
  if (!site && (task === "exclude" || edits.url)) return { code: "notListed", value: address };
  const listed = data.sites.find((other) => other !== site && siteKey(new URL(other.url)) === siteKey(new URL(url)));
  if (listed) return { code: "alreadyListed", value: listed.url };
  const [present, unwanted] = [new Set(site?.exclude.map(inAnySpelling)), new Set(include.map(inAnySpelling))];
  const absent = include.find((pattern) => !present.has(inAnySpelling(pattern)));
  if (absent) return { code: "notExcluded", value: absent, file: basename(site?.file ?? "") };

  const id = site?.id ?? freeIds(data.sites)(new URL(url));
  const file = site?.file ?? join(data.dataDir, "sites", `${id}.yaml`);
  const kept = site?.exclude.filter((pattern) => !unwanted.has(inAnySpelling(pattern))) ?? [];
  const exclude = [...kept, ...new Set(request.exclude).difference(new Set(kept))];
  const text = editSiteFile(site ? decodeText(readFileSync(file)) : "", site ?? {}, {
    url,
    ...edits,
    owner: task === "claim" ? author : undefined,
    exclude,
    ...storeImages(fetched, join(data.dataDir, "media", id), site),
  });
  if (Buffer.byteLength(text) > MAX_FILE_BYTES || !siteSchema.shape.exclude.safeParse(exclude).success) {
    return { code: "fileFull" };
  }
  writeAtomically(file, text);
  return undefined;
}

/** Writes into `data.dataDir`, which should be a copy: after a fault it may be half changed. */
export function applyRequest(change: Change, data: Registry): RequestFault | undefined {
  const { task, address, isPage } = change;
  if (task === "restore") return restore(change, data);
  if (task !== "remove") return editSite(change, data);
  writeRemoval(data.dataDir, { url: new URL(address), wholeSite: !isPage, hashed: false }, data.removals);
  return undefined;
}
