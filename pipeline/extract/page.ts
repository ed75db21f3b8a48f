import { type PageDocument, parseDocument } from "./document.ts";
import { layOut } from "./flow.ts";
import { findForward } from "./forward.ts";
import { kindOf } from "./kind.ts";
import { detectLanguage, passagesOf } from "./language.ts";
import { isProse, type TextBlock } from "./layout.ts";
import { readAddresses } from "./links.ts";
import { readPostList } from "./lists/list-page.ts";
import { readOwnLabels } from "./lists/own-labels.ts";
import { readMail } from "./mail.ts";
import { findMainText } from "./main-text/find.ts";
import { type Declared, readDeclarations, readMetaTags } from "./meta.ts";
import { findHeadline, readNaming } from "./naming.ts";
import { findObstacle } from "./obstacle.ts";
import { findPublicationDate } from "./published.ts";
import { quotableOf } from "./quotable.ts";
import { resolverOf } from "./resolve.ts";
import { isPaywalled, readSchema } from "./schema.ts";
import { findTeasers, repeatsAny, withoutTeasers } from "./teasers.ts";
import { readTitles } from "./title.ts";
import type { PageSource, ParsedPage } from "./types.ts";
import { readWiki } from "./wiki.ts";

/** The teasers for the addresses that pass `isLeftOut` count neither as text nor for the excerpt. */
export function parsePage(source: PageSource, isLeftOut?: (address: string) => boolean): ParsedPage {
  const { url } = source;
  const document = parseDocument(source);
  const declared = readDeclarations(document);
  const schema = readSchema(document);
  const resolve = resolverOf(document, url);
  const addresses = readAddresses(document, resolve);

  const layout = layOut(document);
  const { blocks } = layout;
  const naming = readNaming(document, declared, blocks, url);
  const [statedTitle = ""] = naming.titles;
  const [statedDescription = ""] = declared("description", "og:description", "twitter:description");
  const hints = { headline: findHeadline(blocks, naming), kind: kindOf(document, declared, schema, url) };
  const found = findMainText(layout, hints);
  const page = { document, declared, schema, naming, blocks, url, resolve, ...addresses, ...hints, main: found };

  // Of a message only the body is the page's text, and of listed posts only the titles.
  const mail = readMail(blocks, found, statedTitle);
  const posts = mail ? undefined : readPostList(page);
  const whole = mail?.main ?? (posts ? { ...found, blocks: posts.kept, isFallback: posts.kept.length === 0 } : found);

  const teasers = findTeasers(blocks, whole.blocks, statedTitle, resolve);
  const leftOut = teasers.filter((teaser) => isLeftOut?.(teaser.url));
  const main = { ...whole, blocks: withoutTeasers(whole.blocks, leftOut) };
  const list = posts && { ...posts, own: withoutTeasers(posts.own, leftOut) };
  const description = repeatsAny(statedDescription, leftOut) ? "" : statedDescription;
  const own = list?.own ?? main.blocks;
  const text = textsOf(main.blocks).join("\n");
  const shown = blocks[hints.headline];
  const headline = shown && list?.quoted.includes(shown) ? undefined : shown;
  const titles = readTitles({ naming, blocks, main: own, headline, description, url });
  const { title } = titles;
  const wiki = readWiki({ ...page, text, title });
  const published = list ? undefined : (mail?.date ?? findPublicationDate({ ...page, excluded: found.excluded }));
  const date = published ?? wiki?.lastChange;

  return {
    ...titles,
    description,
    headings: textsOf(own.filter(({ level }) => level > 0)),
    text,
    labels: list ? [] : readOwnLabels(document),
    quotable: quotableOf({ description, title, statedTitle, headline, text, blocks, main, list }),
    ...detectLanguage(
      [...passagesOf([...main.blocks, ...(list?.quoted.filter(isProse) ?? [])]), description, statedTitle],
      statedLanguage(page),
    ),
    date,
    ...addresses,
    teased: [...new Set(teasers.map((teaser) => teaser.url))],
    refresh: findForward(document, source, resolve, text),
    labelled: wiki?.redirect ?? list?.labelled,
    meta: readMetaTags(document),
    paywalled: isPaywalled(schema),
    obstacle: findObstacle({
      ...page,
      main,
      text,
      description,
      statedTitle,
      headline: headline?.text,
      date,
      list,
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
