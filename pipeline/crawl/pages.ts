/** Works through a site's pages until none is left or the site fails. */
import { isoTime } from "../net/clock.ts";
import { refuse } from "../policy/reasons.ts";
import type { SiteState } from "../store/types.ts";
import type { SiteRun } from "./context.ts";
import { troubleOf } from "./health.ts";
import { createListings } from "./listings.ts";
import { applyRules } from "./prepare.ts";
import { visitPage } from "./visit.ts";

/** Told after each page how many are left, and how long the host takes for each. */
export type OnPage = (remaining: number, gapMs: number) => void;

/** Failing pages may be broken links. Only if the start page fails as well is it the site that fails. */
async function askStartPage(context: SiteRun): Promise<void> {
  const { site, records, frontier, health } = context;
  await visitPage(frontier.addressOf(site.url), context);
  const failure = health.failures.get(records.keyOf(site.url));
  if (failure) health.trouble ??= troubleOf(failure.refusal, "the start page and others");
}

export async function readPages(context: SiteRun, state: SiteState, onPage: OnPage): Promise<void> {
  const { run, site, gate, records, frontier, health } = context;
  const root = new URL(site.url);
  const pace = run.client.pace(root);
  const goesOn = (): boolean => !health.trouble && !pace.isLeftAlone() && run.current().sites.has(site.id);
  // After a failure of the whole site, and behind a 403 on robots.txt, only the start page can tell how things stand.
  if (frontier.wants(site.url) || state.failingSince || (await gate.robots(root)).status === 403) {
    await visitPage(state.failingSince ? site.url : frontier.addressOf(site.url), context);
    onPage(frontier.remaining(), pace.gapMs());
  }
  const listings = createListings(context);
  await listings.readAll();

  const maxFailures = 50 + site.maxPages / 5;
  while (goesOn()) {
    if (context.rules !== run.current().rules) context.rules = applyRules(context, state);
    const address = health.failures.size < maxFailures ? frontier.next() : undefined;
    if (address !== undefined) {
      await visitPage(address, context);
      await listings.readFeedsOf(address);
      onPage(frontier.remaining(), pace.gapMs());
    }
    if (goesOn() && health.isInDoubt(address === undefined)) await askStartPage(context);
    if (address !== undefined || health.trouble) continue;
    state.completed = isoTime(run.started);
    break;
  }

  const startFailure = health.failures.get(records.keyOf(site.url));
  if (pace.isLeftAlone()) health.trouble ??= troubleOf(refuse("rate-limited"), "left alone for this run");
  if (startFailure && health.answered.size === 0) health.trouble ??= troubleOf(startFailure.refusal, "the start page");
}
