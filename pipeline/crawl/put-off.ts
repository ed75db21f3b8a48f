/**
 * Which addresses are put off, judged by what addresses of the same shape have given on this site. A crawl tries a few
 * of them after all others, and one that gives something brings its shape back. Nothing of this is stored.
 */
import { unescape as decode } from "node:querystring";
import { hasWord, splitWords, wordsOf } from "../analysis/words.ts";
import { remembering } from "../extract/remembering.ts";
import { PUT_OFF } from "../policy/limits.ts";
import { isTemporary, type SkipReason } from "../policy/reasons.ts";
import { asSkipped, type Entry, type PageRecord } from "../store/types.ts";
import type { Graph, Node } from "./graph.ts";
import type { RecordView } from "./records.ts";

/** What the addresses with one thing in common have given. */
type Shape = {
  /** As `inspect` shows it, such as `/tag/*` or `action=info`. */
  name: string;
  /** Its addresses look like further views of other pages, or like the sheets of a calendar. */
  guess?: "view" | "calendar";
  useful: Set<Node>;
  useless: Set<Node>;
  /** The pages that link to the useless ones. Tools that every page links to show sooner than a list with some duds. */
  linkedFrom: Set<Node | undefined>;
  /** The useless ones since the last useful one. The duds of a list count as one, for which the list stands. */
  inARow: Set<Node | undefined>;
  /** How many were tried in this crawl though they were put off. */
  tries: number;
};

type Shapes = { path: string; view?: Shape; ofPath: Shape[]; ofQuery: Shape[] };

export type PutOff = {
  note: (node: Node, record: PageRecord) => void;
  /** The shape for which the address is put off. */
  shapeOf: (node: Node) => Readonly<Shape> | undefined;
  /** At most `most` of the addresses to try next, while the share of a crawl with so many requests lasts. */
  takeTries: (addresses: Node[], requests: number, most: number) => Node[];
  /** A view or calendar sheet gets no entry if it has no words of its own. */
  unlessVariant: (record: PageRecord) => PageRecord;
};

/** The parts of an address that commonly show a page once more, or act on it; last, folders that repeat themselves. */
const VIEW = new RegExp(
  `[?&;](${[
    "(\\w{0,30}(_|%5B|\\[))?(sort(_?(by|order|dir|field|key)|ierung|ing)?|order_?by)(%5D|])?=",
    "order=(?!\\d+(&|$))|dir(ection)?=(asc|desc)\\b|C=[NMSD]\\b|O=[AD]$",
    "(replytocom|share|like_comment|add-to-cart|add_to_wishlist|(outlook-)?ical|print(able)?|oldid|diff|attachment_id|filter_\\w+)=",
    "(action|do|view|tmpl|format)=(edit|history|log(in|out)|register|print|diff|revisions|raw|component|feed|pdf)(?=&|$)",
  ].join(
    "|",
  )})[^&]*|/(wp-(login|admin|json)|xmlrpc|cdn-cgi)\\b.*|/trackback/?$|(?<again>(/[^/?]{1,60}){1,3}?)\\k<again>{2,}(?=/|$)`,
  "gi",
);
/** The share of a view's words that may be new, as in "sorted by name" or "this is an old version". */
const VIEW_OWN_WORDS = 0.2;
/** A day, a week, a minute or a year, also as "3rd" and "19h". */
const DATE_NUMBER = /^([0-5]?\d[a-z]{0,2}|[12]\d{3})$/;
/** A page is compared with so many others whose address differs only in view or date. */
const MAX_COMPARED = 20;
/** Behind so many pages that each link to the next number, a page may be the sheet of a calendar. */
const MIN_CHAIN = 3;
/** Its multiples spread evenly over a list, however many of them are taken. */
const GOLDEN_RATIO = 0.618;
/** As the views of a gallery's photos have, of which one in a dozen has a caption. */
const WASTE = { least: 24, perUseful: 3 };
/** These say nothing about the addresses next to them. */
const NO_EVIDENCE: SkipReason[] = ["removed", "excluded", "error-page"];

/** The names of months and weekdays, by which one empty sheet of a calendar differs from the next. */
const dateWordsIn = remembering((language) => {
  const days = Array.from({ length: 12 }, (_, step) => new Date(2024, 0, 1 + step * 32));
  const formats = (["long", "short"] as const).flatMap((style) =>
    [{ month: style }, { weekday: style }].map((fields) => new Intl.DateTimeFormat(language, fields)),
  );
  return new Set(formats.flatMap((format) => days.flatMap((day) => splitWords(format.format(day)))));
});

function newShape(name: string, guess: Shape["guess"]): Shape {
  return { name, guess, useful: new Set(), useless: new Set(), linkedFrom: new Set(), inARow: new Set(), tries: 0 };
}

