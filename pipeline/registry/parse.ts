/** Turns the text of a YAML file into a checked value, or into sentences that say what to change on which line. */
import { type Document, isMap, isNode, isPair, isScalar, isSeq, LineCounter, parse, parseDocument, visit } from "yaml";
import { z } from "zod";
import { didYouMean, type Problem, quote } from "./problems.ts";

export type Parsed<T> = {
  /** Missing where there are problems. */
  value?: T;
  problems: Problem[];
  /** The line of a key or list item, or of the nearest thing that holds it. */
  lineOf: (path: readonly PropertyKey[]) => number;
};

type Locate = (offset: number | undefined) => number;

const QUOTE_IT = 'Put the value in "double quotes".';
const SYNTAX_HELP: Record<string, string> = {
  TAB_AS_INDENT: "a tab indents this line. Use spaces.",
  DUPLICATE_KEY: "this key is already set above. Keep one of the two.",
  MULTIPLE_DOCS: 'a second document starts here. Remove the "---", or use a file for each.',
  BLOCK_AS_IMPLICIT_KEY: `a value holds a colon, or the next line is indented too far. ${QUOTE_IT}`,
  MULTILINE_IMPLICIT_KEY: 'this is not "key: value". Put a colon and a space after the key.',
  BAD_SCALAR_START: `a value starts with a character that means something in YAML. ${QUOTE_IT}`,
  RESOURCE_EXHAUSTION: "it is nested too deeply.",
};
const NO_ALIAS = `a value that starts with * is a YAML alias, which is not allowed. ${QUOTE_IT}`;

function syntaxProblems(source: string, document: Document, file: string, lineAt: Locate): Problem[] {
  const fence = source.search(/^\s{0,3}```/m);
  if (fence >= 0) return [{ file, line: lineAt(fence), message: "``` belongs to Markdown. Remove such lines." }];
  const byLine = new Map<number, string>();
  for (const { code, message, pos } of document.errors) {
    const line = lineAt(pos[0]);
    if (!byLine.has(line))
      byLine.set(line, SYNTAX_HELP[code] ?? `not valid YAML: ${message}. Check quotes, brackets and indentation.`);
  }
  if (byLine.size === 0) visit(document, { Alias: (_key, node) => void byLine.set(lineAt(node.range?.[0]), NO_ALIAS) });
  return [...byLine].slice(0, 20).map(([line, message]) => ({ file, line, message }));
}

/** A key without a value counts as left out, unless YAML took its value for a comment, as in `accent: #336699`. */
function dropBlanks(document: Document): void {
  visit(document, (_key, node) => {
    const value = isPair(node) ? node.value : node;
    if (!isScalar(value) || value.type !== "PLAIN" || !/^(|~|null)$/.test(String(value.value))) return undefined;
    if (!/^\w{3,8}$/.test(value.comment ?? "")) return visit.REMOVE;
    value.value = `#${value.comment}`;
    return undefined;
  });
}

/** Every value is read as text, and its field converts it. A field that takes any value gets YAML's own types instead. */
function keepTypes(node: unknown, schema: z.ZodType): void {
  const inner = unwrapped(schema);
  if (!isMap(node)) return;
  if (inner instanceof z.ZodObject) {
    for (const [key, field] of Object.entries<z.ZodType>(inner.shape)) keepTypes(node.get(key), field);
  } else if (inner instanceof z.ZodRecord && inner.valueType instanceof z.ZodUnknown) {
    visit(node, {
      Scalar(role, scalar) {
        const text = String(scalar.value);
        if (role !== "key" && scalar.type === "PLAIN" && /^[\w.+-]{2,}$|^\d$/.test(text)) scalar.value = parse(text);
      },
    });
  }
}

function unwrapped(schema: z.ZodType): unknown {
  return schema instanceof z.ZodOptional ? schema.unwrap() : schema;
}

function offsetOf(document: Document, path: readonly PropertyKey[]): number | undefined {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0];
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === step) : undefined;
    const place = pair?.key ?? (isSeq(node) ? node.items[Number(step)] : undefined);
    if (!isNode(place)) break;
    offset = place.range?.[0];
    node = pair ? pair.value : place;
  }
  return offset;
}

function keysAt(schema: z.ZodType, path: readonly PropertyKey[]): string[] {
  const inner = unwrapped(schema);
  if (!(inner instanceof z.ZodObject)) return [];
  return path.length === 0 ? Object.keys(inner.shape) : keysAt(inner.shape[String(path[0])], path.slice(1));
}

function sentences(issue: z.core.$ZodIssue, schema: z.ZodType, document: Document): [PropertyKey[], string][] {
  const { path } = issue;
  const known = keysAt(schema, path);
  const knownKeys = `Known keys: ${known.join(", ")}.`;
  if (issue.code === "unrecognized_keys") {
    const advice = (key: string): string => didYouMean(key, known, known.length > 0 ? knownKeys : "Remove it.");
    return issue.keys.map((key) => [[...path, key], `unknown key ${quote(key)}. ${advice(key)}`]);
  }
  const name = path.length ? `"${path.filter((step) => typeof step === "string").join(".")}"` : "the file";
  const found: unknown = document.getIn(path);
  if (issue.code === "invalid_type" && issue.expected === "object") {
    return [[path, `${name} must consist of "key: value" lines, with a space after the colon. ${knownKeys}`]];
  }
  if (found === undefined && typeof path.at(-1) === "string")
    return [[path, `${name} is missing. Add it: it ${issue.message}.`]];
  return [[path, `${name} ${issue.message}.${typeof found === "string" ? ` Found ${quote(found)}.` : ""}`]];
}

/** Every value in it is text. */
export function parseAsText(source: string, lineCounter?: LineCounter): Document {
  // Word processors and web pages put no-break spaces where YAML needs plain ones.
  const plain = source.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  return parseDocument(plain, { schema: "failsafe", lineCounter, prettyErrors: false, logLevel: "error" });
}

export function parseYaml<T extends z.ZodType>(file: string, source: string, schema: T): Parsed<z.output<T>> {
  const lineCounter = new LineCounter();
  const document = parseAsText(source, lineCounter);
  const lineAt: Locate = (offset) => Math.max(1, lineCounter.linePos(offset ?? 0).line);
  const lineOf: Parsed<unknown>["lineOf"] = (path) => lineAt(offsetOf(document, path));

  const syntax = syntaxProblems(source, document, file, lineAt);
  if (syntax.length > 0) return { problems: syntax, lineOf };
  dropBlanks(document);
  keepTypes(document.contents, schema);
  const result = schema.safeParse(document.toJS() ?? {});
  if (result.success) return { value: result.data, problems: [], lineOf };
  const problems = result.error.issues
    .flatMap((issue) => sentences(issue, schema, document))
    .map(([path, message]) => ({ file, line: lineOf(path), message }));
  return { problems: problems.sort((a, b) => a.line - b.line), lineOf };
}
