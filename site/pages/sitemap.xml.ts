import { TEXT_PAGES } from "../../pipeline/wording/languages.ts";
import { browsePath, config, tagsWithPages } from "../lib/data.ts";
import { locales } from "../lib/locale.ts";
import { escapeXml } from "../lib/markup.ts";

export function GET(): Response {
  const paths = [
    "",
    ...["directory", "new", "owners", "status", ...TEXT_PAGES].map((page) => `${page}/`),
    ...tagsWithPages.map((tag) => browsePath("directory", tag)),
  ];
  const urls = locales.flatMap(({ home }) => paths.map((path) => new URL(home + path, config.url).href));
  return new Response(`<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${urls.map((url) => `<url><loc>${escapeXml(url)}</loc></url>`).join("\n")}
</urlset>
`);
}
