import { isHidden } from "../flow.ts";
import type { Box } from "../layout.ts";
import { remembering } from "../remembering.ts";
import { CONTENT_CLASS, MISLEADING_CLASS, PART_OF_TEXT, SIGNALS, type Signal, type SignalName } from "./signals.ts";

export type KnownSignal = Signal & { name: SignalName };

/** What the markup of one element says about it. */
export type Mark = { signal?: KnownSignal; content: boolean };

const KNOWN: readonly KnownSignal[] = SIGNALS;
const HIDDEN: KnownSignal = { name: "hidden", trust: 0.2 };
const UNMARKED: Mark = { content: false };
/** Longer names are generated, or are the slug of a heading. */
const MAX_NAME_LENGTH = 80;

function indexBy(field: "tags" | "roles"): Map<string | undefined, KnownSignal> {
  return new Map(KNOWN.flatMap((signal) => signal[field]?.split(" ").map((key) => [key, signal] as const) ?? []));
}

const BY_TAG = indexBy("tags");
const BY_ROLE = indexBy("roles");
const wholeWords = (words: string): RegExp => new RegExp(`(?:^|-)(?:${words})(?:$|[-\\d])`);
const BY_WORDS = KNOWN.flatMap((signal) => (signal.words ? [{ signal, pattern: wholeWords(signal.words) }] : []));
const ANY_WORD = wholeWords(BY_WORDS.map(({ signal }) => signal.words).join("|"));

const markOfName = remembering((name): Mark => {
  const words = /[A-Z_]|--/.test(name) ? name.replace(/([a-z])(?=[A-Z])|[_-]+/g, "$1-").toLowerCase() : name;
  const isTelling = ANY_WORD.test(words) && !MISLEADING_CLASS.test(words);
  const signal = isTelling ? BY_WORDS.find(({ pattern }) => pattern.test(words))?.signal : undefined;
  return { signal, content: !signal && CONTENT_CLASS.test(words) };
});

/** Documentation tools make the id of a section from its heading, so it tells of the topic. */
export function isNamedAfterTopic({ tag, attribs, parent }: Box): boolean {
  if (/^h\d$/.test(parent?.tag ?? "")) return true;
  if (/^(?:h\d|dt|a)$/.test(tag) || /^(?:sect(?:ion|\d)|refsect\d|table|chapter)$/.test(attribs.class ?? ""))
    return true;
  return tag === "section" && !attribs.class && parent?.tag === "section";
}

export function isMainLandmark({ tag, attribs }: Box): boolean {
  return tag === "main" || attribs.role === "main";
}

export function markOf(box: Box): Mark {
  const { tag, attribs } = box;
  if (tag === "body" || tag === "html") return UNMARKED;
  const { role, id, itemprop, class: classes } = attribs;
  if (isMainLandmark(box) || itemprop === "articleBody") return { content: true };
  if (tag === "aside" && PART_OF_TEXT.aside.test(`${classes} ${role}`)) return UNMARKED;

  let signal = BY_TAG.get(tag) ?? BY_ROLE.get(role);
  let content = tag === "article";
  const names = classes?.split(/\s+/) ?? [];
  // WordPress adds a post's author, tags and categories to the classes of its box.
  if (names.includes("hentry")) return { signal, content };
  if (id && !isNamedAfterTopic(box)) names.push(id);
  for (const name of names) {
    const mark = name.length > MAX_NAME_LENGTH ? UNMARKED : markOfName(name);
    if (mark.signal && (!signal || mark.signal.trust < signal.trust)) signal = mark.signal;
    content ||= mark.content;
  }
  if (!signal && (isHidden(attribs) || attribs["aria-hidden"] === "true")) {
    const isFolded = PART_OF_TEXT.hidden.test(
      `${classes} ${id} ${role} ${attribs.hidden} ${box.parent?.attribs.class}`,
    );
    if (!isFolded) signal = HIDDEN;
  }
  return signal || content ? { signal, content } : UNMARKED;
}
