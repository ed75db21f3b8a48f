import { eld } from "eld/extrasmall";

/** A few lines are enough for the detector, whose cost grows with the sample. */
const SAMPLE_LENGTH = 280;
/** Below this, a few names or loan words mislead the detector more often than a template's `lang` is wrong. */
const MIN_SAMPLE_LENGTH = 40;
/** By how much the detected language has to outscore the declared one, on the detector's scale from 0 to 1. */
const MIN_LEAD = 0.02;

const KNOWN = new Set(Object.values(eld.info().Languages));

/** `passages` are the paragraphs of the page, and `declared` is its `lang`, which only settles a doubt. */
export function detectLanguage(passages: string[], declared = ""): string {
  const stated = /^([a-z]{2})(?![a-z])/.exec(declared.trim().toLowerCase())?.[1]?.replace(/^n[bn]$/, "no");
  const sample = sampleOf(passages);
  const result = eld.detect(sample);
  if (!result.language) return stated ?? "und";
  if (!stated || stated === result.language) return result.language;

  const scores = result.getScores();
  const lead = (scores[result.language] ?? 0) - (scores[stated] ?? 0);
  if (sample.length < MIN_SAMPLE_LENGTH || !result.isReliable() || lead < MIN_LEAD) return stated;
  // A language that the detector does not know looks like one of its neighbours, but hardly like these two.
  return KNOWN.has(stated) || result.language === "en" || result.language === "de" ? result.language : stated;
}

/** Takes from the longest passages, so that neither a quotation nor a list of names decides alone. */
function sampleOf(passages: string[]): string {
  const longest = passages.toSorted((a, b) => b.length - a.length).slice(0, 12);
  const share = SAMPLE_LENGTH / Math.min(longest.length, 4);
  return longest
    .map((passage) => passage.slice(0, share))
    .join(" ")
    .slice(0, SAMPLE_LENGTH);
}
