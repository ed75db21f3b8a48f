/** Pages that send their visitor on: by a refresh, or by a script that names the address. */

import type { Resolver } from "./addresses.ts";
import { ownText, type PageDocument } from "./document.ts";
import type { PageSource } from "./types.ts";

/** A later refresh reloads or moves on from a page that is meant to be read. */
const MAX_REFRESH_SECONDS = 10;
/** HTML §4.2.5.3: a delay, a separator, and an address with or without `url=` and quotes. */
const REFRESH = /^\s*(\d+)(?:\.[\d.]*)?[\s;,]+(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.+))/is;

/** A page that forwards says no more than "If nothing happens, click here". */
const MAX_TEXT_LENGTH = 200;
const MAX_SCRIPTS = 5;
const MAX_SCRIPT_LENGTH = 2000;
/** `location = "…"`, `location.href = "…"`, `location.replace("…")`. Only the old query and fragment may be appended. */
const ASSIGNMENT =
  /(?<![\w$])(?<!(?:var|let|const) )location(?:(?:\.href)?\s*=|\.(?:replace|assign)\s*\()\s*(\\?["'`])((?:[^"'`\\$\n]|\\\/)+)\1(?!\s*\+(?!\s*(?:\w+\.)?location\.(?:hash|search)))/g;
const COMMENT = /\/\*.*?\*\/|(?<=^|[\s;])\/\/[^\n]*/gs;
/** Such a script forwards only some visitors, or only when they act. */
const CONDITIONAL = /\b(?:if|switch|case)\b|&&|["'.](?:on)?(?:click|submit|change|key\w+)\b/;

function refreshTarget(value: string | undefined): string | undefined {
  const [, seconds, ...quotings] = REFRESH.exec(value ?? "") ?? [];
  return Number(seconds) <= MAX_REFRESH_SECONDS ? quotings.find(Boolean) : undefined;
}

function metaRefresh({ $, all }: PageDocument): string | undefined {
  const tag = all("meta").find(({ attribs }) => attribs["http-equiv"]?.trim().toLowerCase() === "refresh");
  // Inside noscript it leads to a plea for JavaScript, and most visitors stay where they are.
  return tag && $(tag).closest("noscript").length === 0 ? tag.attribs.content : undefined;
}

function scriptTarget(document: PageDocument): string | undefined {
  const { all } = document;
  if (all("frame").length > 0) return undefined;
  const scripts = [...all("script").map(ownText), all("body")[0]?.attribs.onload ?? ""]
    .filter((script) => script.length <= MAX_SCRIPT_LENGTH && script.includes("location"))
    .slice(0, MAX_SCRIPTS)
    .map((script) => script.replace(COMMENT, ""));
  for (const script of scripts) {
    const targets = new Set(script.matchAll(ASSIGNMENT).map(([, , target = ""]) => target.replaceAll("\\/", "/")));
    if (targets.size === 0 || waitsForVisitor(script, document)) continue;
    // A choice between several, as by the browser's language, ends with the one for everybody else.
    if (!CONDITIONAL.test(script) || (targets.size > 1 && /\belse\b|\bdefault:/.test(script)))
      return [...targets].at(-1);
  }
  return undefined;
}

/** The script defines a function that a button or a link calls. */
function waitsForVisitor(script: string, { select }: PageDocument): boolean {
  return script.includes("function") && select('[onclick], [onchange], [onsubmit], [href^="javascript:"]').length > 0;
}

/** `text` is the page's main text: a script counts only where there is nothing to read. */
export function findForward(
  document: PageDocument,
  { url, refreshHeader }: PageSource,
  resolve: Resolver,
  text: string,
): string | undefined {
  const target =
    refreshTarget(refreshHeader) ??
    refreshTarget(metaRefresh(document)) ??
    (text.length <= MAX_TEXT_LENGTH ? scriptTarget(document) : undefined);
  const address = resolve(target);
  return address === resolve(url) ? undefined : address;
}
