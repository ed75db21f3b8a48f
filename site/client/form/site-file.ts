/** Reads and writes a site's file, by the registry's own rules. */
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  Scalar,
  stringify,
  YAMLSeq,
} from "yaml";
import { isWithin, siteKey } from "../../../pipeline/policy/address.ts";
import { parseYaml } from "../../../pipeline/registry/parse.ts";
import { removalSchema } from "../../../pipeline/registry/removal-schema.ts";
import { type SiteFields, siteSchema } from "../../../pipeline/registry/schemas.ts";

export type Key = Exclude<keyof SiteFields, "url" | "maxPages">;
/** As they were typed. A key that is left out stays as it is; one that is undefined is deleted. */
export type Answers = Partial<Record<Key, unknown>> & { exclude?: string[] };
export type Outcome =
  | { text: string; changed: boolean }
  | { rejected: Key; value: string }
  | { rejected: Key; count: number; most: number };

// Keys from a newer Findling than the one that built this page are no reason to refuse a file.
const tolerantSchema = siteSchema.loose();

export function readSiteFile(text: string, siteUrl: string): SiteFields | undefined {
  const { value } = parseYaml("", text, tolerantSchema);
  return value && siteKey(new URL(value.url)) === siteKey(new URL(siteUrl)) ? value : undefined;
}

export function removesSite(text: string, siteUrl: string): boolean {
  const removed = parseYaml("", text, removalSchema).value?.site;
  return removed !== undefined && isWithin(new URL(siteUrl), new URL(removed));
}

/** Where a site could start for a typed address: a single page stands for its folder. */
export function siteUrlOf(address: URL): string | undefined {
  const { url } = siteSchema.shape;
  return url.safeParse(address.href).data ?? url.safeParse(new URL(".", address).href).data;
}

/** Quoted wherever another YAML reader would take it for something other than text. */
function scalar(value: unknown): Scalar {
  const node = new Scalar(String(value));
  if (typeof value === "string" && stringify(value, { lineWidth: 0 }).trim() !== value) node.type = "QUOTE_DOUBLE";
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

function write(document: Document, key: Key, value: unknown): void {
  if (value === undefined || value === false || (Array.isArray(value) && value.length === 0)) {
    document.delete(key);
    return;
  }
  const old = document.get(key, true);
  let node: Node = scalar(value);
  if (Array.isArray(value)) {
    node = list(key, [...new Set<string>(value)], old);
  } else if (value instanceof Object) {
    const entries = Object.entries(value).map(([name, inner]) => [name, scalar(inner)]);
    node = document.createNode(Object.fromEntries(entries), { flow: !isMap(old) || old.flow });
  }
  if (isNode(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
  document.set(key, node);
}

/** Changes only the keys whose meaning changes. `current` has passed `readSiteFile`. */
export function editSiteFile(current: string, answers: Answers): Outcome {
  const before = parseYaml("", current, tolerantSchema).value;
  const plain = current.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  const document = parseDocument(plain, { schema: "failsafe" });
  let changed = false;
  for (const [key, answer] of Object.entries(answers) as [Key, unknown][]) {
    const { data, error } = siteSchema.shape[key].safeParse(answer);
    if (error) {
      const overfull = error.issues.find((issue) => issue.code === "too_big" && issue.path.length === 0);
      if (Array.isArray(answer) && overfull?.code === "too_big")
        return { rejected: key, count: answer.length, most: Number(overfull.maximum) };
      const place = error.issues[0]?.path[0];
      const value = place === undefined ? answer : (answer as Record<PropertyKey, unknown>)[place];
      return { rejected: key, value: String(value) };
    }
    if (JSON.stringify(data) === JSON.stringify(before?.[key])) continue;
    write(document, key, data);
    changed = true;
  }
  return { text: document.toString({ lineWidth: 0, flowCollectionPadding: false }), changed };
}

export function newFile(key: "url" | "site", url: string): string {
  return stringify({ [key]: url }, { lineWidth: 0 });
}
