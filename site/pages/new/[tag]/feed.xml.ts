import type { APIContext } from "astro";
import type { Tag } from "../../../content/types.ts";
import { tagsWithPages } from "../../../lib/data.ts";
import { atomFeed } from "../../../lib/feed.ts";

export function getStaticPaths(): { params: { tag?: string }; props: { tag: Tag } }[] {
  return tagsWithPages.map((tag) => ({ params: { tag: tag.slug }, props: { tag } }));
}

export function GET({ props }: APIContext<{ tag: Tag }>): Response {
  return atomFeed(props.tag);
}
