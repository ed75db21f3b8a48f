/** Takes sites from rows and columns. The keys of a JSON or YAML list count as its headings. */
import { quote } from "../../registry/problems.ts";
import { counted } from "../../text.ts";
import { type Remark, type Row, type Rows, splitTags, webAddress } from "./rows.ts";

export type TableRow = { line: number; cells: string[] };
type Table = { header?: TableRow; body: TableRow[] };

/** The columns that the operator chose, each by its heading or number. */
export type ColumnChoice = { column?: string; nameColumn?: string; descriptionColumn?: string; tagColumn?: string };

type Columns = { address: number; feed?: number; name?: number; description?: number; tags: number[] };

class UnclearColumn extends Error {}

const NO_SITE = /^([-–—/?~]*|keine?|none|no|nein|n\/?a|k\.? ?a\.?|null|#n\/?[av])$/i;
const ORGANISATION =
  "site|website|blog|verein|club|schule?|school|kita|organi[sz]ation|einrichtung|institution|firma|firmen|company";

/** Per field, the headings that name it, the surest first. */
export const HEADINGS = {
  address: [
    /^(site |web |start |html |blog |home )?ur[li]s?$|^(web ?(site|seite|page|adresse|address|auftritt)|home ?page|internet(seite|adresse|auftritt)?)( url| link)?$/,
    /^(links?|href|domains?|web|www|host)$/,
    /^(sites?|seite|adresse|address|blog)$/,
  ],
  feed: [/^(rss|atom|feed|rss feed|xml)( ?(ur[li]|link|adresse|address))?$/],
  // Beside a column for the organisation, "Name" is its contact person.
  organisation: [
    new RegExp(`^(${ORGANISATION})s? ?(name|title|titel|bezeichnung)$|^name (des|der|of( the)?) (${ORGANISATION})s?$`),
    /^(verein|club|schule|school|kita|organi[sz]ation|einrichtung|institution|firma|company)$/,
  ],
  name: [/^name$/, /^(titel|title|bezeichnung|blog|site|label)$/],
  description: [
    /^(\p{L}*beschreibung|(site |blog |short )?(description|desc|descr))$/u,
    /^(about|summary|introduction|intro|tagline|subtitle|untertitel|blurb)$/,
  ],
  tags: [
    /^(tags?|schlagw(o|ö|oe)rte?r?|stichw(o|ö|oe)rte?r?|keywords?)$/,
    /^(kategorien?|categor(y|ies)|them(a|en)|topics?|rubrik|sparte)$/,
  ],
};

const FIRST_NAME = /^(vorname|first ?name|given name)$/;
const NAME_OF_SOMETHING = /\p{L} ?name$|^name \p{L}/u;
const NAME_OF_NO_SITE = new RegExp(
  [
    // People
    "^(vor|nach|zu|ruf|familien|geburts|spitz|first|last|given|family|middle|sur|full|real|nick)\\s?name",
    "person|partner|kontakt|contact|leit(er|ung)|rektor|direktor|vorsitz|vorstand|inhaber|owner|auth?or|mitglied|member",
    // Places
    "^(orts|stadt|gemeinde|kreis|bezirks|land(es)?|stra(ss|ß)en|city|town|street|country|district)\\s?name",
    // Accounts and files
    "user|nutzer|login|account|github|discord|host|domain|file|datei",
  ].join("|"),
);

/** In lower case, with single spaces between the words, also those of `siteName` and `site_name`. */
export function headingOf(cell: string): string {
  return cell
    .normalize("NFC")
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** The columns that the first fitting pattern names. */
export function columnsFor(patterns: RegExp[], cells: string[]): number[] {
  const headings = cells.map((cell) => (webAddress(cell) ? "" : headingOf(cell)));
  const matches = patterns.map((pattern) =>
    headings.flatMap((heading, column) => (pattern.test(heading) ? column : [])),
  );
  return matches.find((columns) => columns.length > 0) ?? [];
}

/** The columns that may hold a site's name, the likeliest first. */
function nameColumns(header: string[], addressColumn: number): number[] {
  const cells = header.map((cell, column) => (column === addressColumn ? "" : cell));
  // Beside first names, "Name" and "Titel" are a person's.
  const isOfPeople = columnsFor([FIRST_NAME], cells).length > 0;
  const named = columnsFor([...HEADINGS.organisation, ...(isOfPeople ? [] : HEADINGS.name)], cells);
  const others = columnsFor([NAME_OF_SOMETHING], cells).filter(
    (column) => !NAME_OF_NO_SITE.test(headingOf(cells[column] ?? "")),
  );
  return [...named, ...others];
}

function labelOf({ header }: Table, column: number): string {
  const heading = header?.cells[column];
  return heading ? `${column + 1} (${quote(heading)})` : String(column + 1);
}

function chosenColumn({ header, body }: Table, choice: string): number {
  const isNumber = /^\d+$/.test(choice);
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), header?.cells.length ?? 0);
  const column = isNumber ? Number(choice) - 1 : (header?.cells ?? []).map(headingOf).indexOf(headingOf(choice));
  if (column >= 0 && column < width) return column;
  if (isNumber) throw new UnclearColumn(`there is no column ${choice}. The table has ${counted(width, "column")}.`);
  throw new UnclearColumn(`no column is headed ${quote(choice)}.`);
}

