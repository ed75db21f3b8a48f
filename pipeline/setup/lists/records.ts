/** A list of members in JSON or YAML. Its records are read as the rows of a table, with their keys as the headings. */
import { isCollection, isMap, isScalar, isSeq, LineCounter, type Node, parseAllDocuments, type YAMLMap } from "yaml";
import { type Rows, webAddress } from "./rows.ts";
import { type ColumnChoice, columnsFor, HEADINGS, headingOf, readTable } from "./table.ts";

type Member = { offset: number; fields: Map<string, string> };

const MEMBERS_KEY = /^(.* )?(members?|mitglieder|sites|websites|seiten|blogs|friends|entries)$/;
/** A code fence that was copied along from Markdown, or a comment, which JSON does not allow. */
const PASTED_LINE = /^[ \t]{0,40}(```|\/\/|#).*/gm;
const MAX_KEYS = 200;

function textOf(node: unknown): string {
  if (isSeq(node)) return node.items.filter(isScalar).map(textOf).join(", ");
  return isScalar(node) && node.value !== "null" ? String(node.value ?? "").trim() : "";
}

function memberAt(node: unknown, fields: [key: string, value: string][]): Member {
  return { offset: (node as Node).range?.[0] ?? 0, fields: new Map(fields) };
}

/** `key` is what the record stands under, which may be its address. */
function recordOf(map: YAMLMap, key = ""): Member {
  const fields = map.items.flatMap(({ key: name, value }): [string, string][] => {
    if (!isMap(value)) return [[textOf(name), textOf(value)]];
    return value.items.map((inner) => [`${textOf(name)} ${textOf(inner.key)}`, textOf(inner.value)]);
  });
  return memberAt(map, webAddress(key) ? [...fields, ["domain", key]] : fields);
}

const hasAddress = ({ fields }: Member): boolean => fields.values().some(webAddress);

function leadsToMembers(key: string, value: unknown): boolean {
  const hasMembers = (map: YAMLMap): boolean =>
    map.items.some((pair) => isSeq(pair.value) && MEMBERS_KEY.test(headingOf(textOf(pair.key))));
  return MEMBERS_KEY.test(headingOf(key)) || (isMap(value) && hasMembers(value));
}

function membersInMap(map: YAMLMap, key: string | undefined): Member[] {
  const pairs = map.items.map(({ key: name, value }) => ({ name: textOf(name), value }));
  const below = (among: typeof pairs): Member[] =>
    among.flatMap(({ name, value }) => (isCollection(value) ? membersIn(value, name) : []));
  const record = recordOf(map, key);
  const isRecord = columnsFor([...HEADINGS.address, ...HEADINGS.feed], [...record.fields.keys()]).length > 0;
  // A ring has an address of its own, and often other links beside its members.
  const named = below(pairs.filter(({ name, value }) => leadsToMembers(name, value)));
  if (named.length > 0 && (key === undefined || !isRecord || named.length > 2)) return named;
  if (key !== undefined && isRecord && hasAddress(record)) return [record];
  const nested = below(pairs);
  if (nested.length > (isRecord ? 2 : 0)) return nested;

  // As in `Anna: https://anna.example/`, or the other way round.
  const linked = pairs.filter(({ name, value }) => webAddress(name) || webAddress(textOf(value)));
  if (isRecord || linked.length * 2 <= pairs.length) return hasAddress(record) ? [record] : [];
  return pairs.map(({ name, value }) => {
    const [url, label] = webAddress(textOf(value)) || !webAddress(name) ? [textOf(value), name] : [name, textOf(value)];
    return memberAt(value ?? map, Object.entries({ url, name: label }));
  });
}

/** `key` is missing at the top of the file, and empty for an item of a list. */
function membersIn(node: unknown, key?: string): Member[] {
  if (isMap(node)) return membersInMap(node, key);
  if (!isSeq(node)) return [];
  const members = node.items.flatMap((item) => {
    if (isScalar(item)) return memberAt(item, [["url", textOf(item)]]);
    const found = membersIn(item, "");
    // A member without an address is kept, so that it is named.
    return found.length === 0 && isMap(item) ? recordOf(item) : found;
  });
  return members.some(hasAddress) ? members : [];
}

/** Undefined where the text holds no records, as a plain list of addresses does. */
export function readRecords(source: string, choice: ColumnChoice): Rows | undefined {
  const lineCounter = new LineCounter();
  const plain = source.replace(PASTED_LINE, "").replaceAll("\u00a0", " ");
  // JSON is YAML too, and each line of JSON Lines becomes a document.
  const text = /^\{.*\}\s*\n\{/.test(plain.trimStart()) ? plain.replace(/^\{/gm, "--- {") : plain;
  const documents = parseAllDocuments(text, {
    schema: "failsafe",
    lineCounter,
    uniqueKeys: false,
    prettyErrors: false,
  });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) {
    const problem = `is not valid JSON or YAML: ${error.message}. Check quotes, commas and brackets.`;
    return [{ line: lineAt(error.pos[0]), problem }];
  }
  if (!documents.some(({ contents }) => isCollection(contents))) return undefined;

  const members = documents.flatMap(({ contents }) => membersIn(contents));
  const keys = [...new Set(members.flatMap(({ fields }) => [...fields.keys()]))].slice(0, MAX_KEYS);
  const body = members.map(({ offset, fields }) => ({
    line: lineAt(offset),
    cells: keys.map((key) => fields.get(key) ?? ""),
  }));
  const rows = readTable({ header: { line: body[0]?.line ?? 1, cells: keys }, body }, choice);
  return rows.map((row) => ("address" in row ? { ...row, kind: row.kind ?? "home" } : row));
}
