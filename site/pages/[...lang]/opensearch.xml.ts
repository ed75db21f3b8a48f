import type { APIContext } from "astro";
import { config, overview } from "../../lib/data.ts";
import { inEachLanguage, localeOf } from "../../lib/locale.ts";
import { escapeXml } from "../../lib/markup.ts";

export const getStaticPaths = inEachLanguage;

// OpenSearch 1.1 allows no more.
const SHORT_NAME_LENGTH = 16;

export function GET({ params }: APIContext): Response {
  const { home, description, language } = localeOf(params);
  return new Response(`<?xml version="1.0" encoding="UTF-8"?>
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
<ShortName>${escapeXml([...config.name].slice(0, SHORT_NAME_LENGTH).join("").trim())}</ShortName>
<Description>${escapeXml(description)}</Description>
<Language>${language}</Language>
<InputEncoding>UTF-8</InputEncoding>
<Image>${escapeXml(config.url + (overview.logo ?? "icon.svg"))}</Image>
<Url type="text/html" method="get" template="${escapeXml(new URL(home, config.url).href)}?q={searchTerms}"/>
</OpenSearchDescription>
`);
}
