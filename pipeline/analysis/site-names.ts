import { fold } from "./terms.ts";
import { splitWords } from "./words.ts";

/** What people leave out when they name a club or a firm: its article, its legal form and its year. */
const ARTICLE = /^(der|die|das|the) /;
const FORMALITIES = /( (e v|ev|e g|eg|g?gmbh|ag|ug|kg|ohg|gbr|co|ltd|inc|llc|von|seit|(1[6-9]|20)\d\d))+$/;

/** A site's name in full and as people say it, each as its words. The last is the shortest. */
export function waysToSay(name: string): string[][] {
  const full = splitWords(name).join(" ");
  const short = full.replace(FORMALITIES, "");
  return [...new Set([full, short, short.replace(ARTICLE, "")])].map((text) => text.split(" "));
}

/** The words of a site's address, and of the title and the headings of its start page. */
export type OwnWords = { address: string[]; title: string[]; headings: string[] };

/**
 * Whether a site calls itself by a name, which anyone may have written into its site file. One word in a heading is
 * more often a topic than a name.
 */
export function bearsName(name: string[], { address, title, headings }: OwnWords): boolean {
  const joined = fold(name.join(""));
  const isAddress = address.some((_, from) =>
    address.slice(from).some((_, more) => fold(address.slice(from, from + more + 1).join("")) === joined),
  );
  const own = new Set([...address, ...title, ...(name.length > 1 ? headings : [])].map(fold));
  return isAddress || name.every((word) => own.has(fold(word)));
}
