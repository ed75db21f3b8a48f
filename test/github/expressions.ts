import { data, Evaluator, Lexer, Parser } from "@actions/expressions";

export type Status = { failed: boolean; skipped?: boolean };

/** Evaluates with GitHub's own evaluator. */
function evaluate(expression: string, context: object, { failed, skipped }: Status) {
  const results = { success: !failed && !skipped, failure: failed, cancelled: false, always: true };
  const functions = Object.entries(results).map(([name, result]) => ({
    name,
    minArgs: 0,
    maxArgs: 0,
    call: () => new data.BooleanData(result),
  }));
  const parsed = new Parser(new Lexer(expression).lex().tokens, Object.keys(context), functions).parse();
  const values = JSON.parse(JSON.stringify(context), data.reviver);
  const value = new Evaluator(parsed, values, new Map(functions.map((known) => [known.name, known]))).evaluate();
  return JSON.parse(JSON.stringify(value, data.replacer));
}

const EXPRESSION = /\$\{\{(.*?)\}\}/g;

/** A value that is one expression keeps the type of its result. */
export function expand(value: unknown, context: object) {
  if (typeof value !== "string") return value;
  const result = (expression: string) => evaluate(expression, context, { failed: false });
  const [first] = value.matchAll(EXPRESSION);
  return first?.[0] === value ? result(first[1]) : value.replace(EXPRESSION, (_, inner) => result(inner) ?? "");
}

export function mapValues<T>(values: object | undefined, change: (value: unknown) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(values ?? {}).map(([key, value]) => [key, change(value)]));
}

export function expandAll(values: object | undefined, context: object) {
  return mapValues(values, (value) => String(expand(value, context) ?? ""));
}

export function holds(condition = "true", context: object, status: Status) {
  const expression = condition.replace(EXPRESSION, "$1");
  const namesStatus = /\b(success|failure|cancelled|always)\(/.test(expression);
  return Boolean(evaluate(namesStatus ? expression : `success() && (${expression})`, context, status));
}
