/** Korean, Chinese and Japanese also write several words as one. Their parts are found without a dictionary. */

const HANGUL = /^\p{sc=Hangul}{2,12}$/u;
const HAN = /^\p{sc=Han}{2,8}$/u;
/** What follows a Korean noun without a space: the plural, a particle of case, and one of topic. */
const PARTICLES =
  /(?<=.)들?(?:에게서|에서|에게|한테|께서|으로|부터|까지|보다|처럼|입니다|이다|[이가을를의에로와과])?[은는도만의]?$/u;

/** A Korean word without its particles: 도서관 for 도서관에서. Any other word stays as it is. */
export function withoutParticles(word: string): string {
  return HANGUL.test(word) ? word.replace(PARTICLES, "") : word;
}

/** The ways to cut a word in two. */
function cutsOf(word: string): [string, string][] {
  const characters = [...word];
  return characters.slice(1).map((_, at) => [characters.slice(0, at + 1).join(""), characters.slice(at + 1).join("")]);
}

/** The beginnings and ends of a word, which include 游泳 for 游泳池. One syllable of Hangul says too little. */
export function eastAsianParts(word: string): string[] {
  if (HAN.test(word)) return cutsOf(word).flat();
  if (!HANGUL.test(word)) return [];
  const noun = withoutParticles(word);
  const parts = [...cutsOf(word).map(([beginning]) => beginning), ...cutsOf(noun).map(([, end]) => end)];
  return [...parts.filter(({ length }) => length > 1), ...(noun === word ? [] : [noun])];
}

/** The pairs of words that a page may have in place of a longer one. */
export function eastAsianHalves(word: string): [string, string][] {
  if (HAN.test(word)) return word.length > 2 ? cutsOf(word) : [];
  return HANGUL.test(word)
    ? cutsOf(withoutParticles(word)).filter((halves) => halves.every(({ length }) => length > 1))
    : [];
}
