/** A page's bytes to its title, its own text, its date and its links. No script is run and no style sheet loaded. */

import { resolverOf } from "./addresses.ts";
import { readDeclarations } from "./declarations.ts";
import { repeatsAny } from "./description.ts";
import { parseDocument } from "./document.ts";
import { layOut } from "./flow.ts";
import { findForward } from "./forward.ts";
import { detectLanguage, passagesOf } from "./language.ts";
import { isProse, measureLayout, type TextBlock } from "./layout.ts";
import { readAddresses } from "./links.ts";
import { readOwnLabels, readPostList } from "./list-page.ts";
import { readMail } from "./mail.ts";
import { findMainText, minorTextOf } from "./main-text/find.ts";
import { findHeadline, readNaming } from "./naming.ts";
import { findObstacle } from "./obstacle.ts";
import type { PageParts } from "./parts.ts";
import { findPublicationDate } from "./published.ts";
import { quotableOf } from "./quotable.ts";
import { findTeasers } from "./teasers.ts";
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

  const flow = layOut(document);
  const { blocks } = flow;
  const naming = readNaming(document, declared, blocks, url);
  const [statedTitle = ""] = naming.titles;
  const layout = measureLayout(flow, findHeadline(blocks, naming), kind);
  const teasers = findTeasers({ ...addresses, ...layout, url, resolve }, statedTitle);
  // On a blog's start page, the first heading is that of a post.
  if (teasers[layout.headline]) layout.headline = -1;
  const found = findMainText(layout, teasers, { url, resolve });
  // Of a message only the body is the page's text.
  const mail = readMail(blocks, found, statedTitle);
  const main = mail?.main ?? found;
  const text = joined(main.blocks);

  const listed = blocks.filter((_, index) => teasers[index] || main.excluded[index] === "links");
  const [stated = ""] = declared("description", "og:description", "twitter:description");
  const description = repeatsAny(stated, listed, `${statedTitle} ${text}`) ? "" : stated;
  const headline = blocks[layout.headline];
  const titles = readTitles({ naming, blocks, main: main.blocks, headline, description, url });
  const wordings = { statedTitle, title: titles.title, description, text };
  const page: PageParts = {
    ...layout,
    ...declarations,
    ...addresses,
    ...wordings,
    url,
    document,
    resolve,
    naming,
    main,
  };

  const list = mail ? undefined : readPostList(page);
  const wiki = readWiki(page, addresses.canonical);
  const date = (list ? undefined : (mail?.date ?? findPublicationDate(page))) ?? wiki?.lastChange;
  const { lang, "xml:lang": xmlLang } = document.all("html")[0]?.attribs ?? {};
  const passages = passagesOf([...main.blocks, ...(main.isOverview ? listed.filter(isProse) : [])]);
  return {
    ...titles,
    ...addresses,
    ...detectLanguage([...passages, description, statedTitle], lang ?? xmlLang ?? declared("content-language")[0]),
    description,
    headings: main.blocks.filter(({ level }) => level > 0).map((block) => block.text),
    text,
    minorText: minorTextOf(layout, main),
    listedText: main.isOverview ? joined(listed) : "",
    labels: readOwnLabels(page),
    quotable: quotableOf({ ...wordings, headline, blocks, main }),
    date,
    refresh: findForward(document, source, resolve, text),
    labelled: wiki?.redirect ?? list?.labelled,
    meta,
    paywalled,
    obstacle: findObstacle({
      ...page,
      date,
      isListPage: list?.isListPage ?? false,
      isRedirectStub: wiki?.isStub ?? false,
    }),
  };
}

function joined(blocks: TextBlock[]): string {
  return blocks.map(({ text }) => text).join("\n");
}
