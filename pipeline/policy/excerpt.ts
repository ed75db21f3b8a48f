const ELLIPSIS = "…";
/** Stopping at a sentence or a word is worth giving up this share of the room, and no more. */
const MAX_UNUSED = 0.5;
/** More than any grapheme needs to tell whether it goes on behind the limit. */
const LOOKAHEAD = 32;

const SENTENCE_END = /[.!?…।؟]["'“”‘’«»)\]]*(?= [^\p{Ll}\p{N}\p{M}])|[。！？][」』）]*(?![\p{M}\u200c\u200d])/gu;
/** A full stop after an ordinal, an initial or a usual abbreviation ends no sentence. */
const ABBREVIATION =
  /(?:^|[ (.-])(?:\d{1,2}|\p{L}|Abs|Co|Dipl|Dr|Fr|Hr|Inc|Ing|Jr|Ltd|Mio|Mrd|Mrs?|Ms|No|Nr|Prof|St|Str|Tel|bspw|bzw|ca|evtl|ggf|inkl|sog|vgl|vs|zzgl)\.$/u;
const DANGLING = /[ ,;:.…·|/([„–—-]+$/u;

let graphemes: Intl.Segmenter | undefined;

/** Shortens text to at most `limit` UTF-16 units, the ellipsis included, ending at a sentence or else at a word. */
export function cutExcerpt(text: string, limit: number): string {
  const plain = text.replace(/\s+/g, " ").trim();
  if (plain.length <= limit) return plain;
  if (limit <= ELLIPSIS.length) return "";

  const start = plain.slice(0, limit + LOOKAHEAD);
  const sentenceEnd = lastSentenceEnd(start, limit);
  if (sentenceEnd >= limit * (1 - MAX_UNUSED)) return start.slice(0, sentenceEnd);

  const kept = start.slice(0, lastWordEnd(start, limit - ELLIPSIS.length)).replace(DANGLING, "");
  return kept && kept + ELLIPSIS;
}

function lastSentenceEnd(text: string, room: number): number {
  let last = 0;
  for (const match of text.matchAll(SENTENCE_END)) {
    const end = match.index + match[0].length;
    if (end > room) break;
    if (!ABBREVIATION.test(text.slice(Math.max(0, end - 8), end))) last = end;
  }
  return last;
}

/** Scripts that use no spaces, and words longer than the room, are cut between two graphemes. */
function lastWordEnd(text: string, room: number): number {
  const space = text.lastIndexOf(" ", room);
  const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
  if (space > 0 && (space >= room * (1 - MAX_UNUSED) || !unspaced.test(text.slice(space, room)))) return space;
  graphemes ??= new Intl.Segmenter("und", { granularity: "grapheme" });
  return graphemes.segment(text).containing(room)?.index ?? 0;
}
