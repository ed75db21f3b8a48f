import type { APIContext } from "astro";
import type { Tag } from "../../../../../pipeline/publish/content.ts";
import { config, tagsWithPages } from "../../../../lib/data.ts";
import { atomFeed } from "../../../../lib/feed.ts";
import { localeOf } from "../../../../lib/locale.ts";

export function getStaticPaths(): { params: { lang?: string; tag?: string }; props: { tag: Tag } }[] {
  return tagsWithPages.map((tag) => ({ params: { lang: config.languages[0], tag: tag.slug }, props: { tag } }));
}

export function GET({ params, props }: APIContext<{ tag: Tag }>): Response {
  return new Response(atomFeed(localeOf(params), props.tag));
}
