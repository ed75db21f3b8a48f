/** Takes out of a page's running text what may not be stored: contact data, and quotations of removed pages. */
import { normalise } from "../policy/address.ts";
import { withoutContactData } from "../policy/contact-data.ts";
import { pageWordsOf } from "./likeness.ts";
import {
  AFTER_TITLE,
  cutPassages,
  excerptWithout,
  isQuotation,
  type Passage,
  type Quotation,
  runsFound,
  searchIn,
} from "./quotations.ts";
import { addressMark, findOriginal, type Trace } from "./traces.ts";
import { toWordSet } from "./words.ts";

type Texts = {
  title: string;
  description: string;
  headings: string[];
  /** A line for each block. */
  text: string;
  quotable: { description: string; passages: { text: string }[] };
  links: string[];
};

type Known = { traces?: Trace[]; isStartPage?: boolean };

const MAX_SENTENCE = 400;

/** A title that fills half of its line, or opens it before a colon or dash, is an item of a list. In a longer line it is part of the page's own sentence. */
function standsAlone(text: string, { start, end }: Passage): boolean {
  const length = end - start;
  const before =
    text
      .slice(Math.max(0, start - length - 1), start)
      .split("\n")
      .at(-1) ?? "";
  const after = text.slice(end, end + length + 1).split("\n")[0] ?? "";
  return before.length + after.length <= length || (before === "" && AFTER_TITLE.test(after));
}

function quotationsIn({ title, description, text, links }: Texts, traces: Trace[]): Quotation[] {
  const whole = `${text}\n${description}`;
  const [search, inTitle] = [searchIn(whole), searchIn(title)];
  let linked: Set<string> | undefined;
  return traces.flatMap(({ quotable, address }): Quotation[] => {
    if (!quotable) return [];
    const found = quotable.runs.filter((run) => search.runs.has(run)).length;
    if (isQuotation(found, quotable)) return [{ quotable, withExcerpt: true }];
    const isListed =
      quotable.titleAlone && search.titles(quotable).some((passage) => found > 0 || standsAlone(whole, passage));
    if (!isListed || inTitle.titles(quotable).length > 0) return [];
    linked ??= new Set(links.flatMap((link) => normalise(link)?.href ?? []).map(addressMark));
    return linked.has(address) ? [{ quotable, withExcerpt: found > 0 }] : [];
  });
}

/** A quotation may go on past the excerpt or stop short of a whole run, so its last sentence goes as a whole. */
function textWithout(text: string, quotations: Quotation[]): string {
  const search = searchIn(text);
  const toSentenceEnd = ({ start, end }: Passage): Passage => ({
    start,
    end: end + text.slice(end, end + MAX_SENTENCE).search(/[.!?…](\s|$)|\n|$/),
  });
  const passages = quotations.flatMap(({ quotable, withExcerpt }) =>
    withExcerpt
      ? [...search.titles(quotable), ...runsFound(search, quotable).map(toSentenceEnd)]
      : search.titles(quotable).filter((passage) => standsAlone(text, passage)),
  );
  return cutPassages(text, passages);
}

function changed<T extends Texts>(page: T, inText: (text: string) => string, inExcerpt = inText): T {
  const { description, headings, text, quotable } = page;
  return {
    ...page,
    description: inText(description),
    headings: headings.map(inText),
    text: inText(text),
    quotable: {
      ...quotable,
      description: inExcerpt(quotable.description),
      passages: quotable.passages.map((passage) => ({ ...passage, text: inExcerpt(passage.text) })),
    },
  };
}

/** A copy has to stay as it is, so that the store recognises it and keeps it out as a whole. */
export function isCopy(page: Texts, { traces = [], isStartPage }: Known): boolean {
  if (isStartPage || traces.length === 0) return false;
  return findOriginal(traces, pageWordsOf({ title: page.title, words: toWordSet(page) })) !== undefined;
}

export function scrubPage<T extends Texts>(parsed: T, known: Known): T {
  const { traces = [] } = known;
  const page = { ...changed(parsed, withoutContactData), title: withoutContactData(parsed.title) };
  const quotations = traces.length > 0 ? quotationsIn(page, traces) : [];
  if (quotations.length === 0 || isCopy(page, known)) return page;
  return changed(
    page,
    (text) => textWithout(text, quotations),
    (excerpt) => excerptWithout(excerpt, quotations),
  );
}
