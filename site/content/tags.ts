import { shortHash } from "../../pipeline/policy/hash.ts";
import { newestPosts } from "./posts.ts";
import type { Post, SiteCard, Tag } from "./types.ts";

// Owners choose their tags freely, and hosts limit the number of files.
const TAGS_WITH_PAGES = 200;

function slugOf(tag: string): string {
  const plain = tag.replace(/[^\p{L}\p{N}]+/gu, "-");
  return plain === tag ? tag : `${plain}_${shortHash(tag).slice(0, 6)}`;
}

/** The most used first. Each keeps its sites in the order given. */
export function tagsOf(sites: SiteCard[], postsBySite: Map<string, Post[]>, collator: Intl.Collator): Tag[] {
  const uses = sites.flatMap(({ id, tags }) => tags.map((name) => ({ name, id })));
  return [...Map.groupBy(uses, ({ name }) => name.toLowerCase())]
    .sort((a, b) => b[1].length - a[1].length || collator.compare(a[0], b[0]))
    .map(([key, used], rank) => {
      const { name } = used[0] as (typeof used)[number];
      const siteIds = used.map(({ id }) => id);
      if (rank >= TAGS_WITH_PAGES) return { name, siteIds, posts: [] };
      return { name, siteIds, slug: slugOf(key), posts: newestPosts(siteIds.map((id) => postsBySite.get(id) ?? [])) };
    });
}
