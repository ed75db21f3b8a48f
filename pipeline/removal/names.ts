/** Keeps the words of a name out of a page's record, knowing only their hashes. */
import { isDeepStrictEqual } from "node:util";
import { loadDictionary } from "../analysis/dictionaries.ts";
import { DICTIONARY_LANGUAGES, inflectedEntry } from "../analysis/dictionary.ts";
import { fold, foldUmlauts } from "../analysis/terms.ts";
import { forEachWord, splitWords, withoutWords } from "../analysis/words.ts";
import { remembering } from "../extract/remembering.ts";
import { bareHost } from "../policy/address.ts";
import { hashText } from "../policy/fnv.ts";
import { readable } from "../policy/same-page.ts";
import { hashForWords, type Removals, type RemovedName, textsToHash } from "../registry/removals.ts";
import { type Entry, type SiteRecord, withHiddenBy } from "../store/types.ts";

type NameTest = (word: string) => boolean;

// A list of its own and no stemmer, since the stored hashes have to outlast any change of the search.
const ENDINGS = "s es e n en ns ens er ern ers em in innen sch sche schen scher sches schem".split(" ");
/** Alone they name nobody, and every text is full of them. */
const PARTICLES = new Set("von vom van de der den da di du la le zu zur zum und and of dr prof".split(" "));
/** A shorter name takes only a genitive s: "Mai" is not in "Main". */
const MIN_INFLECTED = 4;
/** From this length a name also counts as the first or last part of a compound, where the search would find it. */
const MIN_IN_COMPOUND = 6;
const MIN_OTHER_PART = 3;
/** The dictionary's rarer words are mostly names, also such as were typed without their umlauts. */
const MAX_RARITY_OF_PLAIN_WORD = 12;

const hashOf = (salt: string, text: string): string => hashText(`${text} ${salt}`).toString(16).padStart(8, "0");
const germanEntry = (word: string) => loadDictionary("de").get(word);

function isOrdinaryWord(folded: string): boolean {
  const entry = germanEntry(folded);
  return entry !== undefined && (entry.noun || entry.rarity <= MAX_RARITY_OF_PLAIN_WORD);
}

/** The word without its umlauts, and with each one that it could have. */
function umlautVariants(word: string): string[] {
  const plain = foldUmlauts(word);
  const vowels = [...plain.matchAll(/[aou]/g)];
  return [plain, ...vowels.map(({ index }) => `${plain.slice(0, index + 1)}e${plain.slice(index + 1)}`)];
}

/** The words of a typed name that can be kept out: no initials and no particles. */
export function wordsOfName(typed: string): string[] {
  return splitWords(typed).filter((word) => !PARTICLES.has(word) && !/^[a-z\d]$/.test(word));
}

/**
 * Neighbouring words also count when run together, as in a user name. A hash is that of a word without its umlauts.
 * Where those tell two words apart, as in "Schön" and "schon", a further hash exempts the other.
 */
export function hashName(words: string[], salt: string): string[] {
  const joined = words.slice(1).flatMap((word, index) => [words[index] + word, word + words[index]]);
  const typed = words.map(fold);
  const exempt = words.flatMap(umlautVariants).filter((variant) => !typed.includes(variant) && isOrdinaryWord(variant));
  const texts = [...[...words, ...joined].map(foldUmlauts), ...exempt.map((variant) => `not ${variant}`)];
  return [...new Set(texts.map((text) => hashOf(salt, text)))].sort();
}

/** The fields of its file. */
export function nameRemoval(words: string[], url: URL, wholeSite: boolean): { sha256: string; words: string[] } {
  const sha256 = hashForWords(textsToHash(url, wholeSite).at(-1) ?? "");
  return { sha256, words: hashName(words, sha256) };
}

function isOtherWord(word: string, name: string): boolean {
  // The dictionary has many genitives, and gives a plural the entry of its singular. "Mais" has one of its own.
  if (word === `${name}s`) return Boolean(germanEntry(word)?.noun) && germanEntry(word) !== germanEntry(name);
  return DICTIONARY_LANGUAGES.some((language) => loadDictionary(language).has(word));
}

/**
 * The name opens or ends the word, as in "Mustermannstraße". A name that is an ordinary word too forms more compounds
 * than any dictionary lists, such as "Vereinsmeister". It counts only behind an initial.
 */
function isInCompound(word: string, stems: string[], isName: NameTest): boolean {
  const parts: [name: string, rest: number][] = [];
  for (let end = MIN_IN_COMPOUND; end <= word.length - MIN_OTHER_PART; end++)
    parts.push([word.slice(0, end), word.length - end]);
  for (const stem of [word, ...stems]) {
    for (let start = 1; start <= stem.length - MIN_IN_COMPOUND; start++) parts.push([stem.slice(start), start]);
  }
  const holdsName = parts.some(([name, rest]) => isName(name) && (rest === 1 || !isOrdinaryWord(name)));
  return (
    holdsName && !DICTIONARY_LANGUAGES.some((language) => inflectedEntry(word, language, loadDictionary(language)))
  );
}