/** Its folder and its file name, and each parameter with any value and with its own. All numbers count as one. */
function shapeNamesOf(key: string): { ofPath: string[]; ofQuery: string[] } {
  const address = decode(key.slice(key.indexOf("/"))).replace(/(?<![a-z\d])[a-z]*\d[a-z\d]*/gi, "0");
  const [path = "", ...parameters] = address.split(/[?&]/);
  const withAnyEnd = (part: string): string => part.replace(/(?<=[/:=])[^/:=]+\/?$/, "*");
  const file = /\/[^/]+\/?$/.exec(path);
  return {
    ofPath: file ? [withAnyEnd(path), `*${file[0]}`] : [],
    ofQuery: [...new Set([...parameters.map(withAnyEnd), ...parameters])],
  };
}

const pathOf = ({ key }: Node): string => key.split("?", 1)[0] ?? "";

/** Equal for a page and its views, and for the sheets of one calendar. */
function groupOf({ key, undated }: Node): string {
  return (undated ?? key).replace(VIEW, "").replace(/^([^?&]*)&/, "$1?");
}

/** The entry's words without those of a date, a time and its own address. */
function tellingWords({ words, language }: Entry, { key }: Node): string[] {
  const inAddress = new Set(key.match(/\d+/g));
  const isDateName = (word: string): boolean => [language, "de", "en"].some((code) => dateWordsIn(code).has(word));
  const parts = wordsOf(words).flatMap((word) => word.split("-"));
  return parts.filter((word) => !DATE_NUMBER.test(word) && !inAddress.has(word) && !isDateName(word));
}

/** The nearest entry in the chain of links that led here, where their addresses differ only in numbers. */
function earlierInChain(node: Node, records: RecordView): string | undefined {
  const withoutNumbers = ({ key }: Node): string => key.replace(/-?\d+/g, "0");
  const chain = new Set<Node>();
  let nearest: string | undefined;
  for (let page = node.parent; page && !chain.has(page); page = page.parent) {
    if (withoutNumbers(page) !== withoutNumbers(node)) break;
    if (records.get(page.key)?.entry) nearest ??= page.key;
    if (chain.add(page).size >= MIN_CHAIN && nearest) return nearest;
  }
  return undefined;
}

/**
 * The addresses for a shape's next tries. Those that were never read come first: the last, such as a blog's oldest month, and
 * then others from all over the list. Of those that were read, the last has waited longest.
 */
function pickTries(nodes: Node[], triedBefore: number, most: number, records: RecordView): Node[] {
  const unread = nodes.filter(({ key }) => !records.get(key));
  if (unread.length === 0) return nodes.slice(-most).reverse();
  const places = Array.from({ length: most }, (_, turn) => ((triedBefore + turn) * GOLDEN_RATIO) % 1);
  return [...new Set(places.flatMap((place) => unread.at(-1 - Math.floor(place * unread.length)) ?? []))];
}

