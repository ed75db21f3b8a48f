/** What only wikis do: a page is dated by its last change, and a redirect is a page of its own. */
import { findDate, MAX_LINE_LENGTH } from "./dates.ts";
import { closest, firstLink, type TextBlock } from "./layout.ts";
import type { PageParts } from "./parts.ts";
import type { Labelled } from "./types.ts";
import { anyOf, containing, starting } from "./wording.ts";

/** `redirect` is the name of a redirect with its target, and `isStub` says that the page shows nothing else. */
type Wiki = { lastChange: string | undefined; redirect: Labelled | undefined; isStub: boolean };

/** A wiki offers every visitor the page's source or its history. */
const WIKI_LINK = /[?&;](?:action|do)=(?:edit|history|revisions|info|diff)\b|recent_?changes|\/_(?:edit|history)\b/i;
const LAST_CHANGE = {
  wording: containing(anyOf`
    last (?:edit|modifi|chang|updat) | (?:edited|modified) (?:on|by) | zuletzt\b.{0,60}(?:geändert|bearbeitet|aktualisiert)
    letzte (?:änderung|bearbeitung)`),
  /** For the languages whose wording is not known. */
  name: /last-?mod|docinfo|page-?(?:info|date)/i,
};
const REDIRECT = {
  to: starting(anyOf`#?(?:redirect|weiterleitung)(?: to| nach| auf)?(?::|$| \[\[) | this page redirects to`),
  toClass: /\bredirect(?:Msg|Text)\b/,
  from: starting("(?:redirected from|weitergeleitet von)"),
  fromClass: /\bmw-redirectedfrom\b/,
};
/** A stub has its heading, the notice and the link, and what the skin adds. */
const MAX_STUB_LENGTH = 300;

const isWithin = ({ box }: TextBlock, name: RegExp): boolean =>
  closest(box, ({ attribs }) => name.test(`${attribs.id ?? ""} ${attribs.class ?? ""}`)) !== undefined;

function isWiki({ document: { all }, declared, url }: PageParts): boolean {
  if (/wiki/i.test(`${declared("generator")} ${url}`)) return true;
  return all("a").some(({ attribs }) => attribs.href !== undefined && WIKI_LINK.test(attribs.href));
}

function findLastChange(blocks: TextBlock[]): string | undefined {
  for (const block of blocks.toReversed()) {
    const found = block.text.length <= 2 * MAX_LINE_LENGTH ? findDate(block.text) : undefined;
    if (found && (LAST_CHANGE.wording.test(block.text) || isWithin(block, LAST_CHANGE.name))) return found.date;
  }
  return undefined;
}

/** The name and the target of a page that is nothing but a redirect. */
function readRedirectStub({ blocks, text, title, resolve }: PageParts): Labelled | undefined {
  if (text.length > MAX_STUB_LENGTH) return undefined;
  const notice = blocks.findLastIndex((block) => REDIRECT.to.test(block.text) || isWithin(block, REDIRECT.toClass));
  const link =
    notice < 0
      ? undefined
      : blocks
          .slice(notice, notice + 2)
          .map(firstLink)
          .find(Boolean);
  const target = resolve(link?.href);
  return target ? { label: title, pages: [target] } : undefined;
}

/** The name of the redirect under whose address a wiki shows this page. */
function findRedirectName(blocks: TextBlock[]): string | undefined {
  const isNotice = (block: TextBlock): boolean => REDIRECT.from.test(block.text) || isWithin(block, REDIRECT.fromClass);
  const notice = blocks.find((block) => firstLink(block)?.href.includes("redirect=no") && isNotice(block));
  return notice && firstLink(notice)?.text.trim();
}

export function readWiki(page: PageParts, canonical: string | undefined): Wiki | undefined {
  if (!isWiki(page)) return undefined;
  const { blocks, main, url } = page;
  const stub = readRedirectStub(page);
  const name = findRedirectName(blocks);
  return {
    lastChange: findLastChange(blocks.filter((_, index) => !main.teasers[index])),
    redirect: stub ?? (name ? { label: name, pages: [canonical ?? url] } : undefined),
    isStub: stub !== undefined,
  };
}
