/** A page's bytes to what may be kept of it. Pure; it runs in a worker, and the main text stays there unless asked for. */

import { toWordSet } from "../analysis/words.ts";
import { parsePage } from "../extract/page.ts";
import { remembering } from "../extract/remembering.ts";
import type { DocumentLink, Labelled, PageSource, ParsedPage, Translation } from "../extract/types.ts";
import { bareHost, normalise } from "../policy/address.ts";
import { withoutContactData } from "../policy/contact-data.ts";
import { combine, type Directives, metaDirectives } from "../policy/directives.ts";
import { shortHash } from "../policy/hash.ts";
import { SHOW } from "../policy/limits.ts";
import { type Entry, excerptLimitOf } from "../store/types.ts";
import { type Candidates, candidatesOf, choose, NO_TEMPLATE } from "./template.ts";

export type PageTask = PageSource & {
  bot: string;
  /** What the HTTP headers demanded. */
  directives: Directives;
  excerptLength: number;
  /** Also return the running text, for `inspect` and for a summary. */
  withText?: boolean;
};

export type ReadPage = Pick<
  ParsedPage,
  "canonical" | "refresh" | "obstacle" | "paywalled" | "feeds" | "linkSources"
> & {
  /** By this page alone. The site's template may pick another title and excerpt from the candidates. */
  entry: Entry;
  candidates: Candidates;
  directives: Directives;
  fingerprint: string;
  /** Normalised links to the page's own host. */
  links: string[];
  /** Links to other hosts, without query. */
  outward: string[];
  /** What it calls the addresses among `links`. */
  linkTexts: Map<string, string>;
  /** The PDF and office files among `links`. */
  documents: DocumentLink[];
  /** The page's versions in other languages, on its own host. */
  translations: Translation[];
  /** Its `pages` are normalised. */
  labelled?: Labelled;
  running?: Pick<ParsedPage, "description" | "headings" | "text">;
};

const linkOf = remembering((address) => {
  const url = normalise(address);
  return url && { href: url.href, host: bareHost(url) };
});

function sortLinks(addresses: string[], host: string): Pick<ReadPage, "links" | "outward"> {
  const [links, outward] = [new Set<string>(), new Set<string>()];
  for (const address of addresses) {
    const link = linkOf(address);
    if (link?.host === host) links.add(link.href);
    else if (link) outward.add(link.href.split("?", 1)[0] ?? "");
  }
  return { links: [...links], outward: [...outward] };
}

/** The items whose address is on the host, with that address normalised. */
function onHost<Item extends { url: string }>(items: Item[], host: string): Item[] {
  return items.flatMap((item) => {
    const link = linkOf(item.url);
    return link?.host === host ? [{ ...item, url: link.href }] : [];
  });
}

const storableLinkText = remembering((text) => withoutContactData(text).slice(0, SHOW.titleLength));

function textsOnHost(texts: Iterable<[string, string]>, host: string): Map<string, string> {
  const kept = new Map<string, string>();
  for (const [address, text] of texts) {
    const link = linkOf(address);
    if (link?.host === host && !kept.has(link.href)) kept.set(link.href, storableLinkText(text));
  }
  return kept;
}

/** Every text of the page that may be stored. */
function withoutPrivateData(page: ParsedPage): ParsedPage {
  const { naming, quotable } = page;
  const cut = withoutContactData;
  return {
    ...page,
    title: cut(page.title),
    description: cut(page.description),
    headings: page.headings.map(cut),
    text: cut(page.text),
    minorText: cut(page.minorText),
    labels: page.labels.map(cut),
    naming: {
      titles: naming.titles.map(cut),
      headings: naming.headings.map(cut),
      siteName: naming.siteName && cut(naming.siteName),
    },
    quotable: {
      ...quotable,
      description: cut(quotable.description),
      passages: quotable.passages.map((passage) => ({ ...passage, text: cut(passage.text) })),
    },
  };
}

export function readPage(task: PageTask): ReadPage {
  const parsed = parsePage(task);
  const page = withoutPrivateData(parsed);
  const { description, headings, text, naming, quotable, date, paywalled } = page;
  const directives = combine(task.directives, metaDirectives(page.meta, task.bot));
  const maxSnippet = directives.maxSnippet?.limit;
  const excerptLimit = excerptLimitOf({ maxSnippet }, task);
  const candidates = candidatesOf(
    paywalled ? { ...page, naming: { ...naming, headings: [] }, quotable: { ...quotable, passages: [] } } : page,
    task.url,
  );
  const entry: Entry = {
    ...choose(candidates, NO_TEMPLATE, { isStartPage: false, excerptLimit }).shown,
    date,
    words: toWordSet(
      paywalled
        ? { description, headings: [], text: "" }
        : {
            description,
            headings,
            text: [text, ...page.labels].join("\n"),
            minor: page.minorText,
          },
    ),
    excerptLimit,
    maxSnippet,
    aiReserved: directives.noAi || paywalled || isPartlyUnquotable(task) ? true : undefined,
    expires: directives.expires && new Date(directives.expires.time).toISOString(),
  };
  const [host, follows] = [bareHost(new URL(task.url)), !directives.nofollow];
  return {
    entry,
    candidates,
    directives,
    fingerprint: shortHash(`${parsed.title}\n${parsed.text + parsed.listedText || parsed.description}`),
    ...sortLinks(follows ? page.links : [], host),
    feeds: follows ? page.feeds.flatMap((feed) => normalise(feed)?.href ?? []) : [],
    linkSources: sortLinks(follows ? page.linkSources : [], host).links,
    linkTexts: textsOnHost(follows ? page.linkTexts : [], host),
    documents: follows ? onHost(page.documents, host) : [],
    translations: follows ? onHost(page.translations, host) : [],
    labelled:
      follows && page.labelled
        ? { label: withoutContactData(page.labelled.label), pages: sortLinks(page.labelled.pages, host).links }
        : undefined,
    canonical: page.canonical,
    refresh: page.refresh,
    obstacle: page.obstacle,
    paywalled,
    running: task.withText ? { description, headings, text } : undefined,
  };
}

/** A summary is an excerpt too, and a model cannot be kept from repeating what `data-nosnippet` protects. */
function isPartlyUnquotable({ bytes, withText }: PageTask): boolean {
  return (
    Boolean(withText) &&
    /data-nosnippet/i.test(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1"))
  );
}
