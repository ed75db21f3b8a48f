import type { Resolver } from "./addresses.ts";
import type { Declarations } from "./declarations.ts";
import type { PageDocument } from "./document.ts";
import type { Layout } from "./layout.ts";
import type { MainText } from "./main-text/find.ts";
import type { Naming } from "./naming.ts";

/** What is known of a page once its main text has been found. Its date, its labels and its obstacle follow from this. */
export type PageParts = Layout &
  Declarations & {
    url: string;
    document: PageDocument;
    resolve: Resolver;
    links: string[];
    naming: Naming;
    /** As the page states it, and without the site's name. */
    statedTitle: string;
    title: string;
    /** The index of the block that shows the title, or -1. */
    headline: number;
    main: MainText;
    text: string;
    description: string;
  };
