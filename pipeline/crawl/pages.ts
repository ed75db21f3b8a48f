/** The order of a site's requests: the start page, listings, the frontier's pages, and what it takes to judge the site. */
import type { PageRecord } from "../store/types.ts";
import { looksRestored, measureDamage, pagesToClear } from "./doubt.ts";
import { createListings } from "./listings.ts";
import type { SiteCrawl } from "./site-crawl.ts";
import { visitPage } from "./visit.ts";

/** Told after each page how many are left, and how long the host takes for each. */
export type OnPage = (remaining: number, gapMs: number) => void;

/** A site may announce every page as changed every day. A crawl for news leaves the rest to the next full one. */
const MAX_NEWS_REQUESTS = 100;

/** Whether a page that was lost, or seemed to be, is back. */
function hasReturned(before: PageRecord | undefined, url: string, { records, health }: SiteCrawl): boolean {
  if (!health.answered.has(records.keyOf(url))) return false;
  return records.state().doubt ? !records.isProvisional(url) : looksRestored(before, records.at(url));
}

/** Asks for the start page where it is wanted, and for the page that stands for a site's lost ones. */
async function askFirstPages(crawl: SiteCrawl, ask: (address: string) => Promise<void>): Promise<void> {
  const { site, gate, records, schedule, frontier, health } = crawl;
  const { failingSince } = records.state();
  const missed = [...records.pages.values()].flatMap((record) => (record.missed ? record.url : []));
  const lost = records.indexed() === 0 ? [site.url, ...missed] : missed;
  const before = lost.map(records.at);
  // After a failure of the whole site, and behind a 403 on robots.txt, only the start page can tell how things stand.
  const mayBeDown = failingSince || records.indexed() === 0 || (await gate.robots(new URL(site.url))).status === 403;
  if (frontier.wants(site.url) || mayBeDown) await ask(failingSince ? site.url : frontier.addressOf(site.url));
  for (const url of missed)
    if (!health.trouble() && !health.answered.has(records.keyOf(url))) await ask(frontier.addressOf(url));
  if (lost.some((url, index) => hasReturned(before[index], url, crawl))) schedule.makeAllDue();
}

/** Indexed pages that have not been asked for, web pages before documents. */
function unaskedPages({ records, health }: SiteCrawl): string[] {
  const keys = records.initial.keys().filter((key) => !health.answered.has(key) && !health.failures.has(key));
  const indexed = [...keys.flatMap((key) => [records.get(key) ?? []].flat())].filter(({ entry }) => entry);
  return indexed.sort((a, b) => Number(Boolean(a.entry?.type)) - Number(Boolean(b.entry?.type))).map(({ url }) => url);
}

/** Gives the next address to ask for, or undefined when there is none. */
function createQueue(crawl: SiteCrawl): () => string | undefined {
  const { site, meter, records, schedule, frontier, health } = crawl;
  const maxFailures = 50 + site.maxPages / 5;
  const fromFrontier = (): string | undefined =>
    schedule.isNewsOnly() && meter.requests >= MAX_NEWS_REQUESTS ? undefined : frontier.next();
  let unasked: string[] | undefined;
  let comparisons: string[] = [];

  return () => {
    if (health.failures.size >= maxFailures) return undefined;
    const address = comparisons.shift() ?? fromFrontier();
    if (address) return address;
    const needed = pagesToClear(measureDamage(records, health.answered));
    if (needed === 0) return undefined;
    // Most of the pages that were due have turned for the worse. Others show whether that holds for the site.
    unasked ??= unaskedPages(crawl);
    comparisons = unasked.splice(0, needed);
    return comparisons.shift();
  };
}

/** Resolves to whether it got through everything that was to be asked for. */
export async function readPages(crawl: SiteCrawl, onPage: OnPage): Promise<boolean> {
  const { run, site, records, rules, schedule, frontier, health } = crawl;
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

  const next = createQueue(crawl);
  while (goesOn()) {
    rules.enforce();
    const address = next();
    if (address) {
      await ask(address);
      await listings.readNamedBy(address);
    }
    // Failing pages may be broken links. Only if the start page fails as well is it the site that fails.
    if (goesOn() && health.mayBeDown(!address)) await visitPage(frontier.addressOf(site.url), crawl);
    if (!address) return !health.trouble();
  }
  return false;
}
