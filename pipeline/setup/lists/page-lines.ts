/** Cuts HTML into lines as a reader sees them: a list item, a row of a table, or a stretch of other text. */
import { Parser } from "htmlparser2";

/** `start` and `end` are places in the line's text. */
export type PageLink = { href: string; start: number; end: number };

export type PageLine = {
  text: string;
  links: PageLink[];
  /** The same for the items of one list, and for other lines that lie in the same kinds of elements. */
  group: string;
  isItem: boolean;
  /** The last heading above it. */
  heading: string;
  /** It lies in the page's navigation, header or footer. */
  isAside: boolean;
};

const tags = (names: string): Set<string> => new Set(names.split(" "));
const LISTS = tags("ul ol dl menu table");
const ITEMS = tags("li dt tr");
const INLINE = tags("a abbr b cite code em font i img mark s small span strong sub sup u");
const ASIDE = tags("nav header footer");
const UNREAD = tags("head thead script style pre template svg");
const HEADING = /^h[1-6]$/;
/** Stands between the cells of a row, and between the blocks within an item or a link. */
export const CELL_BREAK = "\t";
const MAX_DEPTH = 200;

/** Undefined where the elements lie too deep. */
export function pageLines(html: string): PageLine[] | undefined {
  const lines: PageLine[] = [];
  const open: { name: string; list?: number; item?: PageLine }[] = [];
  let [heading, lists] = ["", 0];
  let loose: PageLine | undefined;
  let link: PageLink | undefined;
  const within = (names: Set<string>): boolean => open.some(({ name }) => names.has(name));
  const openItem = (): PageLine | undefined => open.findLast(({ item }) => item)?.item;

  function startLine(group: string, isItem: boolean): PageLine {
    const line: PageLine = { text: "", links: [], group, isItem, heading, isAside: within(ASIDE) };
    lines.push(line);
    return line;
  }

  function currentLine(): PageLine {
    const item = openItem();
    if (item) return item;
    loose ??= startLine(open.flatMap(({ name }) => (INLINE.has(name) ? [] : name)).join(" "), false);
    return loose;
  }

  function write(text: string): void {
    if (within(UNREAD)) return;
    const line = currentLine();
    line.text += text;
    if (link) link.end = line.text.length;
    if (!link && open.some(({ name }) => HEADING.test(name))) heading += text;
  }

  function breakLine(): void {
    if (link || openItem()) write(CELL_BREAK);
    else loose = undefined;
  }

  const parser: Parser = new Parser({
    onopentag(name, { href, alt }) {
      if (!INLINE.has(name)) breakLine();
      if (HEADING.test(name) && !link && !openItem()) heading = "";
      const list = LISTS.has(name) ? ++lists : open.at(-1)?.list;
      const item = ITEMS.has(name) ? startLine(`list ${list}`, true) : undefined;
      if (open.push({ name, list, item }) > MAX_DEPTH) parser.pause();
      if (name === "img" && link && alt) write(alt + CELL_BREAK);
      if (name === "a" && href && !within(UNREAD)) {
        const { links, text } = currentLine();
        link = { href: href.trim(), start: text.length, end: text.length };
        links.push(link);
      }
    },
    ontext: (text) => write(text.replace(/\s+/g, " ")),
    onclosetag(name) {
      open.pop();
      if (name === "a") link = undefined;
      if (!INLINE.has(name)) breakLine();
    },
  });
  parser.end(html);
  return open.length > MAX_DEPTH ? undefined : lines;
}
