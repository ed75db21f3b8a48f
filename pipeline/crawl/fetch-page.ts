/** One request for a page or document, and what its answer amounts to. */
import { type Client, isChallenge, isRedirect, type Meter, redirectTarget } from "../net/client.ts";
import { type Answer, addressInHeader, firstHeader, isHtml, type Validators, validatorsOf } from "../net/exchange.ts";
import { bareHost, isPlaceholder, normalise } from "../policy/address.ts";
import { type Directives, headerDirectives, headerValues, mayIndex } from "../policy/directives.ts";
import { type DocumentType, documentTypeOfMedia } from "../policy/documents.ts";
import { ALLOWED, type Refusal, refuse, type Verdict } from "../policy/reasons.ts";
import { judgeStatus } from "../policy/status.ts";
import type { PageTask, ReadPage } from "../read/page.ts";
import type { Reader } from "../read/pool.ts";

export type FetchOptions = {
  client: Client;
  reader: Reader;
  /** What the worker needs beside the answer. */
  task: Omit<PageTask, "bytes" | "url" | "directives">;
  meter?: Meter;
  validators?: Validators;
  /** The address is taken for a file of this type, and asked for with HEAD. */
  documentType?: DocumentType;
};

type Declared = {
  validators: Validators;
  headerDirectives: Directives;
  /** Another address that it names as canonical. */
  canonical?: URL;
  /** It names a local or example host as canonical, which is ignored. */
  namesPlaceholder: boolean;
};

export type Unchanged = Declared & { kind: "unchanged" };
export type Content = Declared & { kind: "content"; page: ReadPage };
export type FoundDocument = Declared & { kind: "document"; type: DocumentType };
export type Fetched =
  | { kind: "refused"; refusal: Refusal; status?: number }
  // `validators` are those of a page that forwards by a refresh.
  | { kind: "redirect"; target: URL; validators?: Validators }
  | Unchanged
  | Content
  | FoundDocument;

const LINK = /<([^<>]*)>([^<]*)/g;
const HEAD_NOT_SUPPORTED = [405, 501];

function canonicalHeader({ headers, url }: Answer): URL | undefined {
  for (const [, target = "", parameters = ""] of headerValues(headers, "link").join().matchAll(LINK)) {
    if (/;\s*rel\s*=\s*("[^"]*\b)?canonical\b/i.test(parameters)) return normalise(addressInHeader(target), url);
  }
  return undefined;
}

function declaredBy(answer: Answer, bot: string, canonicalInHead?: string): Declared {
  const { url, headers } = answer;
  const named = [canonicalHeader(answer), canonicalInHead ? normalise(canonicalInHead) : undefined];
  const canonical = named.find((other) => other && other.href !== url.href);
  const namesPlaceholder = canonical !== undefined && bareHost(canonical) !== bareHost(url) && isPlaceholder(canonical);
  return {
    validators: validatorsOf(headers),
    headerDirectives: headerDirectives(headers, bot),
    canonical: namesPlaceholder ? undefined : canonical,
    namesPlaceholder,
  };
}

/** Whether the page itself lets it be indexed. A site's start page is indexed even if it is only a list or a menu. */
export function judgePage(
  found: Pick<Content, "kind" | "page"> | FoundDocument,
  now: number,
  isStartPage: boolean,
): Verdict {
  if (found.kind === "document") return mayIndex(found.headerDirectives, now);
  const { directives, obstacle, paywalled, entry } = found.page;
  const verdict = mayIndex(directives, now);
  if (!verdict.allowed || !obstacle) return verdict;
  // Of a paywalled page only title and description are wanted, so it needs no text.
  if (obstacle === "empty" && paywalled && entry.title) return ALLOWED;
  return isStartPage && ["archive", "navigation"].includes(obstacle) ? ALLOWED : refuse(obstacle);
}

/** A challenge or a redirect, which mean the same for a page and a document. */
function diversionIn(answer: Answer): Fetched | undefined {
  const { status } = answer;
  if (isChallenge(answer)) return { kind: "refused", refusal: refuse("challenge", `status ${status}`), status };
  if (!isRedirect(answer)) return undefined;
  const target = redirectTarget(answer);
  return target instanceof URL ? { kind: "redirect", target } : { kind: "refused", refusal: target, status };
}

async function getPage(url: URL, options: FetchOptions): Promise<Fetched> {
  const { client, meter, validators, task } = options;
  const answer = await client.get(url, { kind: "page", validators, meter });
  if (!answer.allowed) {
    const { answer: dropped, ...refusal } = answer;
    const type = documentTypeOfMedia(dropped?.mediaType ?? "");
    return dropped && type
      ? { kind: "document", type, ...declaredBy(dropped, task.bot) }
      : { kind: "refused", refusal };
  }
  const { status, headers, body, encoding, charset } = answer;
  const refused = (refusal: Refusal): Fetched => ({ kind: "refused", refusal, status });
  const diversion = diversionIn(answer);
  if (diversion) return diversion;
  if (status === 304 && (validators?.etag || validators?.lastModified)) {
    return { kind: "unchanged", ...declaredBy(answer, task.bot) };
  }

  const verdict = judgeStatus(status);
  if (!verdict.allowed && body.length === 0) return refused(verdict);
  const page = await options.reader.page({
    ...task,
    bytes: body,
    encoding,
    url: url.href,
    charset,
    refreshHeader: firstHeader(headers, "refresh"),
    directives: headerDirectives(headers, task.bot),
  });
  if ("obstacle" in page && page.obstacle === "challenge") return refused(refuse("challenge", `status ${status}`));
  if (!verdict.allowed) return refused(verdict);
  if ("reason" in page) return refused(page);

  const refresh = page.refresh && !page.directives.nofollow ? normalise(page.refresh) : undefined;
  if (refresh && refresh.href !== url.href) {
    return { kind: "redirect", target: refresh, validators: validatorsOf(headers) };
  }
  return { kind: "content", page, ...declaredBy(answer, task.bot, page.canonical) };
}

async function headDocument(url: URL, expected: DocumentType, options: FetchOptions): Promise<Fetched> {
  const { client, meter, task } = options;
  const answer = await client.get(url, { kind: "document", meter });
  if (!answer.allowed) return { kind: "refused", refusal: answer };
  const { status, mediaType = "" } = answer;
  const diversion = diversionIn(answer);
  if (diversion) return diversion;
  // The file must not be downloaded, so without HEAD the link is all there is to go by.
  if (HEAD_NOT_SUPPORTED.includes(status)) return { kind: "document", type: expected, ...declaredBy(answer, task.bot) };
  const verdict = judgeStatus(status);
  if (!verdict.allowed) return { kind: "refused", refusal: verdict, status };
  if (isHtml(answer)) return getPage(url, options);
  if (/^(image|audio|video)\//.test(mediaType))
    return { kind: "refused", refusal: refuse("not-html", mediaType), status };
  return { kind: "document", type: documentTypeOfMedia(mediaType) ?? expected, ...declaredBy(answer, task.bot) };
}

export function fetchPage(url: URL, options: FetchOptions): Promise<Fetched> {
  return options.documentType ? headDocument(url, options.documentType, options) : getPage(url, options);
}
