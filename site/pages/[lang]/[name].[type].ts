/** The files that are no pages. All but the OpenSearch description exist once, in the first language's folder. */
import type { APIContext } from "astro";
import type { SiteCard } from "../../../pipeline/publish/content.ts";
import type { SiteIndex } from "../../../pipeline/publish/details.ts";
import { TEXT_PAGES } from "../../../pipeline/wording/languages.ts";
import { base, browsePath, config, overview, sites, tags, tagsWithPages } from "../../lib/data.ts";
import { atomFeed } from "../../lib/feed.ts";
import { sharedCss } from "../../lib/head.ts";
import { type Locale, localeOf, locales } from "../../lib/locale.ts";
import { escapeXml, STONE, shortName } from "../../lib/markup.ts";
import { DEFAULT_ACCENT, palette } from "../../lib/palette.ts";

const XML = '<?xml version="1.0" encoding="UTF-8"?>';

function openSearch({ home, description, language }: Locale): string {
  return `${XML}
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
<ShortName>${escapeXml(shortName(config.name))}</ShortName>
<Description>${escapeXml(description)}</Description>
<Language>${language}</Language>
<InputEncoding>UTF-8</InputEncoding>
<Image>${escapeXml(config.url + (overview.logo ?? "icon.svg"))}</Image>
<Url type="text/html" method="get" template="${escapeXml(new URL(home, config.url).href)}?q={searchTerms}"/>
</OpenSearchDescription>
`;
}

function icon(): string {
  const light = palette(config.accent ?? DEFAULT_ACCENT, "light");
  const dark = palette(config.accent ?? DEFAULT_ACCENT, "dark");
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" width="32" height="32">
<style>@media (prefers-color-scheme:dark){#stone{fill:${dark.accent}}}</style>
<path id="stone" d="${STONE}" fill="${light.accent}"/>
<path d="m8 15 8-4.8 5 1" fill="none" stroke="#fff" stroke-opacity=".6" stroke-width="1.6" stroke-linecap="round"/>
</svg>
`;
}

function sitemap(): string {
  const paths = [
    "",
    ...["directory", "new", "owners", "status", ...TEXT_PAGES].map((page) => `${page}/`),
    ...tagsWithPages.map((tag) => browsePath("directory", tag)),
  ];
  const urls = locales.flatMap(({ home }) => paths.map((path) => new URL(home + path, config.url).href));
  return `${XML}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${urls.map((url) => `<url><loc>${escapeXml(url)}</loc></url>`).join("\n")}
</urlset>
`;
}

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

function opml(): string {
  return `${XML}
<opml version="2.0">
<head><title>${escapeXml(config.name)}</title></head>
<body>
${sites.map(outline).join("")}</body>
</opml>
`;
}

function siteIndex(): string {
  return JSON.stringify({
    tags: tags.map(({ name }) => name),
    sites: sites.map(({ id, name, url }) => [id, name, url]),
    unlisted: overview.unlisted,
  } satisfies SiteIndex);
}

const FILES: Record<string, (locale: Locale) => string> = {
  "opensearch.xml": openSearch,
  "feed.xml": atomFeed,
  "icon.svg": icon,
  // Results and page lists stay open here: a crawler that may not fetch them cannot see their noindex.
  "robots.txt": () => `User-agent: *\nDisallow: ${base}*.json$\n\nSitemap: ${config.url}sitemap.xml\n`,
  "sitemap.xml": sitemap,
  "sites.json": siteIndex,
  "sites.opml": opml,
  "style.css": () => sharedCss,
};

export function getStaticPaths(): { params: { lang: string; name?: string; type?: string } }[] {
  return config.languages.flatMap((lang, position) => {
    const files = position === 0 ? Object.keys(FILES) : ["opensearch.xml"];
    return files.map((file) => file.split(".")).map(([name, type]) => ({ params: { lang, name, type } }));
  });
}

export function GET({ params }: APIContext): Response {
  return new Response(FILES[`${params.name}.${params.type}`]?.(localeOf(params)));
}
