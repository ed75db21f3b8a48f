/** What the search has of the listed site that the form is about. */
import { fetchDetails } from "../site-details.ts";
import { exclusionsOf, type PageExclusions } from "./exclusions.ts";
import type { Target } from "./target.ts";

export type Indexed = {
  exclusions: PageExclusions;
  /** The site's present settings as the fields show them, by the name of the field. */
  values: Record<string, string>;
  /** The name of the site's file. Missing while its details are on their way, or where they could not be loaded. */
  file?: string;
};

let current: { url: string; indexed: Indexed } | undefined;

async function load({ url, standing }: Target, id: string): Promise<Indexed> {
  const { pages, details, file } = await fetchDetails(id);
  const values = {
    name: details.name ?? "",
    description: details.description ?? "",
    tags: details.tags.join(", "),
    excerptLength: String(details.excerptLength ?? ""),
    aiSummaries: details.aiSummaries ? "yes" : "",
  };
  return { exclusions: exclusionsOf(url, pages), values: standing === "listed" ? values : {}, file };
}

/** Answers at once with what is known, and calls `onLoad` when there is more. A request can be made without it. */
export function indexedOf(target: Target, onLoad: () => void): Indexed {
  const { url, holder } = target;
  if (current?.url === url) return current.indexed;
  const entry: typeof current = { url, indexed: { exclusions: exclusionsOf(url, []), values: {} } };
  current = entry;
  const arrive = (indexed: Indexed): void => {
    entry.indexed = indexed;
    onLoad();
  };
  if (holder) load(target, holder.id).then(arrive, () => {});
  return entry.indexed;
}
