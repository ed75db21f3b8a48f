/** A feed reader's export. Its folders and categories become tags. */
import { quote } from "../../registry/problems.ts";
import { noRows, type Rows, splitTags, webAddress } from "./wish.ts";

type Outline = Partial<Record<(typeof USED)[number] | "line", string>> & { outlines?: Outline[] };

const USED = ["text", "title", "htmlUrl", "xmlUrl", "url", "category"] as const;
// A value ends at the quote before the next attribute or the tag's end, so that it may hold other quotes.
const ATTRIBUTES = USED.map((name) => ({
  name,
  pattern: new RegExp(`\\s${name}\\s*=\\s*(["'])([^]{0,4000}?)\\1(?=\\s*[\\w:-]+\\s*=|\\s*/?>)`, "i"),
}));
const HTML_IN_A_VALUE = /(?!^)<[a-z/](?![^<>]*(?:xml|html)Url)[^<>]*>/gi;

// The folders in which readers keep what has no folder.
const NO_TOPIC = /^(uncategori[sz]ed|unkategorisiert|unsorted|(my )?(subscriptions|feeds)|abonnements|alle?)$/i;
// Readers keep newsletters and saved searches under schemes of their own, and local bridges on ports.
const NO_SITE = /^(?!https?:)[a-z][a-z\d+-]*:|^https?:\/\/[^/]*:(?!(80|443)\b)\d+(\/|$)/i;

const lineBreaksOf = (text: string): string => text.replace(/[^\n]+/g, "");

/**
 * Writes each outline anew on its line, with only the attributes that are used. Exports often hold raw quotes and HTML
 * in a description, over which an XML parser refuses the file or loses the outlines that follow.
 */
export function withPlainOutlines(source: string): string {
  const pieces = source.replace(/<!--[\s\S]*?(-->|$)/g, lineBreaksOf).split(/(?=<\/?(?:outline|body|opml)\b)/i);
  let line = 1;
  const plain = pieces.map((piece) => {
    const [start, breaks] = [line, lineBreaksOf(piece)];
    line += breaks.length;
    if (!/^<outline/i.test(piece))
      return (/^<\/(outline|opml)\s*>/i.exec(piece)?.[0].replace(/\s/g, "") ?? "") + breaks;
    const tag = piece.replace(HTML_IN_A_VALUE, "");
    const attributes = ATTRIBUTES.flatMap(({ name, pattern }) => {
      const value = pattern.exec(tag)?.[2];
      return value ? `${name}="${value.replace(/["<>\n]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"` : [];
    });
    return `<outline line="${start}" ${attributes.join(" ")}${piece.trimEnd().endsWith("/>") ? "/" : ""}>${breaks}`;
  });
  return plain.join("");
}

function collect(outline: Outline, folders: string[], result: Rows): void {
  const { text, title, htmlUrl, xmlUrl, url, category = "", outlines = [] } = outline;
  const [line, name] = [Number(outline.line), (title || text || "").trim()];
  const home = [htmlUrl, url].find((address) => address && address !== xmlUrl && webAddress(address));
  const address = home ?? (xmlUrl?.replace(/^feed:(\/\/)?/i, "") || htmlUrl || url);
  if (address && !NO_SITE.test(address)) {
    result.rows.push({
      line,
      address,
      name: name === address || name === xmlUrl ? undefined : name,
      tags: [...folders, ...splitTags(category.replaceAll("/", ","))].filter((tag) => tag && !NO_TOPIC.test(tag)),
      kind: home ? "home" : "feed",
    });
  } else if (address || outlines.length === 0) {
    result.passedOver.push({ line, message: `${quote(name || (address ?? ""))} has no web site to list.` });
  }
  for (const inner of outlines) collect(inner, address ? folders : [...folders, name], result);
}

/** Takes the text that `withPlainOutlines` returns. */
export async function parseOpmlList(source: string): Promise<Rows> {
  const { parseOpml } = await import("feedsmith");
  const result = noRows();
  if (!/<\/opml\s*>/i.test(source)) {
    const line = lineBreaksOf(source.trimEnd()).length + 1;
    result.problems.push({ line, message: "the file ends before </opml>, so sites may be missing. Export it again." });
  }
  try {
    const { body } = parseOpml(`<opml><body>${source}`, { extraOutlineAttributes: ["line"] });
    for (const outline of body?.outlines ?? []) collect(outline as Outline, [], result);
  } catch {
    result.problems.push({ message: "has no outlines, or they lie too deep within each other. Export it again." });
  }
  return result;
}
