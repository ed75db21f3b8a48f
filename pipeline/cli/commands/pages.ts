import type { Command } from "commander";
import { openCatalog } from "../../catalog/catalog.ts";
import { judgeEntries } from "../../catalog/weak-entries.ts";
import { loadUsableRegistry, sitesWithIds } from "../../registry/registry.ts";
import { damagedFiles } from "../../removal/erase.ts";
import { needOf, needsAsText, type SiteNeed, siteAsText } from "../../report/pages.ts";
import { type DataOption, siteOption } from "../options.ts";
import { print, printJson, say, warnOf } from "../output.ts";

export default function define(command: Command): void {
  command
    .description("list every entry as a visitor sees it, with what is weak about it")
    .addOption(siteOption)
    .option("--json", "print a line of JSON per entry")
    .action(({ data, site: ids, json }: DataOption & { site?: string[]; json?: boolean }) => {
      const catalog = openCatalog(loadUsableRegistry(data));
      const needs: SiteNeed[] = [];
      for (const listed of sitesWithIds(catalog.sites, ids)) {
        const site = catalog.publish(listed);
        if (!site) continue;
        const judged = judgeEntries(site);
        needs.push(needOf(site, judged));
        if (!json) print(siteAsText(site, judged));
        for (const { url, title, excerpt, date, language, type, weak } of json ? judged.pages : [])
          printJson({ site: site.id, url, title, excerpt, date, language, type, weak });
      }
      warnOf(damagedFiles(data));
      if (needs.length === 0) say("No site is shown to visitors.");
      else if (!json) print(needsAsText(needs));
    });
}
