/** E-mail addresses, IBANs and access tokens, which are never stored. */
import { countrySpecs, isValidIBAN } from "ibantools";
import topLevelDomains from "tlds" with { type: "json" };

type Span = [start: number, end: number];

/** With the names that RFC 2606 reserves, which are valid hosts here. */
const TOP_LEVEL_DOMAINS = new Set([...topLevelDomains, "example", "test", "invalid"]);
// People write "(at)" and "[punkt]" to keep their address from programs.
const AT = /[@＠] ?| ?[([{] ?(?:at?|ät|@) ?[)\]}] ?| @ /gi;
const MAY_HOLD_EMAIL = /[@＠([{]/;
const DOT = "(?:\\.| ?[(\\[{] ?(?:dot|punkt|\\.) ?[)\\]}] ?)";
const MAILBOX = new RegExp(`(?:mailto:)?[\\p{L}\\p{N}_](?:[\\p{L}\\p{N}\\p{M}_%+'-]|${DOT})*$`, "iu");
const MAX_MAILBOX = 80;
const LABEL = "[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M}-]{0,62}";
const DOMAIN = new RegExp(`${LABEL}(?:${DOT}${LABEL}){0,8}`, "iuy");
/** A domain's labels after the first, each without a word or number that is glued to it: "verein.deTelefon". */
const LATER_LABEL = /(?<=[.)\]}] ?)(?:\p{Ll}+|\p{L}+)(?=[^\p{Ll}]|$)/gu;
/** As in "react@18.2.0-rc.next", where ".next" is a top-level domain. */
const VERSION = /^v?\d+\.(?:\d+|x)\b/;

/** How much of the text at `start` is a domain: 0 where none is. */
function domainLength(text: string, start: number): number {
  DOMAIN.lastIndex = start;
  const written = DOMAIN.exec(text)?.[0] ?? "";
  if (VERSION.test(written)) return 0;
  // A description may end in the middle of the domain.
  const cutOff = /^\.?…$/.exec(text.slice(start + written.length, start + written.length + 3));
  if (written && cutOff) return written.length + cutOff[0].length;
  const last = [...written.matchAll(LATER_LABEL)].findLast(([label]) => TOP_LEVEL_DOMAINS.has(label.toLowerCase()));
  return last ? last.index + last[0].length : 0;
}

function emailsIn(text: string): Span[] {
  const spans: Span[] = [];
  if (!MAY_HOLD_EMAIL.test(text)) return spans;
  for (const { 0: sign, index } of text.matchAll(AT)) {
    const length = domainLength(text, index + sign.length);
    const mailbox = length > 0 && MAILBOX.exec(text.slice(Math.max(0, index - MAX_MAILBOX), index))?.[0];
    // "@anna@social.example" names a profile.
    if (mailbox && text[index - mailbox.length - 1] !== "@")
      spans.push([index - mailbox.length, index + sign.length + length]);
  }
  return spans;
}

const GAP = "[\\s./–-]{0,3}";
const MAY_HOLD_IBAN = new RegExp(`\\d(?:${GAP}\\d){5}|\\d\\d ?[A-Z]{4}`);
/** Also where a label is glued to it: "KontoDE89". */
const WORD_START = "(?:(?<![\\p{L}\\p{N}])|(?<=\\p{Ll})(?=[A-Z]{2}))";
const IBAN_START = new RegExp(`${WORD_START}(?:IBAN|iban)?([A-Za-z]{2}) ?(\\d\\d)(?=(?:${GAP}[A-Za-z0-9]){4})`, "gu");
const IBAN_SIGN = new RegExp(`${GAP}([A-Z0-9])`, "iy");
/** One that a description has cut short has no check sum, so it counts only in its official form. */
const CUT_OFF_IBAN = /^(?:IBAN)?[A-Z]{2}\d\d(?:\s?[A-Z\d]{4})+(?:\s?\d{1,3})?…$/;

