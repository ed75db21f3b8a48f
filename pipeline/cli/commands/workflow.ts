import { type Command, Option } from "commander";
import { MAX_JOBS } from "../../deploy/plan.ts";
import { crawlStep, joinStep, planStep, reportStep, type Step } from "../../deploy/steps.ts";
import { type ConnectOption, connectOption } from "../fetching.ts";
import { outOption, parseDuration, wholeNumber } from "../options.ts";
import { say } from "../output.ts";
import { runCrawl } from "./crawl.ts";

/** A value that the workflow passes in the environment, where an unset one arrives as "". */
function fromEnvironment<T>(flags: string, about: string, name: string, parse: (text: string) => T): Option {
  return new Option(flags, about).env(name).argParser((text) => text.trim() && parse(text.trim()));
}

const isTrue = (text: string): boolean => text === "true";

export default function define(command: Command): void {
  command
    .description("the steps of the GitHub workflows")
    .option("--handover <dir>", "the folder that travels between jobs", "./handover");
  const step = (): Step => ({ data: command.opts().data, handover: command.opts().handover, say });

  command
    .command("plan")
    .description("choose the sites to crawl, and split them into shards")
    .addOption(fromEnvironment("--changed <boolean>", "only new and changed sites", "ONLY_CHANGED", isTrue))
    .addOption(fromEnvironment("--jobs <count>", "how many shards", "CRAWL_JOBS", wholeNumber(1, MAX_JOBS)))
    .action(({ changed, jobs }) => planStep(step(), { changed: Boolean(changed), jobs: jobs || undefined }));

  command
    .command("crawl")
    .description("crawl one shard of the plan, and hand its sites over")
    .argument("<shard>", "its number, counted from 1", wholeNumber(1, MAX_JOBS))
    .option("--budget <time>", "end cleanly after this time", parseDuration)
    .addOption(connectOption())
    .action((shard: number, flags: ConnectOption & { budget?: number }) =>
      crawlStep(step(), shard, (site, all) => runCrawl({ ...flags, data: step().data, site, all })),
    );

  command
    .command("join")
    .description("lay the shards over the stored data, erase what is removed, and replace the data branch")
    .action(() => joinStep(step()));

  command
    .command("report")
    .description("write the job summary, and update the operator's issue")
    .addOption(outOption())
    .addOption(fromEnvironment("--status <status>", "how the job has gone so far", "JOB_STATUS", String))
    .addOption(fromEnvironment("--after-crawl <boolean>", "a crawl came before", "AFTER_CRAWL", isTrue))
    .addOption(fromEnvironment("--missed <count>", "the sites that it missed", "MISSED", Number))
    .addOption(fromEnvironment("--page-url <url>", "where the site was deployed", "PAGE_URL", String))
    .action(({ out, status, afterCrawl, missed, pageUrl }) =>
      reportStep(step(), {
        out,
        failed: status === "failure",
        afterCrawl: Boolean(afterCrawl),
        missed: missed || 0,
        pageUrl: URL.parse(pageUrl ?? ""),
      }),
    );
}
