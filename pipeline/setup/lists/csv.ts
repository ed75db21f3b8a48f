/** A spreadsheet's export: any usual delimiter, with or without a header, perhaps below a title. */
import { CsvError, type Info, parse } from "csv-parse/sync";
import { quote } from "../../registry/problems.ts";
import { counted } from "../../text.ts";
import { type LineNote, type Rows, splitTags, webAddress } from "./wish.ts";

type Line = { line: number; cells: string[] };

const DELIMITERS = [";", "\t", ",", "|"];
const SAMPLE_LINES = 50;
// Per field, the headings that name it, the surest first.
const HEADINGS = {
  address: [
    /^(site |web |start )?urls?$|^(web ?(site|seite|page|adresse|address|auftritt)|home ?page|internet(seite|adresse|auftritt)?)( url)?$/,
    /^(links?|domains?|web|www|host)$/,
    /^(sites?|seite|adresse|address)$/,
  ],
  // Beside a column for the organisation, "Name" is its contact person.
  name: [
    /^(site|vereins|club|blog|organi[sz]ations?|einrichtungs|firmen) ?name$|^name (des vereins|der (organisation|einrichtung))$/,
    /^(verein|club|organi[sz]ation|einrichtung|institution|firma|company)$/,
    /^name$/,
    /^(titel|title|bezeichnung|blog)$/,
  ],
  tags: [
    /^(tags?|schlagw(o|ö|oe)rte?r?|stichw(o|ö|oe)rte?r?|keywords?)$/,
    /^(kategorien?|categor(y|ies)|them(a|en)|topics?|rubrik|sparte)$/,
  ],
};
const FIRST_NAME = /^(vorname|first ?name|given name)$/;
const NO_SITE = /^([-–—/?]*|keine?|none|no|nein|n\/?a|k\.? ?a\.?|null|#n\/?[av])$/i;

function headingOf(cell: string): string {
  return cell
    .normalize("NFC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

function columnsFor(patterns: RegExp[], cells: string[]): number[] {
  const headings = cells.map((cell) => (webAddress(cell) ? "" : headingOf(cell)));
  const matches = patterns.map((pattern) =>
    headings.flatMap((heading, column) => (pattern.test(heading) ? column : [])),
  );
  return matches.find((columns) => columns.length > 0) ?? [];
}

function split(source: string, delimiter: string, isSample: boolean): Line[] {
  const lines: Line[] = [];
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
      if (text && !isComment) lines.push({ line: last - text.split("\n").length + 1, cells });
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
function headerOf(lines: Line[], wanted: string | undefined): Line | undefined {
  const first = lines.findIndex(({ cells }) => cells.some(webAddress));
  const above = first < 0 ? lines : lines.slice(0, first);
  const known = ({ cells }: Line): number =>
    Object.values(HEADINGS).filter((patterns) => columnsFor(patterns, cells).length > 0).length +
    (wanted && cells.map(headingOf).includes(headingOf(wanted)) ? 3 : 0);
  return above.reduce<Line | undefined>(
    (best, line) => (known(line) >= (best ? known(best) : 1) ? line : best),
    undefined,
  );
}

function addressColumn(header: Line | undefined, body: Line[], wanted: string | undefined): number | LineNote {
  const headings = header?.cells ?? [];
  const { line } = header ?? body[0] ?? {};
  if (wanted) {
    const column = /^\d+$/.test(wanted) ? Number(wanted) - 1 : headings.map(headingOf).indexOf(headingOf(wanted));
    const width = body.reduce((most, { cells }) => Math.max(most, cells.length), headings.length);
    if (column >= 0 && column < width) return column;
    const message = /^\d+$/.test(wanted)
      ? `there is no column ${wanted}. The table has ${counted(width, "column")}.`
      : `no column is headed ${quote(wanted)}.`;
    return { line, message };
  }
  const counts: number[] = [];
  for (const { cells } of body) {
    for (const [column, cell] of cells.entries()) if (webAddress(cell)) counts[column] = (counts[column] ?? 0) + 1;
  }
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  const named = HEADINGS.address
    .map((pattern) => columnsFor([pattern], headings).filter((column) => counts[column] || most === 0))
    .find((columns) => columns.length > 0);
  const [column, ...others] = named ?? counts.flatMap((count, position) => (count * 2 > most ? position : []));
  if (column === undefined) return { line, message: "no column holds web addresses." };
  if (others.length === 0) return column;
  const names = [column, ...others].map(
    (position) => `${position + 1}${headings[position] ? ` (${quote(headings[position])})` : ""}`,
  );
  return { line, message: `columns ${names.join(" and ")} hold web addresses. Choose one with --column.` };
}

/** Whether a file that is not named .csv is a table all the same. */
export function looksLikeTable(source: string): boolean {
  const delimiter = delimiterOf(source);
  const lines = split(source, delimiter, true);
  const headings = headerOf(lines, undefined)?.cells ?? [];
  const isTextHeading = headings.length === 1 && headings[0]?.endsWith(":");
  // A name in a text list may well hold commas.
  const isRow = ({ cells }: Line): boolean => delimiter !== "," && cells.length > 2 && !cells.every(webAddress);
  return (
    (!isTextHeading && columnsFor(HEADINGS.address, headings).length > 0) || (lines.length > 0 && lines.every(isRow))
  );
}

export function parseCsvList(source: string, wantedColumn?: string): Rows {
  const result: Rows = { rows: [], problems: [], passedOver: [] };
  let lines: Line[];
  try {
    lines = split(source, delimiterOf(source), false).filter(({ cells }) => !/^sep=/i.test(cells[0] ?? ""));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const line = Number(error.records) + Number(error.empty_lines) + 1;
    return {
      ...result,
      problems: [{ line, message: "a quotation mark on or below this line is out of place or never closed." }],
    };
  }
  const header = headerOf(lines, wantedColumn);
  const body = lines.filter(({ line, cells }) => line > (header?.line ?? 0) && cells.join() !== header?.cells.join());
  if (body.length === 0) return result;
  const column = addressColumn(header, body, wantedColumn);
  if (typeof column !== "number") return { ...result, problems: [column] };

  // Without a header, only a table of two columns leaves no doubt about the name.
  const isPairs =
    !header &&
    column < 2 &&
    body.every(({ cells }) => !cells.slice(2).some(Boolean) && !cells[1 - column]?.includes("@"));
  // Beside first names, "Name" and "Titel" are a person's.
  const isOfPeople = columnsFor([FIRST_NAME], header?.cells ?? []).length > 0;
  const nameHeadings = isOfPeople ? HEADINGS.name.slice(0, 2) : HEADINGS.name;
  const [nameColumn = isPairs ? 1 - column : -1] = columnsFor(nameHeadings, header?.cells ?? []);
  const tagColumns = columnsFor(HEADINGS.tags, header?.cells ?? []);
  if (nameColumn < 0 && body.some(({ cells }) => cells.filter(Boolean).length > 1 + tagColumns.length)) {
    const message = `no column is headed "${isOfPeople ? "organisation" : "name"}", so no names are taken.`;
    result.passedOver.push({ line: header?.line, message });
  }
  for (const { line, cells } of body) {
    const address = cells[column] ?? "";
    const tags = tagColumns.flatMap((position) => splitTags(cells[position] ?? ""));
    const isUnknownHeader = !header && line === body[0]?.line && body.length > 1 && /^[\p{L} -]+$/u.test(address);
    if (header && cells.slice(header.cells.length).some(Boolean)) {
      result.problems.push({
        line,
        message: `has more than the header's ${header.cells.length} cells. Put "quotes" around a text that holds the delimiter.`,
      });
    } else if (NO_SITE.test(address) || isUnknownHeader) {
      result.passedOver.push({
        line,
        message: `${quote(cells.filter(Boolean).join(", "))} has no web address in column ${column + 1}.`,
      });
    } else result.rows.push({ line, address, name: cells[nameColumn], tags });
  }
  return result;
}
