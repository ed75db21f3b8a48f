import { type Command, Option } from "commander";
import { crawlStep } from "../../deploy/crawl-job.ts";
import { MAX_JOBS, planStep } from "../../deploy/crawl-plan.ts";
import { diagnosisAsText, examine } from "../../deploy/doctor.ts";
import { deployStep, joinStep } from "../../deploy/publish-job.ts";
import { reportStep } from "../../deploy/report-step.ts";
import type { StepContext } from "../../deploy/step.ts";
import { MINUTE } from "../../policy/limits.ts";
import { type ConnectOption, connectOption } from "../fetching.ts";
import { type DataOption, outOption, parseDuration, wholeNumber } from "../options.ts";
import { print, say } from "../output.ts";
import { buildSite } from "./build.ts";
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
  const step = (): StepContext => ({ data: command.opts().data, handover: command.opts().handover, say });

  command
    .command("plan")
    .description("choose the sites to crawl, and split them into shards")
    .addOption(fromEnvironment("--changed <boolean>", "only new and changed sites", "ONLY_CHANGED", isTrue))
    .addOption(fromEnvironment("--daily <boolean>", "only what feeds and sitemaps announce", "DAILY", isTrue))
    .addOption(fromEnvironment("--jobs <count>", "how many shards", "CRAWL_JOBS", wholeNumber(1, MAX_JOBS)))
    .action(({ changed, daily, jobs }) =>
      planStep(step(), { kind: daily ? "news" : changed ? "changed" : "all", jobs: jobs || undefined }),
    );

  command
    .command("crawl")
    .description("crawl one shard of the plan, and hand its sites over")
    .argument("<shard>", "its number, counted from 1", wholeNumber(1, MAX_JOBS))
    .option("--budget <time>", "end cleanly after this time", parseDuration)
    .addOption(connectOption)
    .action((shard: number, flags: ConnectOption & { budget?: number }) =>
      crawlStep(step(), shard, (planned) => runCrawl({ ...flags, ...planned, data: step().data })),
    );

  command
    .command("join")
    .description("take the shards into the stored data, erase what is removed, and replace the data branch")
    .action(() => joinStep(step()));

  command
    .command("build")
    .description("build the site, without those whose file is broken")
    .addOption(outOption)
    // The run turns red only once the site is live.
    .action(async ({ out }) => void (await buildSite({ data: step().data, out })));

  command
    .command("deploy")
    .description("deploy the uploaded site to Pages under a commit of its own, and wait until it is live")
    .addOption(outOption)
    .addOption(fromEnvironment("--artifact <id>", "the uploaded site", "ARTIFACT_ID", Number).makeOptionMandatory())
    .option("--wait <time>", "how long the old site may go on being served (default: 11m)", parseDuration)
    .addOption(connectOption)
    .action((flags) => deployStep(step(), { wait: 11 * MINUTE, ...flags }));

  command
    .command("report")
    .description("write the job summary, and update the operator's issue")
    .addOption(outOption)
    .addOption(fromEnvironment("--status <status>", "how the job has gone so far", "JOB_STATUS", String))
    .addOption(fromEnvironment("--cause <text>", "why storing or deploying failed", "CAUSE", String))
    .addOption(fromEnvironment("--after-crawl <boolean>", "a crawl came before", "AFTER_CRAWL", isTrue))
    .addOption(fromEnvironment("--missed <count>", "the sites that it missed", "MISSED", Number))
    .addOption(fromEnvironment("--page-url <url>", "where the site was deployed", "PAGE_URL", URL.parse))
    .action((outcome) => reportStep(step(), outcome));
}

export function doctor(command: Command): void {
  command
    .description("check the live installation, and say what to click")
    .addOption(connectOption)
    .addHelpText("after", "\nSome settings can be read only with an administrator's token in GH_TOKEN or GITHUB_TOKEN.")
    .action(async ({ data, connectTo }: DataOption & ConnectOption) => {
      const diagnoses = await examine(data, connectTo);
      for (const diagnosis of diagnoses) print(diagnosisAsText(diagnosis));
      if (diagnoses.some(({ status }) => status === "FAULT")) process.exitCode = 1;
    });
}
