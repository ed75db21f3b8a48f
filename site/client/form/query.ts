/** What the form's own address asks for, and the same request for the form in the other language. */
import type { Task } from "./settings.ts";
import type { Target } from "./target.ts";

const query = new URLSearchParams(location.search);
// The fragment is not sent to the host, and has room for thousands of pages.
const fragment = new URLSearchParams(location.hash.slice(1));

export const asked = { task: query.get("task"), site: query.get("site"), address: fragment.get("address") };

/** The patterns of the pages that were selected on this site's page. */
export function chosenPages(id: string): string[] {
  return id === asked.site ? fragment.getAll("p") : [];
}

export function updateLanguageLinks(task: Task, typed: string, target: Target | undefined): void {
  const site = target?.name === undefined ? undefined : target.id;
  const kept = new URLSearchParams(site && chosenPages(site).map((pattern) => ["p", pattern]));
  if (typed && typed !== (site && target?.url)) kept.set("address", typed);
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[hreflang]")) {
    link.search = String(new URLSearchParams({ task, ...(site && { site }) }));
    link.hash = String(kept);
  }
}
