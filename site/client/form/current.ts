/** The site that the form is about, and its file: from its listing, from GitHub on a click, or pasted. */
import type { Listing } from "../../content/types.ts";
import { listingPath } from "../../lib/paths.ts";
import { byId, fetchJson, setText } from "../dom.ts";
import { clearDetails, fillDetails } from "./details.ts";
import { type Exclusions, exclusionsOf } from "./exclusions.ts";
import { fetchFile, fileUrl, type Repository } from "./github.ts";
import { chosenPages } from "./query.ts";
import { field, settings, t } from "./settings.ts";
import { readSiteFile, removesSite } from "./site-file.ts";
import type { Target } from "./target.ts";

export type Current = {
  id: string;
  url: string;
  /** It is in the directory. One that has opted out or was removed is not, and may have a file all the same. */
  published: boolean;
  path: string;
  removalPath: string;
  exclusions: Exclusions;
  /** Its listing came without the file. */
  withheld?: boolean;
  /** The file, once that is known and sound. */
  text?: string;
  /** GitHub has a removal of it. */
  removed?: boolean;
};

const SITES = "data/sites";

let current: Current | undefined;
let onChange: () => void;

function tell(message: string): void {
  setText(byId("current-status"), message);
}

function fillFrom(site: Current, text: string | undefined): void {
  const fields = text === undefined ? undefined : readSiteFile(text, site.url);
  site.text = fields && text;
  tell(text?.trim() ? t(fields ? "loaded" : "badFile", { url: site.url }) : "");
  fillDetails(fields, chosenPages(site.id));
}

function linkTo(view: "blob" | "tree", path: string): void {
  if (settings.repository) byId<HTMLAnchorElement>("view").href = fileUrl(settings.repository, view, path);
}

async function readListing(site: Current): Promise<void> {
  // Without the listing the owner can still load or paste the file.
  const listing = await fetchJson<Listing>(settings.base + listingPath(site.id)).catch(() => undefined);
  if (current !== site) return;
  if (listing) {
    site.path = `${SITES}/${listing.fileName}`;
    site.exclusions = exclusionsOf(
      site.url,
      listing.pages.map(([url]) => url),
    );
  }
  site.withheld = listing?.file === undefined;
  fillFrom(site, listing?.file);
  linkTo("blob", site.path);
  onChange();
}

export function follow({ id, url, name }: Target): Current {
  if (current?.id === id && current.url === url) return current;
  const published = name !== undefined;
  // A new site's address changes with each letter, which should not cost the answers.
  if (published || current?.published || current?.text !== undefined) clearDetails();
  const [path, removalPath] = [`${SITES}/${id}.yaml`, `data/removals/${id}.yaml`];
  current = { id, url, published, path, removalPath, exclusions: exclusionsOf(url, []) };
  field("current").value = "";
  fillFrom(current, undefined);
  linkTo("tree", SITES);
  if (published) readListing(current);
  return current;
}

/** Of a site outside the directory, only the names that `findling add` and this form would give can be tried. */
async function findFiles(site: Current, repository: Repository): Promise<Pick<Current, "path" | "text" | "removed">> {
  const removal = site.published ? undefined : await fetchFile(repository, site.removalPath);
  const removed = removal !== undefined && removesSite(removal, site.url);
  for (const path of site.published ? [site.path] : [`${SITES}/${site.id}.yaml`, `${SITES}/${site.id}.yml`]) {
    const text = await fetchFile(repository, path);
    if (text !== undefined) return { path, text, removed };
  }
  return { path: site.path, removed };
}

async function load(): Promise<void> {
  const site = current;
  if (!site || !settings.repository) return;
  tell(t("asking"));
  const found = await findFiles(site, settings.repository).catch(() => undefined);
  if (current !== site) return;
  if (!found || (site.published && found.text === undefined)) return tell(t("loadFailed"));
  site.path = found.path;
  site.removed = found.removed;
  if (found.text === undefined) {
    tell(t("noFile", { path: site.path }));
  } else {
    field("current").value = found.text;
    fillFrom(site, found.text);
    linkTo("blob", site.path);
  }
  if (site.removed) {
    tell(t("wasRemoved", { path: site.removalPath }));
    linkTo("blob", site.removalPath);
  }
  onChange();
}

export function listenToCurrent(listener: () => void): void {
  onChange = listener;
  byId("load").addEventListener("click", load);
  field("current").addEventListener("input", () => current && fillFrom(current, field("current").value));
}
