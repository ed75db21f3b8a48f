/** What the headings of a table, or the keys of a JSON or YAML list, say about their columns. */
import { webAddress } from "./wish.ts";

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
export function nameColumns(header: string[], addressColumn: number): number[] {
  const cells = header.map((cell, column) => (column === addressColumn ? "" : cell));
  // Beside first names, "Name" and "Titel" are a person's.
  const isOfPeople = columnsFor([FIRST_NAME], cells).length > 0;
  const named = columnsFor([...HEADINGS.organisation, ...(isOfPeople ? [] : HEADINGS.name)], cells);
  const others = columnsFor([NAME_OF_SOMETHING], cells).filter(
    (column) => !NAME_OF_NO_SITE.test(headingOf(cells[column] ?? "")),
  );
  return [...named, ...others];
}
