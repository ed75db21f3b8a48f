/** What the placeholders of the long pages stand for. */
import { userAgent } from "../../pipeline/net/identity.ts";
import type { Config } from "../../pipeline/registry/schemas.ts";
import { languageName } from "../i18n/translate.ts";
import { POLICY_FIGURES, RANKING_FIGURES, RANKING_SHARES } from "../lib/figures.ts";
import { homePath } from "../lib/paths.ts";
import type { Language } from "./types.ts";

export function textValues(config: Config, language: Language): Record<string, string | undefined> {
  const { name, url, bot, operator, repository } = config;
  const spoken = (operator?.languages ?? config.languages).map((code) => languageName(code, language));
  const formatted = (figures: Record<string, number>, style: "decimal" | "percent"): Record<string, string> => {
    const { format } = new Intl.NumberFormat(language, { style });
    return Object.fromEntries(Object.entries(figures).map(([key, figure]) => [key, format(figure)]));
  };
  const home = homePath(config, language);
  return {
    name,
    url,
    home,
    searchUrl: new URL(home, url).href,
    bot,
    userAgent: userAgent(config),
    repository: repository && `https://github.com/${repository}`,
    operator: operator?.name,
    address: operator?.address,
    email: operator?.email,
    contactLanguages: new Intl.ListFormat(language, { type: "disjunction" }).format(spoken),
    model: config.summaries?.model,
    ...formatted({ ...POLICY_FIGURES, ...RANKING_FIGURES }, "decimal"),
    ...formatted(RANKING_SHARES, "percent"),
  };
}