function ibansIn(text: string): Span[] {
  const spans: Span[] = [];
  if (!MAY_HOLD_IBAN.test(text)) return spans;
  for (const { 0: start, 1: country = "", 2: checkDigits, index } of text.matchAll(IBAN_START)) {
    const length = countrySpecs[country.toUpperCase()]?.chars;
    if (!length) continue;
    let [iban, end] = [country + checkDigits, index + start.length];
    for (IBAN_SIGN.lastIndex = end; iban.length < length; end = IBAN_SIGN.lastIndex) {
      const sign = IBAN_SIGN.exec(text)?.[1];
      if (!sign) break;
      iban += sign;
    }
    if (isValidIBAN(iban.toUpperCase()) || CUT_OFF_IBAN.test(text.slice(index, end + 1))) spans.push([index, end]);
  }
  return spans;
}

/** Tokens that their issuers mark with a prefix, which is also how GitHub's push protection tells them. */
const TOKEN_FORMS = [
  /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,}/, // GitHub
  /gl(?:pat|dt|rt|ptt|cbt|oas)-[\w-]{20,}(?:\.[\w-]+)*/, // GitLab
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/, // Amazon Web Services
  /AIza[\w-]{35}|ya29\.[\w.-]{30,}|GOCSPX-[\w-]{28}/, // Google
  /x(?:ox[abeoprs]|app)-\d[\w-]{15,}|hooks\.slack\.com\/(?:services|workflows)\/[\w/]{20,}/, // Slack
  /discord(?:app)?\.com\/api\/webhooks\/\d+\/[\w-]{30,}/,
  /(?:bot)?\d{8,10}:AA[\w-]{33}/, // Telegram
  /(?:[rs]k_(?:live|test)|whsec)_[A-Za-z\d]{20,}/, // Stripe
  /sk-(?:proj|ant|svcacct|admin|or-v1)-[\w-]{30,}|(?:sk|xai)-[A-Za-z\d]{32,}/, // OpenAI, Anthropic, OpenRouter, xAI
  /(?:npm|hf|gsk|shp(?:at|ca|pa|ss)|do[opr]_v1)_[A-Za-z\d]{32,}/, // npm, Hugging Face, Groq, Shopify, DigitalOcean
  /(?:ntn|lin_api|rubygems|glsa|figd)_\w{40,}/, // Notion, Linear, RubyGems, Grafana, Figma
  /(?:ATATT3|hvs\.|AGE-SECRET-KEY-1|AccountKey=)[\w+/=-]{50,}/, // Atlassian, Vault, age, Azure
  /pypi-AgE[\w-]{50,}|dckr_pat_[\w-]{27,}/,
  /SG\.[\w-]{22}\.[\w-]{43}|xkeysib-[\w-]{64,}|[\da-f]{32}-us\d\d?\b/, // SendGrid, Brevo, Mailchimp
  /(?:[ps]k\.)?eyJ[\w-]{10,}\.[\w-]{10,}(?:\.[\w-]+)?/, // JSON Web Tokens (RFC 7519), and Mapbox
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[\w\s+/=]{40,}(?:-----END [A-Z ]{0,40}-----)?/,
];
const TOKEN = new RegExp(`(?<![A-Za-z\\d])(?:${TOKEN_FORMS.map(({ source }) => source).join("|")})`, "g");
/** RFC 6750, and parameters that say what they hold. A plain "token" is often part of a download's address. */
const LABELLED_TOKEN =
  /(?<![a-z\d])(?:bearer |(?:(?:access|auth|api|private)[_-]?token|api[_-]?key|client_secret)=)(?=[a-z_.~-]{0,40}\d)[\w.~-]{20,}/gi;
/** Every token has a long run without a space, which most texts lack. */
const MAY_HOLD_TOKEN = /(?<![!-~])[!-~]{20}/;

function tokensIn(text: string): Span[] {
  if (!MAY_HOLD_TOKEN.test(text)) return [];
  const tokens = [...text.matchAll(TOKEN), ...text.matchAll(LABELLED_TOKEN)];
  return tokens.map(({ 0: token, index }) => [index, index + token.length]);
}

const spansIn = (text: string): Span[] =>
  [...emailsIn(text), ...ibansIn(text), ...tokensIn(text)].sort(([a], [b]) => a - b);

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
  return /^[a-z]{2}\d\d$/.test(word) && Boolean(countrySpecs[word.slice(0, 2).toUpperCase()]?.chars);
}
