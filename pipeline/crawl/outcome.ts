/** The last write of a site's crawl: its failures age, and it gets its figures and concerns. */
import type { Meter } from "../net/client.ts";
import { isoTime } from "../net/clock.ts";
import type { SkipCounts, SkipReason } from "../policy/reasons.ts";
import type { ClaimState } from "../proofs/claims.ts";
import type { Site } from "../registry/registry.ts";
import { restrictSite } from "../removal/restrict.ts";
import { summarise } from "../store/format.ts";
import { withCount } from "../store/history.ts";
import type { Finding, SiteState, SiteSummary, StoredSite } from "../store/types.ts";
import type { Changes } from "./changes.ts";
import { concernsOf } from "./concerns.ts";
import type { Run } from "./context.ts";
import { isUnreached } from "./gate.ts";
import { ageFailures, type Failure, type Trouble } from "./health.ts";

/** What a site's crawl found, apart from its records. */
export type SiteOutcome = {
  started: number;
  ended: number;
  meter: Meter;
  /** How many pages answered. */
  answered: number;
  failures: Failure[];
  failed: SkipCounts;
  trouble?: Trouble;
  /** Missing where the proof was not checked. */
  claim?: ClaimState;
  changes: Changes;
  /** What the operator is told where the budget ended before the site was through. */
  overBudget?: Finding;
  robots: SiteState["robots"];
  /** The state that the crawl began with. */
  before: SiteState;
};

/** No answer came from the site, so the fault may as well be ours. */
export function isUnreachable({ trouble }: SiteOutcome): boolean {
  return trouble !== undefined && isUnreached(trouble.refusal.reason);
}

/** What the site's page tells its owner. A 403 across the site is a firewall's doing, and has a challenge's cure. */
function troubleReason(trouble: Trouble | undefined, { doubt }: SiteState): SkipReason | undefined {
  if (trouble) return trouble.concern === "blocked" ? "challenge" : trouble.refusal.reason;
  if (doubt?.reason === "restricted") return "challenge";
  return doubt && "error-page";
}

/** Returns undefined where the site is no longer listed. What becomes of its file is then up to `eraseForbidden`. */
export function conclude(site: Site, stored: StoredSite, outcome: SiteOutcome, run: Run): SiteSummary | undefined {
  const { started, ended, meter, answered, failures, trouble, claim, changes, before } = outcome;
  const { rules, sites } = run.current();
  const listed = sites.get(site.id);
  if (!listed) return undefined;
  const wasTried = trouble !== undefined || failures.length + answered > 0;
  const aged = wasTried ? ageFailures(stored, failures, trouble !== undefined && answered === 0, ended) : stored;
  const verification = claim ? claim.verification : stored.state.verification;
  const known = { ...aged.state, verification, movedTo: trouble?.movedTo, robots: outcome.robots };
  const { state, records } = restrictSite(listed, { ...aged, state: known }, rules, {});

  const { indexed } = summarise({ state, records });
  const erasedLast = summarise(stored).indexed - indexed;
  const lapsed = claim ? claim.lapsed : before.run?.concerns["claim-lapsed"]?.[0];
  // A crawl for news does not try to get through a site, so it cannot tell that a full one now would.
  const overBudget = run.mode === "news" ? before.run?.concerns["over-budget"]?.[0] : outcome.overBudget;
  const wasAsked = meter.requests > 0 || trouble !== undefined;
  const reason = wasAsked ? troubleReason(trouble, state) : state.trouble;
  const isRebuilt = state.damaged !== undefined && answered > 0 && run.mode !== "news";
  const showsOther =
    isRebuilt ||
    reason !== before.trouble ||
    state.startSkipped !== before.startSkipped ||
    !verification !== !before.verification;
  const pace = run.client.pace(new URL(site.url));
  const concluded: StoredSite = {
    records,
    state: {
      ...state,
      lastRead: wasAsked && (!trouble || answered > 0) && !state.doubt ? isoTime(ended) : state.lastRead,
      answered: wasAsked ? !isUnreachable(outcome) : state.answered,
      trouble: reason,
      damaged: isRebuilt ? undefined : state.damaged,
      rest: { gapMs: pace.gapMs(), until: isoTime(pace.restedAt()) },
      history: withCount(state.history, ended, indexed),
      run: {
        started: isoTime(run.started),
        ms: Math.round(ended - started),
        ...meter,
        ...changes,
        erased: changes.erased + erasedLast,
        altered: changes.altered || erasedLast > 0 || showsOther || undefined,
        failed: outcome.failed,
        concerns: {
          ...concernsOf(listed, { state, records }, trouble),
          ...(overBudget && { "over-budget": [overBudget] }),
          ...(lapsed && { "claim-lapsed": [lapsed] }),
        },
      },
    },
  };
  run.store.write(site.id, concluded);
  return summarise(concluded);
}