/** The test takes a word as it is written or stored. The dictionary is loaded only once a word holds the name. */
export function nameTest(hashes: string[], salt: string): NameTest {
  const wanted = new Set(hashes);
  const isName = (folded: string): boolean =>
    wanted.has(hashOf(salt, foldUmlauts(folded))) && !wanted.has(hashOf(salt, `not ${folded}`));

  function isForm(word: string): boolean {
    const stems = ENDINGS.filter((ending) => word.endsWith(ending))
      .map((ending) => word.slice(0, -ending.length))
      .filter((stem) => stem.length >= MIN_INFLECTED || word === `${stem}s`);
    const name = stems.find(isName);
    return name ? !isOtherWord(word, name) : isInCompound(word, stems, isName);
  }

  // Digits set a name apart as a space does: "mustermann82".
  const partsOf = (word: string): string[] => splitWords(word).flatMap((part) => [part, ...(part.match(/\D+/g) ?? [])]);
  return remembering((word) =>
    [...new Set(partsOf(word))].map((part) => fold(part.slice(0, 100))).some((part) => isName(part) || isForm(part)),
  );
}

export const typedNameTest = (words: string[]): NameTest => nameTest(hashName(words, ""), "");

/** Puts one ellipsis in the place of each name. */
export function withoutName(text: string, isName: NameTest): string {
  let [kept, position] = ["", 0];
  forEachWord(text, (written, index) => {
    if (index < position || !isName(written)) return;
    kept += `${text.slice(position, index)}…`;
    position = index + written.length;
  });
  return position === 0 ? text : (kept + text.slice(position)).replace(/…(?:['’]s\b)?(?:[ ,-]*…(?:['’]s\b)?)*/g, "…");
}

const tests = new WeakMap<RemovedName, NameTest>();

function testFor(name: RemovedName): NameTest {
  const test = tests.get(name) ?? nameTest(name.words, name.target);
  tests.set(name, test);
  return test;
}

/** Every word of a record that a name can be cut from. */
export function wordsOfRecord({ entry, label, linkTexts = {}, outbound = [] }: SiteRecord): string[] {
  const shown = entry ? [entry.title, entry.excerpt, entry.summary, entry.siteName, ...Object.values(entry.words)] : [];
  return splitWords([...shown, ...(label?.words ?? []), ...Object.values(linkTexts), ...outbound].join(" "));
}

function entryWithout(entry: Entry, url: string, isName: NameTest): Entry {
  const cut = (text: string): string => {
    const rest = withoutName(text, isName);
    return rest === text || /[\p{L}\p{N}]/u.test(rest) ? rest : "";
  };
  return {
    ...entry,
    title: cut(entry.title) || bareHost(new URL(url)),
    excerpt: cut(entry.excerpt),
    summary: entry.summary && cut(entry.summary),
    siteName: entry.siteName && splitWords(entry.siteName).some(isName) ? undefined : entry.siteName,
    words: withoutWords(entry.words, isName),
  };
}

/** Returns the same record where it does not hold the name. */
function recordWithout(record: SiteRecord, name: RemovedName): SiteRecord {
  const isName = testFor(name);
  if (record.kind === "listing" || !wordsOfRecord(record).some(isName)) return record;
  const { url, label, linkTexts, outbound } = record;
  const labelWords = label?.words.filter((word) => !isName(word)) ?? [];
  const texts = Object.entries(linkTexts ?? {}).map(([link, text]) => [link, withoutName(text, isName)] as const);
  const kept: SiteRecord = {
    ...(record.entry ? { ...record, entry: entryWithout(record.entry, url, isName) } : record),
    label: label && labelWords.length > 0 ? { ...label, words: labelWords } : undefined,
    linkTexts: linkTexts && Object.fromEntries(texts.filter(([, text]) => /[\p{L}\p{N}]/u.test(text))),
    outbound: outbound?.filter((key) => !isName(key)),
  };
  return isDeepStrictEqual(wordsOfRecord(kept), wordsOfRecord(record)) ? record : withHiddenBy(kept, name.ruleId);
}

/** `others` lead to the same page. A name that is kept out of one of them stays out of the page, as after a move. */
export function withoutRemovedNames(record: SiteRecord, removals: Removals, others: SiteRecord[] = []): SiteRecord {
  if (!removals.hasNames) return record;
  const names = new Set([record, ...others].flatMap(({ url }) => removals.namesAt(new URL(url))));
  return names.values().reduce(recordWithout, record);
}

export function holdsRemovedName(address: string, { hasNames, namesAt }: Removals): boolean {
  if (!hasNames) return false;
  const url = new URL(address);
  return namesAt(url).some((name) => splitWords(readable(url.pathname + url.search)).some(testFor(name)));
}
