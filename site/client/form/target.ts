/** Which site the typed address means. */
import { enclosingSiteKeys, parseAddress, siteId, siteKey } from "../../../pipeline/policy/address.ts";
import type { SiteIndex } from "../../content/types.ts";
import { siteUrlOf } from "./site-file.ts";

export type Target = {
  id: string;
  url: string;
  /** Only a listed site has one. */
  name?: string;
  /** The address lies below a listed site's, and could be a site of its own. */
  nested: boolean;
};

export function targetFinder({ sites }: SiteIndex): (typed: string, separate: boolean) => Target | undefined {
  const byKey = new Map(sites.map(([id, name, url]) => [siteKey(new URL(url)), { id, name, url }]));
  const taken = new Set(sites.map(([id]) => id.toLowerCase()));
  return (typed, separate) => {
    const address = parseAddress(typed);
    const url = address && siteUrlOf(address);
    if (!url) return undefined;
    const own = new URL(url);
    const listed = enclosingSiteKeys(own).flatMap((key) => byKey.get(key) ?? [])[0];
    const nested = listed !== undefined && !byKey.has(siteKey(own));
    if (listed && !(nested && separate)) return { ...listed, nested };
    let id = siteId(own);
    for (let number = 2; taken.has(id); number++) id = `${siteId(own)}-${number}`;
    return { id, url, nested };
  };
}
