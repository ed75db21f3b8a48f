/**
 * A feed reader's export, whose folders and categories become tags. Exports often hold raw quotes and HTML in a
 * description, over which an XML parser refuses the file or loses the outlines that follow. So it is read tag by tag.
 */
import { decodeHTMLStrict } from "entities";
import { quote } from "../../registry/problems.ts";
import { type Rows, splitTags, webAddress } from "./rows.ts";

// A value ends at the quote before the next attribute or the tag's end, so that it may hold other quotes.
const ATTRIBUTES = ["title", "text", "htmlUrl", "xmlUrl", "url", "category"].map(
  (name) => new RegExp(`\\s${name}\\s*=\\s*(["'])([^]{0,4000}?)\\1(?=\\s*[\\w:-]+\\s*=|\\s*/?>)`, "i"),
);
const HTML_IN_A_VALUE = /(?!^)<[a-z/](?![^<>]*(?:xml|html)Url)[^<>]*>/gi;
const COMMENT = /<!--[\s\S]*?(-->|$)/g;
// The folders in which readers keep what has no folder.
const NO_TOPIC = /^(uncategori[sz]ed|unkategorisiert|unsorted|(my )?(subscriptions|feeds)|abonnements|alle?|)$/i;
// Readers keep newsletters and saved searches under schemes of their own, and local bridges on ports.
const NO_SITE = /^(?!https?:)[a-z][a-z\d+-]*:|^https?:\/\/[^/]*:(?!(80|443)\b)\d+(\/|$)/i;
const MAX_DEPTH = 100;

const lineBreaksOf = (text: string): string => text.replace(/[^\n]+/g, "");

export function readOpml(source: string): Rows {
  const rows: Rows = [];
  const folders: string[] = [];
  let nextLine = 1;
  for (const piece of source.replace(COMMENT, lineBreaksOf).split(/(?=<\/?(?:outline|body|opml)\b)/i)) {
    const line = nextLine;
    nextLine += lineBreaksOf(piece).length;
    if (/^<\/outline/i.test(piece)) folders.pop();
    if (!/^<outline/i.test(piece)) continue;

    const tag = piece.replace(HTML_IN_A_VALUE, "");
    const values = ATTRIBUTES.map((pattern) => decodeHTMLStrict(pattern.exec(tag)?.[2] ?? "").trim());
    const [title, text, htmlUrl, xmlUrl = "", url, category = ""] = values;
    const name = title || text || "";
    const home = [htmlUrl, url].find((address) => address && address !== xmlUrl && webAddress(address));
    const address = home ?? (xmlUrl.replace(/^feed:(\/\/)?/i, "") || htmlUrl || url || "");
    const isOpen = !piece.trimEnd().endsWith("/>");
    if (address && !NO_SITE.test(address)) {
      const tags = [...folders, ...splitTags(category.replaceAll("/", ","))].filter((topic) => !NO_TOPIC.test(topic));
      const isNamed = name !== address && name !== xmlUrl;
      rows.push({ line, address, name: isNamed ? name : undefined, tags, kind: home ? "home" : "feed" });
    } else if (address || !isOpen) rows.push({ line, note: `${quote(name || address)} has no web site to list.` });
    if (isOpen) folders.push(address ? "" : name);
    if (folders.length > MAX_DEPTH) return [{ line, problem: "its outlines lie too deep within each other." }];
  }
  if (/<\/opml\s*>/i.test(source)) return rows;
  return [...rows, { problem: "the file ends before </opml>, so sites may be missing. Export it again." }];
}