export function createPutOff(graph: Graph, records: RecordView): PutOff {
  const shapes = new Map<string, Shape>();
  const shapesByNode = new Map<Node, Shapes>();
  const pathsRead = new Set<string>();
  /** The pages that gave an entry or a label, or led to a page that did. */
  const useful = new Set<Node>();
  /** The indexed views and sheets, by `groupOf`. */
  const groups = new Map<string, Set<Node>>();
  let tried: Node[] = [];

  function shapeNamed(name: string, guess?: Shape["guess"]): Shape {
    const shape = shapes.get(`${guess} ${name}`) ?? newShape(name, guess);
    shapes.set(`${guess} ${name}`, shape);
    return shape;
  }

  function findShapes(node: Node): Shapes {
    const { ofPath, ofQuery } = shapeNamesOf(node.key);
    const view = node.key.match(VIEW)?.[0]?.replace(/^[?&;]|(?<==)(?![a-z]+$).*|\?.*/g, "");
    // Where the plain address is not linked, the view may be the only way to the page, so those are counted apart.
    const viewName = view && (graph.nodes.has(groupOf(node)) ? view : `${view}, with no plain link`);
    return {
      path: pathOf(node),
      view: viewName ? shapeNamed(viewName, "view") : undefined,
      ofPath: ofPath.map((name) => shapeNamed(name)),
      ofQuery: ofQuery.map((name) => shapeNamed(name)),
    };
  }

  /** Until a path was read, an address stands for its path, since its query may make no difference. A guess comes first. */
  function shapesOf(node: Node): Shape[] {
    const own = shapesByNode.get(node) ?? findShapes(node);
    shapesByNode.set(node, own);
    const guessed = node.inCalendar && node.undated ? shapeNamed(node.undated, "calendar") : own.view;
    const isFurther = own.ofQuery.length > 0 && pathsRead.has(own.path);
    const learned = isFurther ? own.ofQuery : own.ofPath;
    return guessed ? [guessed, ...learned] : learned;
  }

  /** What the owner lists, the owner holds to be a page. But a wiki's feed lists the views of its changes. */
  function isNamedByOwner(node: Node): boolean {
    if (node.listedIn === "feed") return shapesOf(node)[0]?.guess !== "view";
    return node.listedIn !== undefined || node.depth === 0;
  }

  function noteUseful(node: Node): void {
    useful.add(node);
    for (const shape of shapesOf(node)) {
      if (!shape.useful.has(node)) shape.inARow.clear();
      shape.useful.add(node);
      shape.useless.delete(node);
    }
    const needsItsLink = node.listedIn !== "sitemap";
    if (needsItsLink && node.parent && !useful.has(node.parent)) noteUseful(node.parent);
  }

  /** A category's name that does not stand in all of its posts. */
  function addsLabel({ label }: PageRecord): boolean {
    const lacksWord = (entry?: Entry): boolean | undefined =>
      label?.words.some((word) => entry && !hasWord(entry.words, word));
    return label?.pages.some((address) => lacksWord(records.leadsTo(address)?.entry)) ?? false;
  }

  function note(node: Node, record: PageRecord): void {
    if (record.entry && (node.undated || shapesOf(node)[0]?.guess)) {
      const group = groups.get(groupOf(node)) ?? new Set();
      groups.set(groupOf(node), group.add(node));
    }
    if (record.kind === "indexed" || addsLabel(record)) noteUseful(node);
    else if (!useful.has(node) && !isTemporary(record.skipped) && !NO_EVIDENCE.includes(record.skipped)) {
      for (const shape of shapesOf(node)) {
        const original = record.skipped === "duplicate" && graph.nodeOf(record.sameAs ?? record.url);
        const isCopyOfOnly = original && shape.useful.size === 1 && shape.useful.has(original);
        shape.inARow.add(isCopyOfOnly || record.skipped === "empty" ? node : node.parent);
        shape.useless.add(node);
        if (record.skipped !== "gone") shape.linkedFrom.add(node.parent);
      }
    }
    pathsRead.add(pathOf(node));
  }

  function isPutOffBy(shape: Shape, { parent }: Node): boolean {
    const { guess, useless, linkedFrom, inARow } = shape;
    const gave = shape.useful.size;
    // The first may have given by chance: the original of all copies, or photos read before their template was known.
    if (inARow.size >= PUT_OFF.after + gave) return true;
    if (guess === "view" && gave === 0) return true;
    const isEnough = Math.min(linkedFrom.size, useless.size) >= PUT_OFF.afterFromDifferentPages + gave;
    if (!isEnough && useless.size < PUT_OFF.after + gave) return false;
    // A shape that has given something is put off only where it may have no end, or has cost far more than it gave.
    const isWasteful =
      linkedFrom.size >= PUT_OFF.afterFromDifferentPages && useless.size >= WASTE.least + WASTE.perUseful * gave;
    const isFarFromUseful = parent?.parent !== undefined && !useful.has(parent) && !useful.has(parent.parent);
    return gave === 0 || guess !== undefined || isFarFromUseful || isWasteful;
  }

  function shapeOf(node: Node): Shape | undefined {
    if (isNamedByOwner(node) || useful.has(node)) return undefined;
    return shapesOf(node).find((shape) => isPutOffBy(shape, node));
  }

  /** The shapes take turns, and the least known begins. */
  function takeTries(addresses: Node[], requests: number, most: number): Node[] {
    tried = tried.filter((node) => !useful.has(node));
    const left = Math.max(PUT_OFF.minTries, Math.floor(requests * PUT_OFF.share)) - tried.length;
    const byShape = Map.groupBy(left > 0 ? addresses : [], shapeOf);
    const ranked = [...byShape].flatMap(([shape, nodes]) => {
      if (!shape) return [];
      const known = 1 - 1 / (1 + shape.useless.size);
      return pickTries(nodes, shape.tries, most, records).map((node, turn) => ({
        node,
        shape,
        rank: 2 * (shape.tries + turn) + (records.get(node.key) ? 1 : 0) + known,
      }));
    });
    const taken = ranked.sort((a, b) => a.rank - b.rank).slice(0, Math.min(left, most));
    for (const { node, shape } of taken) {
      shape.tries++;
      tried.push(node);
    }
    return taken.map(({ node }) => node);
  }

  function alikeInGroup(node: Node): string[] {
    const group = groupOf(node);
    return [group, ...[...(groups.get(group) ?? [])].slice(-MAX_COMPARED).map(({ key }) => key)];
  }

  function unlessVariant(record: PageRecord): PageRecord {
    const [{ entry }, node] = [record, graph.nodeOf(record.url)];
    const guess = shapesOf(node)[0]?.guess;
    if (!entry || entry.type || isNamedByOwner(node)) return record;
    const others = guess ? alikeInGroup(node) : [earlierInChain(node, records) ?? []].flat();
    if (others.length === 0) return record;
    const words = tellingWords(entry, node);
    const allowed = guess === "view" ? VIEW_OWN_WORDS * words.length : 0;
    const isVariant = others.some((key) => {
      const other = key === node.key ? undefined : records.get(key)?.entry;
      return other && new Set(words).difference(new Set(wordsOf(other.words))).size <= allowed;
    });
    return isVariant ? asSkipped(record, "variant") : record;
  }

  for (const [key, record] of records.pages) {
    const node = graph.nodes.get(key);
    if (node) note(node, record);
  }
  return { note, shapeOf, takeTries, unlessVariant };
}
