/** Keeps the words of a name out of a page's entry, knowing only their hashes. */
import { hashText } from "./hash.ts";
import { foldUmlauts } from "./terms.ts";
import { forEachWord, splitWords } from "./words.ts";

export type NameTest = (word: string) => boolean;

// A list of its own and no stemmer, since the stored hashes have to outlast any change of the search.
const ENDINGS = ["", ..."s es e n en ns ens er ern ers em in innen sch sche schen scher sches schem".split(" ")];
/** Alone they name nobody, and every text is full of them. */
const PARTICLES = new Set("von vom van de der den da di du la le zu zur zum und and of dr prof".split(" "));
/** A shorter name takes only a genitive s: "Mai" is not in "Main". */
const MIN_INFLECTED = 4;
/** From this length a name also counts as the first or last part of a compound, where the search would find it. */
const MIN_IN_COMPOUND = 6;
const MIN_OTHER_PART = 4;

function hashOf(salt: string, folded: string): string {
  return hashText(`${folded} ${salt}`).toString(16).padStart(8, "0");
}

/** The words of a typed name that can be kept out: no initials and no particles. */
export function wordsOfName(typed: string): string[] {
  return splitWords(typed).filter((word) => !PARTICLES.has(word) && !/^[a-z\d]$/.test(word));
}

/** Neighbouring words also count when run together, as in a user name. */
export function hashName(words: string[], salt: string): string[] {
  const joined = words.slice(1).flatMap((word, index) => [words[index] + word, word + words[index]]);
  return [...new Set([...words, ...joined].map((word) => hashOf(salt, foldUmlauts(word))))].sort();
}

/** The names that a folded word may be a form of. */
function* namesIn(word: string): Generator<string> {
  for (const ending of ENDINGS) {
    if (!word.endsWith(ending)) continue;
    const stem = word.slice(0, word.length - ending.length);
    if (stem.length >= MIN_INFLECTED || ending === "" || ending === "s") yield stem;
    for (let start = 1; start <= stem.length - MIN_IN_COMPOUND; start++) yield stem.slice(start);
  }
  for (let end = MIN_IN_COMPOUND; end <= word.length - MIN_OTHER_PART; end++) yield word.slice(0, end);
}

/** The test takes a word as it is written or stored, and remembers its answers. */
export function nameTest(hashes: string[], salt: string): NameTest {
  const [wanted, known] = [new Set(hashes), new Map<string, boolean>()];
  // Digits set a name apart as a space does: "mustermann82".
  const partsOf = (word: string): string[] => splitWords(word).flatMap((part) => [part, ...(part.match(/\D+/g) ?? [])]);
  const isForm = (part: string): boolean =>
    namesIn(foldUmlauts(part.slice(0, 100))).some((name) => wanted.has(hashOf(salt, name)));
  return (word) => {
    const answer = known.get(word) ?? [...new Set(partsOf(word))].some(isForm);
    known.set(word, answer);
    return answer;
  };
}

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
