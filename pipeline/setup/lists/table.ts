/** Takes sites from rows and columns, whichever file they came from. */
import { quote } from "../../registry/problems.ts";
import { counted } from "../../text.ts";
import { columnsFor, HEADINGS, headingOf, nameColumns } from "./headings.ts";
import { type LineNote, noRows, type Rows, refusedList, splitTags, webAddress } from "./wish.ts";

export type TableRow = { line: number; cells: string[] };
type ListTable = { header?: TableRow; body: TableRow[] };

/** The columns that the operator chose, each by its heading or number. */
export type ColumnChoice = { column?: string; nameColumn?: string; descriptionColumn?: string; tagColumn?: string };

type Columns = { address: number; feed?: number; name?: number; description?: number; tags: number[] };

class UnclearColumn extends Error {}

const NO_COLUMN = "none";
const NO_SITE = /^([-–—/?~]*|keine?|none|no|nein|n\/?a|k\.? ?a\.?|null|#n\/?[av])$/i;

function widthOf({ header, body }: ListTable): number {
  return body.reduce((most, { cells }) => Math.max(most, cells.length), header?.cells.length ?? 0);
}

function labelOf({ header }: ListTable, column: number): string {
  const heading = header?.cells[column];
  return heading ? `${column + 1} (${quote(heading)})` : String(column + 1);
}

function chosenColumn(table: ListTable, choice: string): number {
  const isNumber = /^\d+$/.test(choice);
  const column = isNumber ? Number(choice) - 1 : (table.header?.cells ?? []).map(headingOf).indexOf(headingOf(choice));
  if (column >= 0 && column < widthOf(table)) return column;
  throw new UnclearColumn(
    isNumber
      ? `there is no column ${choice}. The table has ${counted(widthOf(table), "column")}.`
      : `no column is headed ${quote(choice)}.`,
  );
}

function addressColumn(table: ListTable, feed: number | undefined): number {
  const counts: number[] = [];
  for (const { cells } of table.body) {
    for (const [column, cell] of cells.entries()) {
      if (column !== feed && webAddress(cell)) counts[column] = (counts[column] ?? 0) + 1;
    }
  }
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  const named = HEADINGS.address
    .map((pattern) => columnsFor([pattern], table.header?.cells ?? []).filter((column) => counts[column] || most === 0))
    .find((columns) => columns.length > 0);
  const [column = feed, ...others] = named ?? counts.flatMap((count, position) => (count * 2 > most ? position : []));
  if (column === undefined) throw new UnclearColumn("no column holds web addresses.");
  if (others.length === 0) return column;
  const labels = [column, ...others].map((position) => labelOf(table, position));
  throw new UnclearColumn(`columns ${labels.join(" and ")} hold web addresses. Choose one with --column.`);
}

function findColumns(table: ListTable, choice: ColumnChoice): Columns {
  const headings = table.header?.cells ?? [];
  const [feed] = choice.column ? [] : columnsFor(HEADINGS.feed, headings);
  const address = choice.column ? chosenColumn(table, choice.column) : addressColumn(table, feed);
  const unlessChosen = (chosen: string | undefined, found: number[]): number[] => {
    if (chosen === undefined) return found.filter((column) => column !== address);
    return chosen === NO_COLUMN ? [] : [chosenColumn(table, chosen)];
  };
  // Without a header, only a table of two columns leaves no doubt about the name.
  const isPairs =
    !table.header &&
    address < 2 &&
    table.body.every(({ cells }) => !cells.slice(2).some(Boolean) && !cells[1 - address]?.includes("@"));
  return {
    address,
    feed,
    name: unlessChosen(choice.nameColumn, isPairs ? [1 - address] : nameColumns(headings, address))[0],
    description: unlessChosen(choice.descriptionColumn, columnsFor(HEADINGS.description, headings))[0],
    tags: unlessChosen(choice.tagColumn, columnsFor(HEADINGS.tags, headings)),
  };
}

function noteOnUnused(table: ListTable, { tags, ...single }: Columns): LineNote[] {
  const used = new Set([...tags, ...Object.values(single)]);
  const filled = new Set(table.body.flatMap(({ cells }) => cells.flatMap((cell, column) => (cell ? column : []))));
  const unused = [...filled]
    .filter((column) => !used.has(column) && column < (table.header?.cells.length ?? Infinity))
    .sort((a, b) => a - b);
  if (unused.length === 0) return [];
  const labels = unused.map((column) => labelOf(table, column)).join(", ");
  const message = `${unused.length === 1 ? `column ${labels} is` : `columns ${labels} are`} left out. To take one, use --name-column, --description-column or --tag-column.`;
  return [{ line: table.header?.line, message }];
}

export function readTable(table: ListTable, choice: ColumnChoice): Rows {
  const { header, body } = table;
  const result = noRows();
  if (body.length === 0) return result;
  let columns: Columns;
  try {
    columns = findColumns(table, choice);
  } catch (error) {
    if (!(error instanceof UnclearColumn)) throw error;
    return refusedList(error.message, (header ?? body[0])?.line);
  }
  result.passedOver.push(...noteOnUnused(table, columns));
  for (const row of body) {
    const { line, cells } = row;
    const cell = (column = -1): string => cells[column] ?? "";
    const column = NO_SITE.test(cell(columns.address)) ? (columns.feed ?? columns.address) : columns.address;
    const address = cell(column);
    const isUnknownHeader = !header && row === body[0] && body.length > 1 && /^[\p{L} -]+$/u.test(address);
    if (header && cells.slice(header.cells.length).some(Boolean)) {
      const message = `has more than the header's ${header.cells.length} cells. Put "quotes" around a text that holds the delimiter.`;
      result.problems.push({ line, message });
    } else if (NO_SITE.test(address) || isUnknownHeader) {
      const message = `${quote(cells.filter(Boolean).join(", "))} has no web address in column ${columns.address + 1}.`;
      result.passedOver.push({ line, message });
    } else {
      result.rows.push({
        line,
        address,
        name: cell(columns.name),
        description: cell(columns.description),
        tags: columns.tags.flatMap((position) => splitTags(cell(position))),
        kind: column === columns.feed ? "feed" : undefined,
      });
    }
  }
  return result;
}
