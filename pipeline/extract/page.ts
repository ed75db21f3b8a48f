import { parseDocument } from "./document.ts";
import { layOut } from "./flow.ts";
import { kindOf } from "./kind.ts";
import { detectLanguage } from "./language.ts";
import { readAddresses } from "./links.ts";
import { findMainText } from "./main-text.ts";
import { readDeclarations, readMetaTags } from "./meta.ts";
import { findHeadline, readNaming } from "./naming.ts";
import { findObstacle } from "./obstacle.ts";
import { findPublicationDate } from "./published.ts";
import { openingOf, quotableDescription } from "./quotable.ts";
import { isPaywalled, readSchema } from "./schema.ts";
import { chooseTitle } from "./title.ts";
import type { PageSource, ParsedPage } from "./types.ts";

export function parsePage(source: PageSource): ParsedPage {
  const { url } = source;
  const document = parseDocument(source);
  const declared = readDeclarations(document);
  const schema = readSchema(document);

  const layout = layOut(document);
  const { blocks } = layout;
  const naming = readNaming(document, declared, blocks, url);
  const headlineIndex = findHeadline(blocks, naming);
  const headline = blocks[headlineIndex];
  const main = findMainText(layout, { headline: headlineIndex, kind: kindOf(document, declared, schema, url) });

  const passages = main.blocks.map((block) => block.text);
  const text = passages.join("\n");
  const title = chooseTitle({ naming, blocks, main: main.blocks, headline, url });
  const [description = ""] = declared("description", "og:description", "twitter:description");
  const { lang, "xml:lang": xmlLang } = document.all("html")[0]?.attribs ?? {};

  return {
    title,
    description,
    headings: main.blocks.filter((block) => block.level > 0).map((block) => block.text),
    text,
    quotable: {
      description: quotableDescription(description, { title, text, blocks }),
      opening: openingOf(main.blocks, title, headline),
    },
    language: detectLanguage(
      [...passages, description, naming.titles[0] ?? ""],
      lang ?? xmlLang ?? declared("content-language")[0],
    ),
    date: findPublicationDate({ declared, schema, url, blocks, excluded: main.excluded, headline: headlineIndex }),
    ...readAddresses(document, url),
    meta: readMetaTags(document),
    paywalled: isPaywalled(schema),
    obstacle: findObstacle({
      document,
      declared,
      blocks,
      main,
      text,
      description,
      statedTitle: naming.titles[0] ?? "",
      headline: headline?.text,
    }),
  };
}
