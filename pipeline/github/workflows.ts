/** Findling's workflows, as GitHub's API sees them. */
import type { GitHub } from "./api.ts";

/**
 * A merge made with a job's token starts no workflow, so this starts what a push would have. Publish makes removals
 * and exclusions live at once, and Crawl reads the changed sites, which verifies a new claim. Needs `actions: write`.
 */
export async function publishMerge(github: GitHub, branch: string): Promise<void> {
  await github.send("POST", "/actions/workflows/publish.yml/dispatches", { ref: branch });
  await github.send("POST", "/actions/workflows/crawl.yml/dispatches", {
    ref: branch,
    inputs: { "only-changed": "true" },
  });
}
