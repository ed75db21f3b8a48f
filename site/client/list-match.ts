/** Which items of a list fit what was typed: words in any spelling of umlauts, or a pasted address. */
import { isWithin, parseAddress, plainAddress } from "../../pipeline/policy/address.ts";

/** With `isSite`, the address of any page below `url` finds the item too. */
export type Findable = { text: string; url: string; isSite?: boolean };

/** "Mühle" as "muhle" and as "muehle". */
function spellings(text: string): string[] {
  const lower = text.toLowerCase().normalize("NFD").replaceAll("ß", "ss");
  return [lower, lower.replace(/([aou])\u0308/g, "$1e")].map((spelling) => spelling.replace(/\p{M}/gu, ""));
}

export function createMatcher<T extends Findable>(items: T[]): (typed: string) => T[] {
  const prepared = items.map((item) => ({ item, texts: spellings(item.text) }));
  return (typed) => {
    const words = typed.split(/\s+/).map(spellings);
    const address = parseAddress(typed);
    const isAt = ({ url, isSite }: Findable, wanted: URL): boolean =>
      plainAddress(new URL(url)).startsWith(plainAddress(wanted)) || Boolean(isSite && isWithin(wanted, new URL(url)));
    const holdsWords = (texts: string[]): boolean =>
      words.every((forms) => forms.some((form, position) => texts[position]?.includes(form)));
    return prepared.flatMap(({ item, texts }) => (holdsWords(texts) || (address && isAt(item, address)) ? [item] : []));
  };
}
