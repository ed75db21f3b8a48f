/** E-mail addresses and IBANs, which are never stored (rule 22). */

/** The length of an IBAN, by the countries that have it (ISO 13616). */
const IBAN_COUNTRIES = {
  15: "NO",
  16: "BE",
  18: "DK FI FK FO GL NL SD",
  19: "MK SI",
  20: "AT BA EE KZ LT LU MN XK",
  21: "CH HR LI LV",
  22: "BG BH CR DE GB GE IE ME RS VA",
  23: "AE GI IL IQ OM SO TL",
  24: "AD CZ ES MD PK RO SA SE SK TN VG",
  25: "LY PT ST",
  26: "IS TR",
  27: "BI DJ FR GR IT MC MR SM",
  28: "AL AZ BY CY DO GT HN HU LB NI PL SV",
  29: "BR EG PS QA UA",
  30: "JO KW MU YE",
  31: "MT SC",
  32: "LC",
  33: "RU",
};
const IBAN_LENGTH = new Map(
  Object.entries(IBAN_COUNTRIES).flatMap(([length, codes]) => codes.split(" ").map((code) => [code, Number(length)])),
);
const GAP = "[ \\u00a0\\u2009\\u202f.-]{0,2}";
const IBAN_START = new RegExp(`(?<![\\p{L}\\p{N}])(?:IBAN)?([A-Z]{2}) ?\\d\\d(?=(?:${GAP}[A-Z0-9]){4})`, "giu");
const IBAN_SIGN = new RegExp(`${GAP}[A-Z0-9]`, "iy");
const MAY_HOLD_IBAN = /[a-z]{2} ?\d\d/i;

// People write "(at)" and "[punkt]" to keep their address from programs.
const AT = /@|＠| ?[([{] ?(?:at|ät|@) ?[)\]}] ?| @ /gi;
const MAY_HOLD_EMAIL = /[@＠([{]/;
const DOT = "(?:\\.| ?[(\\[{] ?(?:dot|punkt|\\.) ?[)\\]}] ?)";
const MAILBOX = new RegExp(`(?:mailto:)?[\\p{L}\\p{N}_](?:[\\p{L}\\p{N}\\p{M}_%+'-]|${DOT})*$`, "iu");
const LABEL = "[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M}-]{0,62}";
// An excerpt may end in the middle of the domain.
const DOMAIN = new RegExp(`(?:${LABEL}${DOT}){1,8}\\p{L}{2,24}(?![\\p{L}\\p{N}])|${LABEL}\\.?(?=…$)`, "iuy");
const FILE_OR_VERSION = /^[\d.]+x?\.[a-z]+$|\.(png|jpe?g|gif|svg|webp|js|css|html?|service)$/i;
const MAX_MAILBOX = 80;

type Span = [start: number, end: number];

function emailsIn(text: string): Span[] {
  const spans: Span[] = [];
  if (!MAY_HOLD_EMAIL.test(text)) return spans;
  for (const { 0: sign, index } of text.matchAll(AT)) {
    DOMAIN.lastIndex = index + sign.length;
    const domain = DOMAIN.exec(text)?.[0];
    if (!domain || FILE_OR_VERSION.test(domain)) continue;
    const mailbox = MAILBOX.exec(text.slice(Math.max(0, index - MAX_MAILBOX), index))?.[0] ?? "";
    const start = index - mailbox.length;
    // "@anna@social.example" names a profile.
    if (mailbox && text[start - 1] !== "@") spans.push([start, DOMAIN.lastIndex]);
  }
  return spans;
}

/** The check digits are not tested: an IBAN with a typing error is as private as a right one. */
function ibansIn(text: string): Span[] {
  const spans: Span[] = [];
  if (!MAY_HOLD_IBAN.test(text)) return spans;
  for (const { 0: start, 1: country = "", index } of text.matchAll(IBAN_START)) {
    const wanted = (IBAN_LENGTH.get(country.toUpperCase()) ?? 0) - 4;
    let [end, signs, digits] = [index + start.length, 0, 0];
    for (IBAN_SIGN.lastIndex = end; signs < wanted && IBAN_SIGN.test(text); signs++) {
      end = IBAN_SIGN.lastIndex;
      if (/\d/.test(text[end - 1] ?? "")) digits++;
    }
    const isWhole = signs === wanted && !/[a-z0-9]/i.test(text[end] ?? "");
    const isCutOff = signs > 0 && text[end] === "…";
    // In small letters it is more often the start of a hash or of a sentence, which have many letters.
    const letters = signs - digits;
    const looksLikeOne = country === country.toUpperCase() ? letters <= signs / 2 : letters <= 4;
    if ((isWhole || isCutOff) && looksLikeOne) spans.push([index, end]);
  }
  return spans;
}

const spansIn = (text: string): Span[] => [...emailsIn(text), ...ibansIn(text)].sort(([a], [b]) => a - b);

export function contactDataIn(text: string): string[] {
  return spansIn(text).map(([start, end]) => text.slice(start, end));
}

/** Puts an ellipsis in the place of each. */
export function withoutContactData(text: string): string {
  let [kept, position] = ["", 0];
  for (const [start, end] of spansIn(text)) {
    if (start >= position) kept += `${text.slice(position, start)}…`;
    position = Math.max(position, text[end] === "…" ? end + 1 : end);
  }
  return position === 0 ? text : kept + text.slice(position);
}

/** "de89": the first group of an IBAN that was written with spaces. */
export function isIbanStart(word: string): boolean {
  return /^[a-z]{2}\d\d$/.test(word) && IBAN_LENGTH.has(word.slice(0, 2).toUpperCase());
}
