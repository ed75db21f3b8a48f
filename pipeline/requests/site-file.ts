/** Changes single keys of a site's file, and leaves its comments, its order and all other keys as they are. */
import { isDeepStrictEqual } from "node:util";
import { type Document, isMap, isNode, isScalar, isSeq, type Node, Scalar, stringify, YAMLSeq } from "yaml";
import { parseAsText } from "../registry/parse.ts";
import { type SiteFields, siteSchema } from "../registry/schemas.ts";

type Key = keyof SiteFields;

/** `null` takes a key out. One that is undefined stays as it is. */
export type FileEdits = { [Name in Key]?: SiteFields[Name] | null };

/** Quoted wherever another YAML reader would take it for something other than text. */
function scalar(value: unknown): Scalar {
  const node = new Scalar(String(value));
  const isPlain = typeof value !== "string" || stringify(value, { lineWidth: 0, compat: "yaml-1.1" }).trim() === value;
  if (!isPlain) node.type = "QUOTE_DOUBLE";
  return node;
}

/** Items that stay keep their nodes, and so their comments. */
function list(key: Key, values: string[], old: unknown): YAMLSeq {
  const node = isSeq(old) ? old : Object.assign(new YAMLSeq(), { flow: key === "tags" });
  const meaning = (item: unknown): string =>
    String(siteSchema.shape[key].safeParse([isScalar(item) && item.value]).data);
  const kept = new Map(node.items.map((item) => [meaning(item), item]));
  node.items = values.map((value) => kept.get(value) ?? scalar(value));
  return node;
}

function isEmpty(value: unknown): boolean {
  return value === null || value === undefined || value === false || (Array.isArray(value) && value.length === 0);
}

function write(document: Document, key: Key, value: unknown): void {
  const old = document.get(key, true);
  let node: Node = scalar(value);
  if (Array.isArray(value)) {
    node = list(key, value, old);
  } else if (value instanceof Object) {
    const entries = Object.entries(value).map(([name, inner]) => [name, scalar(inner)]);
    node = document.createNode(Object.fromEntries(entries), { flow: !isMap(old) || old.flow });
  }
  if (isNode(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
  document.set(key, node);
}

/** `before` is what `source` means; both are empty for a new file. Where no meaning changes, the text is `source`. */
export function editSiteFile(source: string, before: Partial<SiteFields>, edits: FileEdits): string {
  const changes = (Object.entries(edits) as [Key, unknown][]).filter(
    ([key, value]) =>
      value !== undefined && !(isEmpty(value) && isEmpty(before[key])) && !isDeepStrictEqual(value, before[key]),
  );
  if (changes.length === 0) return source;
  const document = parseAsText(source);
  for (const [key, value] of changes) {
    if (isEmpty(value)) document.delete(key);
    else write(document, key, value);
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
