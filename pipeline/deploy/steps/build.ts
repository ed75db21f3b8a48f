import { build } from "../../publish/build.ts";
import { loadUsableRegistry } from "../../registry/registry.ts";
import { counted, size } from "../../text.ts";
import type { StepContext } from "./context.ts";

/** Unlike `findling build`, this succeeds where a site's file is broken. The run turns red only once the site is live. */
export async function buildStep(step: StepContext, out: string): Promise<void> {
  const { pages, sites, files, bytes, warnings } = await build(loadUsableRegistry(step.data), out);
  for (const warning of warnings) step.say(`Warning: ${warning}`);
  step.say(`Built ${counted(pages, "page")} of ${counted(sites, "site")}: ${counted(files, "file")}, ${size(bytes)}.`);
}
