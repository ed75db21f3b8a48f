/** The figures that "How we rank" states. */
import { RANKING, WORD_WEIGHT } from "../analysis/weights.ts";

export const RANKING_FIGURES = {
  headingWeight: WORD_WEIGHT.heading,
  titleWeight: WORD_WEIGHT.title,
  addressWeight: WORD_WEIGHT.address,
  weightCap: WORD_WEIGHT.cap,
  fewResults: RANKING.fewResults,
  phraseCandidates: RANKING.phraseCandidates,
  linkingSites: RANKING.linkingSites,
  resultsPerSite: RANKING.resultsPerSite,
};

/** Shown as percentages. */
export const RANKING_SHARES = Object.fromEntries(
  (
    [
      "queryInTitle",
      "completion",
      "correction",
      "compound",
      "otherLanguage",
      "capitalised",
      "related",
      "linkBonus",
    ] as const
  ).map((name) => [name, RANKING[name]]),
);
