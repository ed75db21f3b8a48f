/** What a stranger's change to a site's file needs. */
import { isDeepStrictEqual } from "node:util";
import { siteId, siteKey } from "../policy/address.ts";
import { claimantOf } from "../policy/proof-text.ts";
import { createSiteLookup } from "../registry/address-rules.ts";
import type { Site } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import { type SiteFields, siteSchema } from "../registry/schemas.ts";
import type { Assessment, NeededProof, Place } from "./types.ts";

/** One site before and after the request. At least one of the two is there. */
export type SiteChange = {
  before?: Site;
  after?: Site;
  /** For a deleted site: the request's one new site, which may be where it has moved, or have nothing to do with it. */
  maybeMovedTo?: Site;
};

type Key = keyof SiteFields;

const KEYS = Object.keys(siteSchema.shape) as Key[];
const SUGGESTION_KEYS: Key[] = ["url", "name", "description", "tags"];

const keyOf = ({ url }: Site): string => siteKey(new URL(url));

export function lineOfKey({ file, lineOf }: Site, key: Key): Place {
  return { file, line: lineOf([key]) };
}

export function ownerName({ github, id, mail }: NonNullable<Site["owner"]>): string {
  return mail ? `an owner without an account (mail-${mail})` : `${github} (id ${id})`;
}

export function changedKeys(before: SiteFields, after: SiteFields): Key[] {
  return KEYS.filter((key) => !isDeepStrictEqual(before[key], after[key]));
}

function keysBeyondSuggestion(site: Site): Key[] {
  // The page limit has a rule of its own, and its default comes from the config.
  const plain = siteSchema.parse({ url: site.url, maxPages: site.maxPages });
  return changedKeys(plain, site).filter((key) => !SUGGESTION_KEYS.includes(key));
}

/** Matches the files that a request adds or changes with those that they replace, so that a rename is one change. */
export function pairSites(before: Site[], after: Site[]): SiteChange[] {
  const [left, right] = [new Set(before), new Set(after)];
  const pairs: SiteChange[] = [];
  function pairBy(name: (site: Site) => string): void {
    const byName = new Map([...left].map((site) => [name(site), site]));
    for (const site of right) {
      const old = byName.get(name(site));
      if (!old) continue;
      pairs.push({ before: old, after: site });
      left.delete(old);
      right.delete(site);
    }
  }
  pairBy(({ id }) => id);
  pairBy(keyOf);
  // A site that moves to another host changes both its url and the name of its file.
  const [only] = right;
  if (left.size === 1 && right.size === 1 && only && keysBeyondSuggestion(only).length > 0) pairBy(() => "");
  const maybeMovedTo = right.size === 1 ? only : undefined;
  return [
    ...pairs,
    ...[...left].map((site) => ({ before: site, maybeMovedTo })),
    ...[...right].map((site) => ({ after: site })),
  ];
}

/** Control of the site as it stands in the base, and of its new address where it has one. */
export function controlOf({ before, after, maybeMovedTo }: SiteChange, place: Place, what: string): NeededProof[] {
  const movedTo = before && after?.url !== before.url ? after?.url : undefined;
  const needed: NeededProof[] = before
    ? [{ ...place, what, url: before.url, movedTo, maybeMovedTo: maybeMovedTo?.url }]
    : [];
  if (after && after.url !== before?.url) needed.push({ ...place, what, url: after.url });
  return needed;
}

function describeEdit(before: Site, after: Site): { place: Place; what: string } {
  const keys = changedKeys(before, after);
  const place = lineOfKey(after, keys[0] ?? "url");
  if (keys.length > 0) return { place, what: `Changing ${keys.map((key) => `"${key}"`).join(", ")}` };
  return { place, what: before.id === after.id ? "Editing the file" : "Renaming the file" };
}

export function assessSites(changes: SiteChange[], assessment: Assessment): void {
  const { base, head, authorId } = assessment;
  const listed = createSiteLookup(base.sites);
  const removed = createRemovals(head.removals);
  const declined = createRemovals(base.config.declined.map((site) => ({ site })));

  function checkReservedKeys(before: Site | undefined, after: Site): void {
    const maxPages = before?.maxPages ?? base.config.maxPages;
    if (after.maxPages !== maxPages) {
      const message = `Only a maintainer changes "maxPages". Found ${after.maxPages} in place of ${maxPages}. Put that back, and ask for the new limit in the description.`;
      assessment.remarks.push({ ...lineOfKey(after, "maxPages"), kind: "refused", message });
    }
    if (after.reviewed !== before?.reviewed) {
      const message = 'Only a maintainer changes "reviewed". Put it back as it was.';
      assessment.remarks.push({ ...lineOfKey(after, "reviewed"), kind: "refused", message });
    }
    if (after.owner && claimantOf(after.owner) !== authorId && !isDeepStrictEqual(after.owner, before?.owner)) {
      const message = `You can name only yourself as owner. Found the id ${claimantOf(after.owner)}, and this request is by ${authorId}.`;
      assessment.remarks.push({ file: after.file, line: after.lineOf(["owner", "id"]), kind: "refused", message });
    }
  }

  /** Undefined for a suggestion. */
  function describeAddition(site: Site): { place: Place; what: string } | undefined {
    const url = new URL(site.url);
    const [holder, [key]] = [listed.siteOf(url), keysBeyondSuggestion(site)];
    if (key) return { place: lineOfKey(site, key), what: `Setting "${key}", which is more than a suggestion,` };
    const place = lineOfKey(site, "url");
    if (holder) return { place, what: `Adding what is already part of ${holder.url}` };
    return removed.coversSite(url) ? { place, what: "Adding a site that was removed" } : undefined;
  }

  function notesOn(before: Site | undefined, after: Site): string[] {
    const url = new URL(after.url);
    const isNew = before?.url !== after.url;
    const below = isNew ? listed.keysBelow(url) : [];
    const inner = below.map((key) => listed.siteOf(new URL(`http://${key}`))).find((site) => site !== before);
    const lostOwner = before?.owner && claimantOf(before.owner) !== claimantOf(after.owner) && before.owner;
    return [
      lostOwner && `This ends the claim of ${ownerName(lostOwner)}.`,
      removed.coversSite(url) && "A removal covers this site, and wins for as long as it stands.",
      isNew && declined.coversSite(url) && "The operator has declined this site before.",
      inner && `It contains listed sites, such as ${inner.url}. They keep their own pages.`,
      after.id !== before?.id && !after.id.startsWith(siteId(url)) && `The usual name for it is ${siteId(url)}.yaml.`,
    ].filter((note) => typeof note === "string");
  }

  for (const change of changes) {
    const { before, after } = change;
    if (!after) {
      if (before) assessment.needed.push(...controlOf(change, { file: before.file }, "Deleting the file"));
      continue;
    }
    checkReservedKeys(before, after);
    const step = before ? describeEdit(before, after) : describeAddition(after);
    if (!step) assessment.suggestions.push(after);
    for (const proof of step ? controlOf(change, step.place, step.what) : []) {
      assessment.needed.push({ ...proof, isClaim: claimantOf(after.owner) === authorId && proof.url === after.url });
    }
    for (const message of notesOn(before, after)) {
      assessment.remarks.push({ ...lineOfKey(after, "url"), kind: "note", message });
    }
  }
}
