import { setOutput } from "../../github/runner.ts";
import { loadUsableRegistry } from "../../registry/registry.ts";
import { openStore } from "../../store/store.ts";
import { counted } from "../../text.ts";
import { readPlan } from "../crawl-plan.ts";
import { DATA_BRANCH, lockStore, pullData, pushData } from "../data-branch.ts";
import { openRemote } from "../remote.ts";
import { joinShards } from "../shards.ts";
import { announce, isSetUp, NOT_SET_UP, type StepContext } from "./context.ts";

/** Brings the data branch up to date with the run's shards and the newest removals. The output `ready` starts a build. */
export async function joinStep(step: StepContext): Promise<void> {
  if (!isSetUp(step.data)) return announce(step, NOT_SET_UP);
  const registry = loadUsableRegistry(step.data);
  const store = openStore(step.data);
  const plan = readPlan(step.handover);
  using remote = await openRemote(step.data);
  using _lock = lockStore(store);
  const pulled = await pullData(remote, store);
  const { taken, missed, erased, hasNews } = joinShards(registry, store, step.handover, plan);
  const pushed = await pushData(remote, store, pulled);
  const branch = pushed ? `was ${pulled ? "replaced" : "created"}` : "is unchanged";
  announce(
    step,
    `${counted(taken, "site")} taken from the crawl, ${missed} missed, ${counted(erased, "entry", "entries")} erased. The branch ${DATA_BRANCH} ${branch}.`,
  );

  const ready = !plan?.news || hasNews || erased > 0;
  setOutput("ready", ready);
  setOutput("missed", missed);
  if (!ready) announce(step, "No page is new, changed or gone, so nothing is published.");
}
