/** The order of a site's requests: the start page, listings, the frontier's pages, and what it takes to judge the site. */
import { isoTime } from "../net/clock.ts";
import type { Visit } from "../store/types.ts";
import { looksRestored, measureDamage, pagesToClear } from "./doubt.ts";
import { createListings } from "./listings.ts";
import type { SiteCrawl } from "./site-crawl.ts";
import { visitPage } from "./visit.ts";

/** Told after each page how many are left, and how long the host takes for each. */
export type OnPage = (remaining: number, gapMs: number) => void;

/** A site may announce every page as changed every day. A crawl for news leaves the rest to the next full one. */
const MAX_NEWS_REQUESTS = 100;

/** Whether a page that was lost, or seemed to be, is back. */
function hasReturned(before: Visit | undefined, url: string, { records, health }: SiteCrawl): boolean {
  if (!health.answered.has(records.keyOf(url))) return false;
  return records.state().doubt ? !records.isProvisional(url) : looksRestored(before, records.at(url));
}

/** Asks for the start page where it is wanted, and for the page that stands for a site's lost ones. */
async function askFirstPages(crawl: SiteCrawl, ask: (address: string) => Promise<void>): Promise<void> {
  const { run, site, gate, records, frontier, health } = crawl;
  const { failingSince } = records.state();
  const missed = [...records.pages()].flatMap(([, visit]) => (visit.missed ? visit.url : []));
  const lost = records.indexed() === 0 ? [site.url, ...missed] : missed;
  const before = lost.map(records.at);
  // After a failure of the whole site, and behind a 403 on robots.txt, only the start page can tell how things stand.
  if (
    frontier.wants(site.url) ||
    failingSince ||
    records.indexed() === 0 ||
    (await gate.robots(new URL(site.url))).status === 403
  ) {
    await ask(failingSince ? site.url : frontier.addressOf(site.url));
  }
  for (const url of missed)
    if (!health.trouble() && !health.answered.has(records.keyOf(url))) await ask(frontier.addressOf(url));
  if (lost.some((url, index) => hasReturned(before[index], url, crawl)))
    records.update({ dueBefore: isoTime(run.started) });
}

/** Pages that are not due, to be asked for because most of those that were have turned for the worse. */
function pagesToCompare({ records, health, frontier }: SiteCrawl): string[] {
  const needed = records.provisional().length > 0 ? pagesToClear(measureDamage(records, health.answered)) : 0;
  const unasked = records.initial.keys().filter((key) => !health.answered.has(key) && !health.failures.has(key));
  const indexed =
    needed > 0 ? [...unasked.flatMap((key) => (records.get(key)?.entry ? [records.get(key) as Visit] : []))] : [];
  const pagesFirst = indexed.sort((a, b) => Number(Boolean(a.entry?.type)) - Number(Boolean(b.entry?.type)));
  return pagesFirst.slice(0, needed).map(({ url }) => frontier.addressOf(url));
}

/** Resolves to whether it got through everything that was to be asked for. */
export async function readPages(crawl: SiteCrawl, onPage: OnPage): Promise<boolean> {
  const { run, site, meter, records, rules, schedule, frontier, health } = crawl;
  const pace = run.client.pace(new URL(site.url));
  const goesOn = (): boolean => !health.trouble() && !pace.isLeftAlone() && run.current().sites.has(site.id);
  async function ask(address: string): Promise<void> {
    await visitPage(address, crawl);
    onPage(frontier.remaining(), pace.gapMs());
  }

  await askFirstPages(crawl, ask);
  // While a site is in doubt and not back, whatever it announces would show the same outage.
  if (schedule.isNewsOnly() && records.state().doubt) return false;
  const listings = createListings(crawl);
  await listings.readAll();

  const maxFailures = 50 + site.maxPages / 5;
  const compared = new Set<string>();
  let comparisons: string[] = [];
  function next(): string | undefined {
    if (health.failures.size >= maxFailures) return undefined;
    const address = schedule.isNewsOnly() && meter.requests >= MAX_NEWS_REQUESTS ? undefined : frontier.next();
    if (address) return address;
    if (comparisons.length === 0)
      comparisons = pagesToCompare(crawl).filter((other) => compared.size < compared.add(other).size);
    return comparisons.shift();
  }

  while (goesOn()) {
    rules.enforce();
    const address = next();
    if (address) {
      await ask(address);
      await listings.readFeedsOf(address);
    }
    // Failing pages may be broken links. Only if the start page fails as well is it the site that fails.
    if (goesOn() && health.mayBeDown(!address)) await visitPage(frontier.addressOf(site.url), crawl);
    if (!address) return !health.trouble();
  }
  return false;
}
