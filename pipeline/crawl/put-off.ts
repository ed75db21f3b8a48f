/**
 * Which addresses are put off, judged by what addresses of the same shape have given on this site. A crawl tries a few
 * of them after all others, and one that gives something brings its shape back. Nothing of this is stored.
 */
import { unescape as decode } from "node:querystring";
import { hasWord } from "../analysis/words.ts";
import { PUT_OFF } from "../policy/limits.ts";
import { isTemporary, type SkipReason } from "../policy/reasons.ts";
import { asSkipped, type Entry, type PageRecord } from "../store/types.ts";
import type { Graph, Node } from "./graph.ts";
import type { RecordView } from "./records.ts";
import { createVariants, type Guess, groupOf, VIEW } from "./variants.ts";

/** What the addresses with one thing in common have given. */
type Shape = {
  /** As `inspect` shows it, such as `/tag/*` or `action=info`. */
  name: string;
  /** Its addresses look like further views of other pages, or like the sheets of a calendar. */
  guess?: Guess;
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

/** Its multiples spread evenly over a list, however many of them are taken. */
const GOLDEN_RATIO = 0.618;
/** As the views of a gallery's photos have, of which one in a dozen has a caption. */
const WASTE = { least: 24, perUseful: 3 };
/** These say nothing about the addresses next to them. */
const NO_EVIDENCE: SkipReason[] = ["removed", "excluded", "error-page"];

function newShape(name: string, guess?: Guess): Shape {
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

/**
 * The addresses for a shape's next tries. Those that were never read come first: the last, such as a blog's oldest
 * month, and then others from all over the list. Of those that were read, the last has waited longest.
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
  const variants = createVariants(records);
  let tried: Node[] = [];

  function shapeNamed(name: string, guess?: Guess): Shape {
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
    if (record.entry && (node.undated || shapesOf(node)[0]?.guess)) variants.note(node);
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

  function unlessVariant(record: PageRecord): PageRecord {
    const [{ entry }, node] = [record, graph.nodeOf(record.url)];
    if (!entry || entry.type || isNamedByOwner(node)) return record;
    return variants.isVariant(entry, node, shapesOf(node)[0]?.guess) ? asSkipped(record, "variant") : record;
  }

  for (const [key, record] of records.pages) {
    const node = graph.nodes.get(key);
    if (node) note(node, record);
  }
  return { note, shapeOf, takeTries, unlessVariant };
}
