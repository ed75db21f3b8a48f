import { type Declared, readDeclarations } from "./declarations.ts";
import { type PageDocument, parseDocument } from "./document.ts";
import { layOut } from "./flow.ts";
import { findForward } from "./forward.ts";
import { detectLanguage, passagesOf } from "./language.ts";
import { isProse, type TextBlock } from "./layout.ts";
import { readAddresses } from "./links.ts";
import { readOwnLabels, readPostList } from "./lists/list-page.ts";
import { readMail } from "./mail.ts";
import { findMainText, minorTextOf } from "./main-text/find.ts";
import { findHeadline, readNaming } from "./naming.ts";
import { findObstacle } from "./obstacle.ts";
import { findPublicationDate } from "./published.ts";
import { quotableOf } from "./quotable.ts";
import { resolverOf } from "./resolve.ts";
import { findPresented, repeatsAny } from "./teasers.ts";
import { readTitles } from "./title.ts";
import type { PageSource, ParsedPage } from "./types.ts";
import { readWiki } from "./wiki.ts";

export function parsePage(source: PageSource): ParsedPage {
  const { url } = source;
  const document = parseDocument(source);
  const declarations = readDeclarations(document, url);
  const { declared, kind, meta, paywalled } = declarations;
  const resolve = resolverOf(document, url);
  const addresses = readAddresses(document, resolve);

  const layout = layOut(document);
  const { blocks } = layout;
  const naming = readNaming(document, declared, blocks, url);
  const [statedTitle = ""] = naming.titles;
  const [statedDescription = ""] = declared("description", "og:description", "twitter:description");
  const hints = { headline: findHeadline(blocks, naming), kind };
  const presented = findPresented({ ...layout, ...hints, ...addresses, url, resolve, title: statedTitle });
  const { teasers, teaserAt } = presented;
  if (teaserAt[hints.headline]) hints.headline = -1;
  const found = findMainText(layout, hints, presented);
  // Of a message only the body is the page's text.
  const mail = readMail(blocks, found, statedTitle);
  const main = mail?.main ?? found;
  const page = { document, declared, naming, ...layout, url, resolve, ...addresses, ...hints, main, teasers };

  const list = mail ? undefined : readPostList(page);
  const text = textsOf(main.blocks).join("\n");
  const listed = blocks.filter((_, index) => teaserAt[index] || main.excluded[index] === "links");
  const description = repeatsAny(statedDescription, listed, `${statedTitle} ${text}`) ? "" : statedDescription;
  const headline = blocks[hints.headline];
  const titles = readTitles({ naming, blocks, main: main.blocks, headline, description, url });
  const { title } = titles;
  const wiki = readWiki({ ...page, text, title });
  const published = list ? undefined : (mail?.date ?? findPublicationDate({ ...page, declarations, title }));
  const date = published ?? wiki?.lastChange;

  return {
    ...titles,
    description,
    headings: textsOf(main.blocks.filter(({ level }) => level > 0)),
    text,
    minorText: minorTextOf(layout, main, presented),
    listedText: main.isOverview
      ? textsOf(blocks.filter((_, index) => ["teaser", "links"].includes(main.excluded[index] ?? ""))).join("\n")
      : "",
    labels: readOwnLabels(blocks.filter((_, index) => !teaserAt[index])),
    quotable: quotableOf({ description, title, statedTitle, headline, text, blocks, main }),
    ...detectLanguage(
      [...passagesOf([...main.blocks, ...(main.isOverview ? listed.filter(isProse) : [])]), description, statedTitle],
      statedLanguage(page),
    ),
    date,
    ...addresses,
    refresh: findForward(document, source, resolve, text),
    labelled: wiki?.redirect ?? list?.labelled,
    meta,
    paywalled,
    obstacle: findObstacle({
      ...page,
      text,
      description,
      statedTitle,
      headline,
      date,
      isListPage: list?.isListPage ?? false,
      isRedirectStub: wiki?.isStub ?? false,
    }),
  };
}

function statedLanguage({ document, declared }: { document: PageDocument; declared: Declared }): string | undefined {
  const { lang, "xml:lang": xmlLang } = document.all("html")[0]?.attribs ?? {};
  return lang ?? xmlLang ?? declared("content-language")[0];
}

function textsOf(blocks: TextBlock[]): string[] {
  return blocks.map(({ text }) => text);
}
