import { load } from "cheerio/slim";
import { eld } from "eld/extrasmall";
import { decodeBuffer } from "encoding-sniffer";
import { cutExcerpt } from "../policy/excerpt.ts";
import { SHOW } from "../policy/limits.ts";
import type { PageSource, ParsedPage } from "./types.ts";

const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();

export function parsePage({ bytes, url, charset }: PageSource): ParsedPage {
  const html = decodeBuffer(Buffer.from(bytes), {
    transportLayerEncodingLabel: charset,
    defaultEncoding: "utf-8",
    maxBytes: 65536,
  });
  const $ = load(html, { xml: { xmlMode: false } });
  const base = URL.parse($("base[href]").attr("href") ?? url, url)?.href ?? url;
  const addresses = (selector: string, attribute = "href"): string[] =>
    $(selector)
      .toArray()
      .flatMap((element) => URL.parse($(element).attr(attribute) ?? "", base)?.href.split("#")[0] ?? [])
      .filter((address) => /^https?:/.test(address));
  const meta = $("meta[content]")
    .toArray()
    .map((element) => ({
      name: (element.attribs.name ?? element.attribs["http-equiv"] ?? "").toLowerCase(),
      content: element.attribs.content ?? "",
      inHead: $(element).closest("body").length === 0,
    }));
  const followed = "a[href]:not([rel~=nofollow i], [rel~=ugc i], [rel~=sponsored i])";
  const links = [...new Set([...addresses(followed), ...addresses("frame[src], iframe[src]", "src")])];
  const feeds = addresses('link[type="application/rss+xml"], link[type="application/atom+xml"]');
  const [canonical] = addresses("head link[rel=canonical i]");
  const title = tidy($("title").first().text() || $("h1").first().text()) || url;
  const description = tidy(meta.find(({ name }) => name === "description")?.content ?? "");

  $("title, script, style, noscript, nav, header, footer, aside, form").remove();
  $("p, div, li, td, br, h1, h2, h3, h4").after(" ");
  const headings = $("h1, h2, h3")
    .toArray()
    .map((element) => tidy($(element).text()));
  const text = tidy($.root().text());
  $("[data-nosnippet], h1").remove();
  return {
    title: cutExcerpt(title, SHOW.titleLength),
    description,
    headings,
    text,
    quotable: { description, opening: tidy($.root().text()).slice(0, 600) },
    language: eld.detect(text).language || "und",
    links,
    feeds,
    canonical,
    meta,
    paywalled: /"isAccessibleForFree"\s*:\s*"?false/i.test(html),
    obstacle: text ? undefined : "empty",
  };
}
