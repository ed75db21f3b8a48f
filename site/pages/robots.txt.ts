import { base, config } from "../lib/data.ts";

// Results and page lists stay open here: a crawler that may not fetch them cannot see their noindex.
export function GET(): Response {
  return new Response(`User-agent: *\nDisallow: ${base}*.json$\n\nSitemap: ${config.url}sitemap.xml\n`);
}
