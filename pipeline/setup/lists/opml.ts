/** A feed reader's export. Its folders and categories become tags. */
import { Parser } from "htmlparser2";
import { quote } from "../../registry/problems.ts";
import { siteSchema } from "../../registry/schemas.ts";
import { type Rows, splitTags, webAddress } from "./wish.ts";

// The folders in which readers keep what has no folder.
const NO_TOPIC = /^(uncategori[sz]ed|unkategorisiert|unsorted|(my )?(subscriptions|feeds)|abonnements|alle?)$/i;

// Readers keep newsletters and saved searches under schemes of their own, and local bridges on ports.
const NO_SITE = /^(?!https?:)[a-z][a-z\d+-]*:|^https?:\/\/[^/]*:(?!(80|443)\b)\d+(\/|$)/i;

const MAX_DEPTH = 20;

export function parseOpmlList(source: string): Rows {
  const result: Rows = { rows: [], problems: [], passedOver: [] };
  const folders: string[] = [];
  let [line, counted, isComplete] = [1, 0, false];

  function currentLine(): number {
    for (; counted < parser.startIndex; counted++) if (source[counted] === "\n") line++;
    return line;
  }

  const unusable = new Set<string>();
  function isUsable(tag: string): boolean {
    if (!tag || NO_TOPIC.test(tag) || unusable.has(tag)) return false;
    const [issue] = siteSchema.shape.tags.safeParse([tag]).error?.issues ?? [];
    if (!issue) return true;
    unusable.add(tag);
    result.passedOver.push({ line: currentLine(), message: `${quote(tag)} is left out: a tag ${issue.message}.` });
    return false;
  }

  function onOutline({ text, title, htmlurl, xmlurl, url, category = "" }: Record<string, string>): void {
    const name = (title || text || "").trim();
    const home = [htmlurl, url].find((address) => address && webAddress(address));
    const address = home ?? (xmlurl?.replace(/^feed:(\/\/)?/i, "") || htmlurl || url);
    if (address && NO_SITE.test(address)) {
      result.passedOver.push({ line: currentLine(), message: `${quote(name || address)} has no web site to list.` });
    } else if (address) {
      const tags = [...folders, ...splitTags(category.replaceAll("/", ","))];
      result.rows.push({
        line: currentLine(),
        address,
        name: name === address || name === xmlurl ? undefined : name,
        tags: tags.filter(isUsable),
        kind: home ? "home" : "feed",
      });
    }
    if (folders.push(address ? "" : name) > MAX_DEPTH) parser.pause();
  }

  // An event parser, since it tells on which line an outline stands.
  const parser: Parser = new Parser(
    {
      onopentag: (tag, attributes) => tag === "outline" && onOutline(attributes),
      onclosetag(tag, isImplied) {
        if (tag === "outline") folders.pop();
        isComplete ||= tag === "opml" && !isImplied;
      },
    },
    { recognizeSelfClosing: true },
  );
  parser.end(source);
  if (!isComplete) {
    const cause = folders.length > MAX_DEPTH ? `outlines lie over ${MAX_DEPTH} deep` : "the file ends before </opml>";
    result.problems.push({ line: currentLine(), message: `${cause}. Export it again.` });
  }
  return result;
}
