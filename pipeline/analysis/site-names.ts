import { splitWords } from "./words.ts";

/** What people leave out when they name a club or a firm: its article, its legal form and its year. */
const ARTICLE = /^(der|die|das|the) /;
const FORMALITIES = /( (e v|ev|e g|eg|g?gmbh|ag|ug|kg|ohg|gbr|co|ltd|inc|llc|von|seit|(1[6-9]|20)\d\d))+$/;

/** A site's name in full and as people say it, each as its words. */
export function waysToSay(name: string): string[][] {
  const full = splitWords(name).join(" ");
  const short = full.replace(FORMALITIES, "");
  return [...new Set([full, short, short.replace(ARTICLE, "")])].map((text) => text.split(" "));
}