function addressColumn(table: Table, feed: number | undefined): number {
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

function findColumns(table: Table, choice: ColumnChoice): Columns {
  const headings = table.header?.cells ?? [];
  const [feed] = choice.column ? [] : columnsFor(HEADINGS.feed, headings);
  const address = choice.column ? chosenColumn(table, choice.column) : addressColumn(table, feed);
  const unlessChosen = (chosen: string | undefined, found: number[]): number[] => {
    if (chosen === undefined) return found.filter((column) => column !== address);
    return chosen === "none" ? [] : [chosenColumn(table, chosen)];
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

function noteOnUnused(table: Table, { tags, ...single }: Columns): Remark[] {
  const used = new Set([...tags, ...Object.values(single)]);
  const filled = new Set(table.body.flatMap(({ cells }) => cells.flatMap((cell, column) => (cell ? column : []))));
  const unused = [...filled].filter((column) => !used.has(column) && column < (table.header?.cells.length ?? Infinity));
  const labels = unused.sort((a, b) => a - b).map((column) => labelOf(table, column));
  const which = labels.length === 1 ? `column ${labels} is` : `columns ${labels.join(", ")} are`;
  const note = `${which} left out. To take one, use --name-column, --description-column or --tag-column.`;
  return labels.length > 0 ? [{ line: table.header?.line, note }] : [];
}

function readRow(row: TableRow, { header, body }: Table, columns: Columns): Row | Remark {
  const { line, cells } = row;
  if (header && cells.slice(header.cells.length).some(Boolean)) {
    const advice = 'Put "quotes" around a text that holds the delimiter.';
    return { line, problem: `has more than the header's ${header.cells.length} cells. ${advice}` };
  }
  const cell = (column = -1): string => cells[column] ?? "";
  const column = NO_SITE.test(cell(columns.address)) ? (columns.feed ?? columns.address) : columns.address;
  const address = cell(column);
  const isUnknownHeader = !header && row === body[0] && body.length > 1 && /^[\p{L} -]+$/u.test(address);
  if (NO_SITE.test(address) || isUnknownHeader) {
    const filled = cells.filter(Boolean).join(", ");
    return { line, note: `${quote(filled)} has no web address in column ${columns.address + 1}.` };
  }
  const tags = columns.tags.flatMap((position) => splitTags(cell(position)));
  const kind = column === columns.feed ? "feed" : undefined;
  return { line, address, name: cell(columns.name), description: cell(columns.description), tags, kind };
}

export function readTable(table: Table, choice: ColumnChoice): Rows {
  if (table.body.length === 0) return [];
  try {
    const columns = findColumns(table, choice);
    return [...noteOnUnused(table, columns), ...table.body.map((row) => readRow(row, table, columns))];
  } catch (error) {
    if (error instanceof UnclearColumn)
      return [{ line: (table.header ?? table.body[0])?.line, problem: error.message }];
    throw error;
  }
}
