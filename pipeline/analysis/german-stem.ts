/** What German needs beyond the Snowball stemmer, which keeps these forms of one word apart. Words have no umlauts here. */

/** "Goethestr." and "Marktpl." */
const ABBREVIATED = /(?:^|...)str$|...pl$/;
/** "Lehrerinnen", "Ärztinnen", "Kartoffeln", "Busse" and "Ergebnisse". */
const PLURAL = /(?<=...er)in(?:nen)?$|(?<=..[tdgf]in)nen$|(?<=...el)n$|(?<=bus|...nis)se[ns]?$/;
/** The stemmer takes the "s" of these nouns for an ending, which would part "Kurs" from "Kurse" and join it to "Kur". */
const ENDS_IN_S = /(?:kurs|gans|hals|vers|krebs|fuchs|luchs|lachs|wachs|wuchs|puls|fels|zins|keks|sims)$/;
/** "Kitas", "Fotos", "Babys" and "Seen". */
const VOWEL_PLURAL = /(?<=...[aoy])s$|(?<=see)[ns]$/;

export function germanStem(word: string, snowball: (word: string) => string): string {
  if (ABBREVIATED.test(word)) return snowball(word + (word.endsWith("r") ? "asse" : "atz"));
  const singular = word.replace(PLURAL, "").replace(/(?<=muse|zentr|studi|gymnasi)(?:um|ums|en)$/, "um");
  return (ENDS_IN_S.test(singular) ? singular : snowball(singular)).replace(VOWEL_PLURAL, "");
}
