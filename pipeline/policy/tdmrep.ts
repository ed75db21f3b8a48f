/** /.well-known/tdmrep.json, with which a site reserves text and data mining by path. */
import { z } from "zod";
import { ruleFinder, TooComplex } from "./path-rules.ts";

const schema = z.array(z.object({ location: z.string(), "tdm-reservation": z.coerce.number() }));

/** A file that was meant as JSON and cannot be understood reserves everything. */
export function parseTdmRep(text: string): (url: URL) => boolean {
  if (!/^\s*[[{]/.test(text)) return () => false;
  let finders: { reserved: boolean; find: ReturnType<typeof ruleFinder> }[];
  try {
    finders = schema.parse(JSON.parse(text)).map((rule) => ({
      reserved: rule["tdm-reservation"] !== 0,
      find: ruleFinder([{ allow: false, pattern: rule.location.replace(/^(?![/*])/, "/"), source: "" }]),
    }));
  } catch {
    return () => true;
  }
  return (url) => {
    try {
      // In this format the first rule that matches decides.
      return finders.find(({ find }) => find(url))?.reserved ?? false;
    } catch (error) {
      if (error instanceof TooComplex) return true;
      throw error;
    }
  };
}
