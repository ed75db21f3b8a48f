/** The end of a site's crawl: its figures, what needs the operator, and the state to store. */
import type { Meter } from "../net/client.ts";
import { isoTime } from "../net/clock.ts";
import { pageKey } from "../policy/address.ts";
import { DAY } from "../policy/limits.ts";
import type { SkipReason } from "../policy/reasons.ts";
import type { ClaimState } from "../proofs/claims.ts";
import type { Site } from "../registry/registry.ts";
import { restrictSite } from "../store/erase.ts";
import { summarise } from "../store/format.ts";
import type { RunFigures, SiteSummary, StoredSite } from "../store/types.ts";
import type { Run } from "./context.ts";
import { age, describeTrouble, failureCounts, type Health, isLost } from "./health.ts";
import type { Changes } from "./records.ts";

/** What a site's crawl found, apart from its records. */
export type Findings = {
  started: number;
  ended: number;
  meter: Meter;
  health: Health;
  /** Missing where the crawl ended before it got to the proof. */
  claim?: ClaimState;
  changes: Changes;
  concerns: RunFigures["concerns"];
};

const HISTORY_WEEKS = 53;

function mondayOf(time: number): string {
  return isoTime(time - ((new Date(time).getUTCDay() + 6) % 7) * DAY).slice(0, 10);
}

/** A 403 on robots.txt and the start page is a firewall's doing, and has the same cure as a challenge. */
function troubleReason({ trouble }: Health): SkipReason | undefined {
  return trouble?.concern === "blocked" ? "challenge" : trouble?.refusal.reason;
}

/** Writes the site's file for the last time in this crawl. Returns undefined where the site is no longer listed. */
export function conclude(site: Site, stored: StoredSite, findings: Findings, run: Run): SiteSummary | undefined {
  const { started, ended, meter, health, claim, changes } = findings;
  const { rules, sites } = run.current();
  const listed = sites.get(site.id);
  if (!listed) {
    run.store.delete(site.id);
    return undefined;
  }
  const verification = claim ? claim.verification : stored.state.verification;
  const wasTried = health.trouble !== undefined || health.failures.size + health.answered.size > 0;
  const aged = wasTried ? age(stored, health, ended, (address) => pageKey(new URL(address))) : { ...stored, erased: 0 };
  // A page that failed gets its record only now, and may have been removed meanwhile.
  const appliedRules = health.failures.size > 0 ? undefined : aged.state.appliedRules;
  const movedTo = health.trouble?.movedTo;
  const { state, visits, erased } = restrictSite(
    listed,
    { ...aged, state: { ...aged.state, verification, appliedRules, movedTo } },
    rules,
  );

  const { indexed } = summarise({ state, visits });
  const concerns = { ...findings.concerns };
  if (health.trouble) concerns[health.trouble.concern] = describeTrouble(health.trouble, state.failingSince, indexed);
  if (claim?.lapsed) concerns["claim-lapsed"] = claim.lapsed;
  const pace = run.client.pace(new URL(site.url));
  const weeks = Object.entries({ ...state.history, [mondayOf(ended)]: indexed });
  const wasAsked = meter.requests > 0 || health.trouble !== undefined;
  const concluded: StoredSite = {
    visits,
    state: {
      ...state,
      answered: wasAsked ? !isLost(health) : state.answered,
      trouble: wasAsked ? troubleReason(health) : state.trouble,
      rest: { gapMs: pace.gapMs(), until: isoTime(pace.restedAt()) },
      history: Object.fromEntries(weeks.slice(-HISTORY_WEEKS)),
      run: {
        started: isoTime(run.started),
        ms: Math.round(ended - started),
        ...meter,
        ...changes,
        erased: changes.erased + aged.erased + erased,
        failed: failureCounts(health),
        concerns,
      },
    },
  };
  run.store.write(site.id, concluded);
  return summarise(concluded);
}
