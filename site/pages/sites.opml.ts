import type { SiteCard } from "../content/types.ts";
import { config, sites } from "../lib/data.ts";
import { escapeXml } from "../lib/markup.ts";

/** OPML 2.0: a site with a feed is a subscription, and one without is a link. */
function outline({ name, url, feed, description, tags }: SiteCard): string {
  const attributes = {
    text: name,
    ...(feed ? { type: "rss", title: name, xmlUrl: feed } : { type: "link", url }),
    htmlUrl: url,
    description,
    category: tags.join(","),
  };
  const written = Object.entries(attributes).flatMap(([key, value]) => (value ? `${key}="${escapeXml(value)}"` : []));
  return `<outline ${written.join(" ")}/>\n`;
}

export function GET(): Response {
  return new Response(`<?xml version="1.0" encoding="UTF-8"?>
<opml version="2.0">
<head><title>${escapeXml(config.name)}</title></head>
<body>
${sites.map(outline).join("")}</body>
</opml>
`);
}
