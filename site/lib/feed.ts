/** The newest posts as an Atom feed (RFC 4287). */
import type { Post } from "../../pipeline/catalog/posts.ts";
import type { Tag } from "../../pipeline/publish/content.ts";
import { browsePath, config, feedPath, overview, postsIn, siteById } from "./data.ts";
import type { Locale } from "./locale.ts";
import { escapeXml } from "./markup.ts";

const startOf = (date: string): string => `${date}T00:00:00Z`;

function entry({ url, title, excerpt, machineWritten, language, date, siteId }: Post, locale: Locale): string {
  const site = siteById(siteId);
  const summary = machineWritten ? `${excerpt} (${locale.messages.search.machineWritten})` : excerpt;
  return `<entry xml:lang="${escapeXml(language)}">
<id>${escapeXml(url)}</id>
<title>${escapeXml(title)}</title>
<link href="${escapeXml(url)}"/>
<published>${startOf(date)}</published>
<updated>${startOf(date)}</updated>
<author><name>${escapeXml(site.name)}</name><uri>${escapeXml(site.url)}</uri></author>
${summary && `<summary>${escapeXml(summary)}</summary>\n`}</entry>
`;
}

export function newsTitle({ t }: Locale, tag?: Tag): string {
  return tag ? t("newInTag", { tag: tag.name }) : t("newPages");
}

export function atomFeed(locale: Locale, tag?: Tag): string {
  const posts = postsIn(locale.language, tag);
  const address = escapeXml(config.url + feedPath(tag));
  return `<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="${locale.language}">
<id>${address}</id>
<title>${escapeXml(`${newsTitle(locale, tag)} · ${config.name}`)}</title>
<link rel="self" type="application/atom+xml" href="${address}"/>
<link href="${escapeXml(config.url + browsePath("new", tag))}"/>
<updated>${overview.lastCrawl ?? new Date().toISOString()}</updated>
<author><name>${escapeXml(config.name)}</name></author>
${posts.map((post) => entry(post, locale)).join("")}</feed>
`;
}
