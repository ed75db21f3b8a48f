import { anyOf } from "./wording.ts";

const MONTHS = [
  "jan|jän",
  "feb",
  "mar|mär|mrz",
  "apr",
  "may|mai",
  "jun",
  "jul",
  "aug",
  "sep",
  "oct|okt",
  "nov",
  "dec|dez",
];
const MONTH = `(?<month>(?:${MONTHS.join("|")})(?:uary?|ruary?|ner|ch|z|il|[eiy]|ust|t|t?ember|ober)?)\\.?`;
const YEAR = "(?<year>199\\d|20\\d\\d)";
const DAY = "(?<day>\\d\\d?)";
/** Dates with slashes are left out: 03/04/2020 is in March or in April, depending on the country. */
const FORMATS = [
  `${YEAR}[-/](?<month>\\d\\d)[-/]${DAY}`,
  `${DAY}\\. ?(?<month>\\d\\d?)\\. ?${YEAR}`,
  `${DAY}(?:\\.|st|nd|rd|th)? ?${MONTH},? ${YEAR}`,
  `${MONTH} ${DAY}(?:st|nd|rd|th)?,? ${YEAR}`,
  `${MONTH} ${DAY} \\d\\d:\\d\\d(?::\\d\\d)?(?: [A-Z]{2,5})? ${YEAR}`,
  "(?<day>\\d\\d)\\.(?<month>\\d\\d)\\.(?<year>[0-3]\\d)(?!\\.)",
  `^${YEAR}(?<month>\\d\\d)(?<day>\\d\\d)`,
].map((format) => new RegExp(`(?<![\\d.])${format}(?!\\d)`, "i"));

export const MAX_LINE_LENGTH = 120;
const PUBLISHING = new RegExp(
  `(?:^|\\W)${anyOf`
    published | posted | written | by | veröffentlicht | erstellt | geschrieben | verfasst | publiziert | gepostet
    von(?! \d) | stand | (?:presse)?(?:mitteilung|meldung|information) | autor(?:in)? | kommentare? | comments?`}\\b`,
  "i",
);
/** What may stand beside a date in a line that says nothing else. */
const TRIMMINGS =
  /\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|datum|date|am|pm|on|at|um|uhr)\b|\P{L}/giu;

type Found = { date: string; rest: string };

export function findDate(text: string): Found | undefined {
  if (!/199\d|20\d\d|\.\d\d\.\d/.test(text)) return undefined;
  for (const format of FORMATS) {
    const match = format.exec(text);
    if (!match?.groups) continue;
    const { year = "", month = "", day } = match.groups;
    const number = Number(month) || MONTHS.findIndex((names) => names.includes(month.slice(0, 3).toLowerCase())) + 1;
    const date = new Date(Date.UTC(Number(year.padStart(4, "20")), number - 1, Number(day)));
    if (date.getUTCMonth() === number - 1)
      return { date: date.toISOString().slice(0, 10), rest: text.replace(match[0], " ") };
  }
  return undefined;
}

/** The date of a line that only says when, and perhaps by whom, a text was written. A sentence about a day is none. */
export function dateOfLine(text: string): Found | undefined {
  const found = text.length <= MAX_LINE_LENGTH ? findDate(text) : undefined;
  if (!found) return undefined;
  const letters = found.rest.replace(TRIMMINGS, "").length;
  const isSentence = /\p{Ll}{3}[.!?]$/u.test(text);
  const isSigned = !isSentence && (PUBLISHING.test(found.rest) || /[|·•]/.test(text));
  return letters <= 3 || (isSigned && letters < 70) ? found : undefined;
}

export function isDateLine(text: string): boolean {
  return dateOfLine(text) !== undefined;
}
