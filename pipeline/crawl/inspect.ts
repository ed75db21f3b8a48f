/** What the crawler makes of one page or file, and which rule decided. Nothing is stored. */
import { readFile, stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { messageOf } from "../errors.ts";
import type { Client } from "../net/client.ts";
import { pageKey } from "../policy/address.ts";
import type { Directives } from "../policy/directives.ts";
import { REQUEST, SHOW } from "../policy/limits.ts";
import { ALLOWED, explain, refuse, type SkipReason, type Verdict } from "../policy/reasons.ts";
import { isWorthRequesting } from "../policy/traps.ts";
import type { ReadPage } from "../read/page.ts";
import type { Reader } from "../read/pool.ts";
import { privilegesOf } from "../registry/privileges.ts";
import type { Registry, Site } from "../registry/registry.ts";
import { siteSchema } from "../registry/schemas.ts";
import { createScope } from "../registry/scope.ts";
import { openStore } from "../store/store.ts";
import { fetchPage, judgePage } from "./fetch-page.ts";
import { createGate } from "./gate.ts";

export type Inspection = {
  indexable: boolean;
  /** Why a file could not be opened. */
  error?: string;
  reason?: SkipReason;
  /** The reason in words, with the line or header that decided. */
  why?: string;
  /** The addresses that were passed on the way, and the one that it ended at. */
  redirects?: string[];
  url?: string;
  /** The id of the listed site that it belongs to. */
  site?: string;
  canonical?: string;
  title: string;
  excerpt: string;
  language: string;
  date?: string;
  description: string;
  headings: string[];
  text: string;
  links: number;
  /** What limits the entry, short of ruling it out. */
  notes: string[];
};

function notesOf({ nofollow, noAi, maxSnippet, expires }: Directives, paywalled: boolean): string[] {
  return [
    nofollow && `Its links are not followed (${nofollow}).`,
    maxSnippet && `The excerpt has at most ${maxSnippet.limit} characters (${maxSnippet.source}).`,
    expires && `It leaves the index at ${new Date(expires.time).toISOString()} (${expires.source}).`,
    noAi && `It gets no summary (${noAi}).`,
    paywalled && "Only title and description are indexed (isAccessibleForFree: false).",
  ].filter((note) => typeof note === "string");
}

function describe(verdict: Verdict, page?: ReadPage): Inspection {
  return {
    indexable: verdict.allowed,
    ...(!verdict.allowed && { reason: verdict.reason, why: explain(verdict) }),
    title: page?.entry.title ?? "",
    excerpt: page?.entry.excerpt ?? "",
    language: page?.entry.language ?? "und",
    date: page?.entry.date,
    canonical: page?.canonical,
    description: "",
    headings: [],
    text: "",
    ...page?.running,
    links: page ? page.links.length + page.outward.length : 0,
    notes: page ? notesOf(page.directives, page.paywalled) : [],
  };
}

export async function inspectFile(file: string, reader: Reader, bot: string): Promise<Inspection> {
  let bytes: Uint8Array;
  try {
    const { size } = await stat(file);
    if (size > REQUEST.pageBytes) return describe(refuse("too-large", `${size} bytes, over ${REQUEST.pageBytes}`));
    bytes = await readFile(file);
  } catch (error) {
    return { ...describe(ALLOWED), indexable: false, error: `${file}: cannot be read (${messageOf(error)}).` };
  }
  // Links are only counted, and for that the file needs some web address.
  const url = `http://file.invalid/${pathToFileURL(file).pathname.split("/").at(-1)}`;
  const page = await reader.page({
    bytes,
    url,
    bot,
    directives: {},
    excerptLength: SHOW.excerptLength,
    withText: true,
  });
  return "reason" in page ? describe(page) : describe(judgePage(page, Date.now()), page);
}

/** The listed site that holds the address, or else its host as if that were listed. */
function siteFor(url: URL, { sites, removals }: Registry): { site: Site; listed: boolean } {
  const site = createScope(sites, removals).siteOf(url);
  if (site) return { site, listed: true };
  const defaults = siteSchema.parse({ url: "unlisted.invalid" });
  return { site: { ...defaults, url: `${url.origin}/`, id: "", file: "", lineOf: () => 1 }, listed: false };
}

export async function inspectUrl(start: URL, registry: Registry, client: Client, reader: Reader): Promise<Inspection> {
  const { config, sites, removals, dataDir } = registry;
  const { site, listed } = siteFor(start, registry);
  const scope = createScope(listed ? sites : [...sites, site], removals);
  const gate = createGate({ site, scope, client, meter: { requests: 0, bytes: 0 } });
  const now = client.clock.now();
  const { excerptLength } = privilegesOf(
    site,
    config,
    listed ? openStore(dataDir).summary(site.id).state.verification : undefined,
    now,
  );

  const redirects: string[] = [];
  for (let url = start; ; ) {
    const place = { url: url.href, redirects, site: listed ? site.id : undefined };
    const ruling = redirects.length > REQUEST.redirects ? refuse("too-many-redirects") : await gate.admit(url);
    const worth = isWorthRequesting(url);
    if (!ruling.allowed) return { ...describe(ruling), ...place };
    if (!worth.allowed && worth.reason === "not-html") return { ...describe(worth), ...place };
    const fetched = await fetchPage(url, { client, reader, bot: config.bot, excerptLength, withText: true });
    if (fetched.kind === "redirect") {
      redirects.push(url.href);
      url = fetched.target;
      continue;
    }
    if (fetched.kind !== "content")
      return { ...describe(fetched.kind === "refused" ? fetched.refusal : refuse("bad-response")), ...place };

    const { page, canonical } = fetched;
    const isElsewhere = canonical && pageKey(canonical) !== pageKey(url);
    const verdicts = [judgePage(page, now), redirects.length === 0 ? worth : ALLOWED];
    if (isElsewhere) {
      const named = await gate.admit(canonical);
      verdicts.push(
        refuse(
          !named.allowed && named.reason === "off-site" ? "off-site" : "canonical",
          `rel=canonical names ${canonical.href}`,
        ),
      );
    }
    const inspection = describe(verdicts.find(({ allowed }) => !allowed) ?? ALLOWED, page);
    const file = await gate.robots(url);
    const reservation = file.allowed && file.rules.aiReservation(url);
    if (reservation) inspection.notes.push(`It gets no summary (${reservation}).`);
    if (inspection.reason === "canonical")
      inspection.notes.push("It is indexed all the same if that address is dead or leads back here.");
    if (!listed) inspection.notes.push("No listed site holds this address.");
    return { ...inspection, ...place, canonical: canonical?.href };
  }
}
