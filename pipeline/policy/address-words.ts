/** What an address says in words about its page or file. */

/** Old servers name their files in Latin-1, which is no valid UTF-8. */
export function unescaped(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return unescape(name);
  }
}

/** "Satzung_2024-final" reads "Satzung 2024 final", and "JugendAntrag2" "Jugend Antrag 2". A date stays as it is. */
export function inWords(name: string): string {
  const parted = name.normalize().replace(/[_+:]|(?<!\d)[-.]|[-.](?!\d)|(?<=\p{Ll}{3})(?=\p{Lu}\p{Ll}|\d)/gu, " ");
  return parted.replace(/\s+/g, " ").trim();
}

/** The values of the parameters and the parts of the path, the last first, without "index" and the file's ending. */
export function namesInAddress(address: string): string[] {
  const { pathname, searchParams } = new URL(address);
  const path = unescaped(pathname).replace(/(?:\/index)?\.\w{2,5}$/, "");
  return [...path.split("/"), ...searchParams.values()].filter((name) => /\p{L}/u.test(name)).reverse();
}

/** As an address spells them: "Beiträge" is "beitraege" or "beitrage". Short words say too little. */
function spelledPlainly(text: string): Set<string> {
  const plain = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}|(?<=[aou])e/gu, "")
    .replaceAll("ß", "ss");
  return new Set(plain.match(/\p{L}{4,}|\d{4,}/gu));
}

/** The share of the words in an address's name that the text has too. */
export function shareInText(name: string, text: string): number {
  const [words, inText] = [spelledPlainly(inWords(name)), spelledPlainly(text)];
  return [...words].filter((word) => inText.has(word)).length / Math.max(words.size, 1);
}
