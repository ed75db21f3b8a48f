import { parseDocument } from "./document.ts";
import { layOut } from "./flow.ts";
import { findForward } from "./forward.ts";
import { kindOf } from "./kind.ts";
import { detectLanguage } from "./language.ts";
import type { Block } from "./layout.ts";
import { readAddresses } from "./links.ts";
import { findMainText } from "./main-text/find.ts";
import { readDeclarations, readMetaTags } from "./meta.ts";
import { findHeadline, readNaming } from "./naming.ts";
import { findObstacle } from "./obstacle.ts";
import { findPublicationDate } from "./published.ts";
import { openingOf, quotableDescription } from "./quotable.ts";
import { resolverOf } from "./resolve.ts";
import { isPaywalled, readSchema } from "./schema.ts";
import { chooseTitle } from "./title.ts";
import type { PageSource, ParsedPage } from "./types.ts";

export function parsePage(source: PageSource): ParsedPage {
  const { url } = source;
  const document = parseDocument(source);
  const declared = readDeclarations(document);
  const resolve = resolverOf(document, url);
  const schema = readSchema(document);

  const layout = layOut(document);
  const { blocks } = layout;
  const naming = readNaming(document, declared, blocks, url);
  const hints = { headline: findHeadline(blocks, naming), kind: kindOf(document, declared, schema, url) };
  const headline = blocks[hints.headline];
  const main = findMainText(layout, hints);

  const text = textsOf(main.blocks).join("\n");
  const [statedTitle = ""] = naming.titles;
  const title = chooseTitle({ naming, blocks, main: main.blocks, headline, url });
  const [description = ""] = declared("description", "og:description", "twitter:description");
  const passages = [...textsOf(main.blocks.filter(({ box }) => !box.inCode)), description, statedTitle];
  const { lang, "xml:lang": xmlLang } = document.all("html")[0]?.attribs ?? {};

  return {
    title,
    description,
    headings: textsOf(main.blocks.filter(({ level }) => level > 0)),
    text,
    quotable: {
      description: quotableDescription(description, { title: `${title} ${statedTitle}`, text, blocks }),
      opening: openingOf(main, title, headline),
    },
    language: detectLanguage(passages, lang ?? xmlLang ?? declared("content-language")[0]),
    date: findPublicationDate({ declared, schema, url, blocks, excluded: main.excluded, headline: hints.headline }),
    ...readAddresses(document, resolve),
    refresh: findForward(document, source, resolve, text),
    meta: readMetaTags(document),
    paywalled: isPaywalled(schema),
    obstacle: findObstacle({
      document,
      declared,
      blocks,
      main,
      text,
      description,
      statedTitle,
      headline: headline?.text,
    }),
  };
}

function textsOf(blocks: Block[]): string[] {
  return blocks.map(({ text }) => text);
}
