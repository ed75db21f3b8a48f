import type { SiteIndex } from "../content/types.ts";
import { overview, sites, tags } from "../lib/data.ts";

export function GET(): Response {
  const index: SiteIndex = {
    tags: tags.map(({ name }) => name),
    sites: sites.map(({ id, name, url }) => [id, name, url]),
    unlisted: overview.unlisted,
  };
  return Response.json(index);
}
