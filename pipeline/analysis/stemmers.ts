import { stemmer as german } from "@orama/stemmers/german";
// Orama's English stemmer is the older Porter algorithm.
import { stem as english } from "porter2";
import type { Stemmer } from "./terms.ts";

/** Each import is written out, so that a bundler can make a file of it that only its language loads. */
const SOURCES: Record<string, () => Promise<{ stemmer: Stemmer }>> = {
  de: async () => ({ stemmer: german }),
  en: async () => ({ stemmer: english }),
  // Vietnamese has no endings. It needs a field of its own for its tone marks.
  vi: async () => ({ stemmer: (word) => word }),
  ar: () => import("@orama/stemmers/arabic"),
  bg: () => import("@orama/stemmers/bulgarian"),
  da: () => import("@orama/stemmers/danish"),
  el: () => import("@orama/stemmers/greek"),
  es: () => import("@orama/stemmers/spanish"),
  fi: () => import("@orama/stemmers/finnish"),
  fr: () => import("@orama/stemmers/french"),
  ga: () => import("@orama/stemmers/irish"),
  hi: () => import("@orama/stemmers/indian"),
  hu: () => import("@orama/stemmers/hungarian"),
  hy: () => import("@orama/stemmers/armenian"),
  id: () => import("@orama/stemmers/indonesian"),
  it: () => import("@orama/stemmers/italian"),
  lt: () => import("@orama/stemmers/lithuanian"),
  nb: () => import("@orama/stemmers/norwegian"),
  ne: () => import("@orama/stemmers/nepali"),
  nl: () => import("@orama/stemmers/dutch"),
  nn: () => import("@orama/stemmers/norwegian"),
  no: () => import("@orama/stemmers/norwegian"),
  pt: () => import("@orama/stemmers/portuguese"),
  ro: () => import("@orama/stemmers/romanian"),
  ru: () => import("@orama/stemmers/russian"),
  sr: () => import("@orama/stemmers/serbian"),
  sv: () => import("@orama/stemmers/swedish"),
  ta: () => import("@orama/stemmers/tamil"),
  tr: () => import("@orama/stemmers/turkish"),
  uk: () => import("@orama/stemmers/ukrainian"),
};

export async function loadStemmer(language: string): Promise<Stemmer | undefined> {
  return Object.hasOwn(SOURCES, language) ? (await SOURCES[language]?.())?.stemmer : undefined;
}
