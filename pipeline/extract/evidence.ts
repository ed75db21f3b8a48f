import type { PageDocument } from "./document.ts";
import type { TextBlock } from "./layout.ts";
import type { PostList } from "./lists/list-page.ts";
import type { MainText } from "./main-text/find.ts";
import { partsOfTitle } from "./naming.ts";

/** What the tests for obstacles look at. */
export type PageEvidence = {
  document: PageDocument;
  url: string;
  /** Every block of the page, in the main text or not. */
  blocks: TextBlock[];
  main: MainText;
  text: string;
  description: string;
  /** The title as the page states it. */
  statedTitle: string;
  headline: string | undefined;
  date: string | undefined;
  list: PostList | undefined;
  isRedirectStub: boolean;
};

/** The parts of the title, and the headline. */
export function namesOf({ statedTitle, headline = "" }: PageEvidence): string[] {
  return [...partsOfTitle(statedTitle), headline];
}
