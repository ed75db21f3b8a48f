/** A spreadsheet's export: any usual delimiter, with or without a header, perhaps below a title. */
import { CsvError, type Info, parse } from "csv-parse/sync";
import { type Rows, webAddress } from "./rows.ts";
import { type ColumnChoice, columnsFor, HEADINGS, headingOf, readTable, type TableRow } from "./table.ts";

const DELIMITERS = [";", "\t", ",", "|"];
const SAMPLE_LINES = 50;
const MAX_STRAY_QUOTES = 20;

function split(source: string, delimiter: string, isSample: boolean, lines: TableRow[] = []): TableRow[] {
  parse(source, {
    delimiter,
    trim: true,
    relax_quotes: true,
    relax_column_count: true,
    ...(isSample && { to: SAMPLE_LINES, skip_records_with_error: true }),
    on_record(cells: string[], { lines: last }: Pick<Info, "lines">) {
      const text = cells.join("");
      const isComment =
        /^#(?!n\/?[av]$)./i.test(cells[0] ?? "") && (cells.length === 1 || !cells.slice(1).some(webAddress));
      if (text && !isComment && !/^sep=/i.test(text)) lines.push({ line: last - text.split("\n").length + 1, cells });
      return null;
    },
  });
  return lines;
}

/** The delimiter that sets the most addresses apart, and of equals the one that splits the most lines. */
function delimiterOf(source: string): string {
  const declared = /^"?sep=(.)/i.exec(source)?.[1];
  const scores = DELIMITERS.map((delimiter) => {
    const lines = split(source, delimiter, true);
    const isAlone = (cell: string): boolean => Boolean(webAddress(cell)) && !/[;\t|,]/.test(cell);
    const count = (test: (cells: string[]) => boolean): number => lines.filter(({ cells }) => test(cells)).length;
    return count((cells) => cells.some(isAlone)) * SAMPLE_LINES + count((cells) => cells.length > 1);
  });
  return declared ?? DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ",";
}

/** The last line above the first address that names a column. */
function headerOf(lines: TableRow[], { column, nameColumn }: ColumnChoice): TableRow | undefined {
  const wanted = column ?? nameColumn;
  const first = lines.findIndex(({ cells }) => cells.some(webAddress));
  const above = first < 0 ? lines : lines.slice(0, first);
  const known = ({ cells }: TableRow): number =>
    Object.values(HEADINGS).filter((patterns) => columnsFor(patterns, cells).length > 0).length +
    (wanted && cells.map(headingOf).includes(headingOf(wanted)) ? 3 : 0);
  const most = above.reduce((count, line) => Math.max(count, known(line)), 1);
  return above.findLast((line) => known(line) === most);
}

/** Whether a file that is not named .csv is a table all the same. */
export function looksLikeTable(source: string): boolean {
  const delimiter = delimiterOf(source);
  const lines = split(source, delimiter, true);
  const headings = headerOf(lines, {})?.cells ?? [];
  const isTextHeading = headings.length === 1 && headings[0]?.endsWith(":");
  // A name in a text list may well hold commas.
  const isRow = ({ cells }: TableRow): boolean => delimiter !== "," && cells.length > 2 && !cells.every(webAddress);
  return (
    (!isTextHeading && columnsFor(HEADINGS.address, headings).length > 0) || (lines.length > 0 && lines.every(isRow))
  );
}

/** The rows, or else the line on which a quotation mark opens and swallows the rows below it. */
function splitWhole(source: string, delimiter: string): TableRow[] | number {
  const lines: TableRow[] = [];
  let unclosed: number | undefined;
  try {
    split(source, delimiter, false, lines);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const last = lines.at(-1);
    const linesRead = last ? last.line + last.cells.join().split("\n").length - 1 : 0;
    unclosed = source.split("\n").findIndex((text, index) => index >= linesRead && text.includes('"')) + 1;
  }
  // The parser leaves the opening quote in a cell whose closing quote stood in the wrong place.
  const swallowing = lines.find(({ cells }) => cells.some((cell) => cell.startsWith('"') && cell.includes("\n")));
  return swallowing?.line ?? unclosed ?? lines;
}

export function readCsv(source: string, choice: ColumnChoice): Rows {
  const [delimiter, texts, problems] = [delimiterOf(source), source.split("\n"), [] as Rows];
  let lines = splitWhole(source, delimiter);
  while (typeof lines === "number") {
    problems.push({ line: lines, problem: "a quotation mark is out of place or never closed." });
    if (problems.length > MAX_STRAY_QUOTES) return problems;
    texts[lines - 1] = "";
    lines = splitWhole(texts.join("\n"), delimiter);
  }
  const header = headerOf(lines, choice);
  const body = lines.filter(({ line, cells }) => line > (header?.line ?? 0) && cells.join() !== header?.cells.join());
  return [...problems, ...readTable({ header, body }, choice)];
}
