/** The figures that "How we rank" states. */
import { RANKING, SHARE, WORD_WEIGHT } from "../analysis/weights.ts";

export const RANKING_FIGURES = {
  headingWeight: WORD_WEIGHT.heading,
  addressWeight: WORD_WEIGHT.address,
  definedWeight: WORD_WEIGHT.defined,
  weightCap: WORD_WEIGHT.cap,
  fewResults: RANKING.fewResults,
  longQuery: RANKING.longQuery,
  linkingSites: RANKING.linkingSites,
  resultsPerSite: RANKING.resultsPerSite,
};

/** Shown as percentages. */
export const RANKING_SHARES = {
  otherForm: SHARE.otherForm,
  distantForm: SHARE.distantForm,
  compound: SHARE.part,
  completion: SHARE.completion,
  synonym: SHARE.synonym,
  nearEqual: RANKING.nearEqual,
  linkBonus: RANKING.linkBonus,
};
