/** Dates as people write them. */
import { remembering } from "./remembering.ts";
import { anyOf, containing } from "./wording.ts";

const LANGUAGES = ["en", "de", "de-AT", "fr", "es", "it", "nl", "pt", "pl"];
/** The number of each month, by its long and short names. */
const MONTHS = new Map<string, number>([["mrz", 3]]);
for (const language of LANGUAGES) {
  for (const style of ["long", "short"] as const) {
    const format = new Intl.DateTimeFormat(language, { day: "numeric", month: style, timeZone: "UTC" });
    for (let month = 1; month <= 12; month++) {
      const name = format.formatToParts(Date.UTC(2001, month - 1)).find(({ type }) => type === "month")?.value ?? "";
      MONTHS.set(name.toLowerCase().replace(".", ""), month);
      if (/^(?:de|en)/.test(language)) MONTHS.set(name.toLowerCase().slice(0, 3), month);
    }
  }
}

const MONTH = "(?<month>[a-zà-ž]{3,12})\\.?";
const YEAR = "(?<year>199\\d|20\\d\\d)";
const DAY = "(?<day>\\d\\d?)";
const FORMATS = [
  `${YEAR}(?:[-/.]|年)(?<month>\\d\\d?)(?:[-/.]|月)${DAY}`,
  `${DAY}(?<gap>\\. ?|-| \\| )(?<month>\\d\\d?)(?:\\. ?|\\k<gap>)${YEAR}`,
  `${DAY}(?:\\.|st|nd|rd|th|er)? ?(?:de |of )?${MONTH},? (?:de )?${YEAR}`,
  `(?<![a-zà-ž])${MONTH} ${DAY}(?:st|nd|rd|th)?,? (?:\\d\\d:\\d\\d(?::\\d\\d)?(?: [A-Z]{2,5})? )?${YEAR}`,
  "(?<day>\\d\\d)\\.(?<month>\\d\\d)\\.(?<year>[0-3]\\d)(?!\\.)",
  // 03/04/2020 is in March or in April, depending on the country.
  `(?<day>1[3-9]|[23]\\d)/(?<month>\\d\\d?)/${YEAR}`,
  `(?<month>\\d\\d?)/(?<day>1[3-9]|[23]\\d)/${YEAR}`,
  `^${YEAR}(?<month>\\d\\d)(?<day>\\d\\d)`,
].map((format) => new RegExp(`(?<![\\d.])${format}(?!\\d)`, "i"));

export const MAX_LINE_LENGTH = 120;
const PUBLISHING = containing(
  `(?:^|\\W)${anyOf`
    published | posted | written | by | veröffentlicht | erstellt | geschrieben | verfasst | publiziert | gepostet
    von(?! \d) | stand | [ck]ategor(?:ie|y) | (?:presse)?(?:mitteilung|meldung|information) | autor(?:in)? | kommentare? | comments?`}\\b`,
);
/** What may stand beside a date in a line that says nothing else. */
const TRIMMINGS =
  /\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|datum|date|am|pm|on|at|um|uhr)\b|\P{L}/giu;

/** `date` is YYYY-MM-DD, and `before` and `after` are the rest of the text. */
type Found = { date: string; before: string; after: string };

export function findDate(text: string): Found | undefined {
  return /199\d|20\d\d|\.\d\d\.\d/.test(text) ? firstDateIn(text) : undefined;
}

const firstDateIn = remembering((text): Found | undefined => {
  for (const format of FORMATS) {
    const match = format.exec(text);
    if (!match?.groups) continue;
    const { year = "", month = "", day } = match.groups;
    const number = Number(month) || (MONTHS.get(month.toLowerCase()) ?? 0);
    const date = new Date(Date.UTC(Number(year.padStart(4, "20")), number - 1, Number(day)));
    if (date.getUTCMonth() !== number - 1) continue;
    const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
    return { date: date.toISOString().slice(0, 10), before, after };
  }
  return undefined;
});

export function withoutDate(text: string): string {
  const found = findDate(text);
  return found ? `${found.before} ${found.after}` : text;
}

/** Whether a line only says when, and perhaps by whom, a text was written. A sentence about a day does not. */
export function isDateLine(text: string): boolean {
  const rest = text.length <= MAX_LINE_LENGTH ? withoutDate(text) : text;
  if (rest === text) return false;
  const letters = rest.replace(TRIMMINGS, "").length;
  const isSentence = /\p{Ll}{3}[.!?]$/u.test(text);
  const isSigned = !isSentence && (PUBLISHING.test(rest) || /[|·•]/.test(text));
  return letters <= 3 || (isSigned && letters < 70);
}
