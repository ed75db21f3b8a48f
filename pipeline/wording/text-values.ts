/** What the placeholders of the long texts stand for. */
import { userAgent } from "../net/identity.ts";
import type { Config } from "../registry/schemas.ts";
import { readSynonyms } from "../registry/synonyms.ts";
import { homePath, languageName } from "./languages.ts";
import { POLICY_FIGURES } from "./policy-figures.ts";
import { RANKING_FIGURES, RANKING_SHARES } from "./ranking-values.ts";

export type TextValues = Record<string, unknown>;

export function textValues(dataDir: string, config: Config, language: string): TextValues {
  const { name, url, bot, operator, repository, daily } = config;
  const spoken = (operator?.languages ?? config.languages).map((code) => languageName(code, language));
  const formatted = (figures: Record<string, number>, style: "decimal" | "percent"): Record<string, string> => {
    const { format } = new Intl.NumberFormat(language, { style });
    return Object.fromEntries(Object.entries(figures).map(([key, figure]) => [key, format(figure)]));
  };
  // A bad line is left out here as it is in the index, and `check` reports it.
  const synonyms = readSynonyms(dataDir, []).map((group) => group.join(", "));
  const home = homePath(config, language);
  return {
    name,
    url,
    home,
    searchUrl: new URL(home, url).href,
    bot,
    userAgent: userAgent(config),
    daily,
    repository: repository && `https://github.com/${repository}`,
    operator: operator?.name,
    address: operator?.address,
    email: operator?.email,
    contactLanguages: new Intl.ListFormat(language, { type: "disjunction" }).format(spoken),
    model: config.summaries?.model,
    synonyms,
    hasSynonyms: synonyms.length > 0,
    ...formatted({ ...POLICY_FIGURES, defaultPages: config.maxPages, ...RANKING_FIGURES }, "decimal"),
    ...formatted(RANKING_SHARES, "percent"),
  };
}
