import { z } from "zod";
import type { GitHub } from "../github/api.ts";
import { type Fault, gitHubPage } from "./fault.ts";

const pagesSchema = z.object({ build_type: z.string().nullish(), html_url: z.string().optional() });

/** Undefined where Pages is off. GitHub gives the same answer to a request without a token. */
export function readPages(github: GitHub): Promise<z.output<typeof pagesSchema> | undefined> {
  return github.find("/pages", pagesSchema);
}

export function pagesFault(github: GitHub, pages: z.output<typeof pagesSchema> | undefined): Fault | undefined {
  if (pages?.build_type === "workflow") return undefined;
  return {
    problem: pages ? "Pages publishes a branch, and not what the workflows build." : "Pages is not enabled.",
    fix: `At ${gitHubPage(github, "settings/pages")}, set "Source" to "GitHub Actions".`,
  };
}
