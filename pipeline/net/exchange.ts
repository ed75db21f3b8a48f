/** One request and its answer, within the limits of size and time. */
import { MIMEType } from "node:util";
import type { Dispatcher } from "undici";
import { codeOf, messageOf } from "../errors.ts";
import { type Headers, headerValues } from "../policy/directives.ts";
import { REQUEST, SECOND } from "../policy/limits.ts";
import { type Refusal, refuse } from "../policy/reasons.ts";
import type { Clock } from "./clock.ts";
import { unpack } from "./unpack.ts";

export type Validators = { etag?: string; lastModified?: string };

export type Answer = {
  allowed: true;
  url: URL;
  status: number;
  headers: Headers;
  /** Empty for an answer whose body is of no use. That of a page or a listing is still in its `encoding`. */
  body: Uint8Array;
  encoding?: string;
  /** Missing where the answer has no valid Content-Type. */
  mediaType?: string;
  charset?: string;
};

/** A refusal carries the `answer` where that was dropped at its headers, for not being HTML. */
export type Outcome = Answer | (Refusal & { answer?: Answer });

const KINDS = {
  page: { accept: "text/html,application/xhtml+xml;q=0.9,*/*;q=0.1", maxBytes: REQUEST.pageBytes },
  // Asked for with HEAD.
  document: { accept: "*/*", maxBytes: 0 },
  image: { accept: "image/png, image/jpeg, image/webp", maxBytes: REQUEST.imageBytes },
  listing: { accept: "application/xml,text/xml,*/*;q=0.5", maxBytes: REQUEST.sitemapBytes },
  // A script or a fragment of HTML.
  menu: { accept: "*/*", maxBytes: REQUEST.pageBytes },
  // Cut at the limit, not refused. The extra byte tells the reader that it was.
  text: { accept: "text/plain,*/*;q=0.5", maxBytes: REQUEST.robotsBytes + 1 },
} as const;

export type Kind = keyof typeof KINDS;

export type Exchange = {
  url: URL;
  kind: Kind;
  validators?: Validators;
  userAgent: string;
  clock: Clock;
  signal?: AbortSignal;
  /** Called with the status and Retry-After, even where the body then fails. */
  onStatus: (status: number, retryAfter: string | undefined) => void;
};

const HTML = ["text/html", "application/xhtml+xml"];
/** What a browser takes for a page when no type is declared (MIME Sniffing Standard, section 7.1). */
const OPENS_LIKE_HTML =
  /^[\s\ufeff]*<(?:!doctype html|!--|\?xml|(?:html|head|meta|script|title|style|body|frameset|table|div|font|h1|br|[abp])[\s>])/i;
const CHALLENGE_STATUSES = [403, 429, 503];
const SHORT_BODY_BYTES = 32 * 1024;
const NO_BODY = new Uint8Array();

export function firstHeader(headers: Headers, name: string): string | undefined {
  return headerValues(headers, name)[0];
}

/** undici reads headers as Latin-1, and servers write addresses in UTF-8. */
export function addressInHeader(value: string): string {
  return value.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

export function validatorsOf(headers: Headers): Validators {
  const usable = (name: string): string | undefined => /^[ -~]{1,200}$/.exec(firstHeader(headers, name) ?? "")?.[0];
  return { etag: usable("etag"), lastModified: usable("last-modified") };
}

function conditions({ etag, lastModified }: Validators = {}): Record<string, string> {
  // Apache appends the encoding to its ETags, and then does not recognise them.
  const tags = etag && new Set([etag, etag.replace(/-(gzip|br)"$/, '"')]);
  return {
    ...(tags && { "if-none-match": [...tags].join(", ") }),
    ...(lastModified && { "if-modified-since": lastModified }),
  };
}

export function isHtml({ mediaType = "" }: Answer): boolean {
  return HTML.includes(mediaType);
}

function contentType(headers: Headers): Pick<Answer, "mediaType" | "charset"> {
  const declared = headerValues(headers, "content-type").at(-1);
  // Most 304s have none, and an exception costs more than the rest of their handling.
  if (!declared) return {};
  try {
    const { essence, params } = new MIMEType(declared);
    return { mediaType: essence, charset: params.get("charset") ?? undefined };
  } catch {
    return {};
  }
}

function refusalFor(error: unknown, maxBytes: number): Refusal {
  const code = codeOf(error) ?? codeOf((error as AggregateError).errors?.[0]) ?? "";
  if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") return refuse("too-large", `over ${maxBytes} bytes`);
  if (/TIME(D)?OUT/.test(code)) return refuse("timeout", code);
  if (/CERT|UNABLE_TO_|SELF_SIGNED|HOSTNAME_MISMATCH|INVALID_CA/.test(code)) return refuse("bad-certificate", code);
  if (code === "UND_ERR_HEADERS_OVERFLOW") return refuse("bad-response", "the headers are too long");
  if (/^(E[A-Z_]+$|UND_ERR_SOCKET)/.test(code) && !code.startsWith("ERR_")) return refuse("unreachable", code);
  return refuse("bad-response", code || messageOf(error).slice(0, 80));
}

function isNoHtml(start: Buffer): boolean {
  const text = start.toString("utf8", 0, 1024);
  // A few bytes may be the beginning of any tag.
  return text.trim().length > "<!doctype html".length && !OPENS_LIKE_HTML.test(text);
}

/** Stops once it has more than `maxBytes`, or after the first chunk where `isUnwanted` says so. */
export async function readBody(
  body: AsyncIterable<Buffer>,
  maxBytes: number,
  isUnwanted?: (start: Buffer) => boolean,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes || (chunks.length === 1 && isUnwanted?.(chunk))) break;
  }
  return Buffer.concat(chunks);
}

/** robots.txt and its like are unpacked here. Workers unpack the rest. */
async function readText(answer: Answer, body: AsyncIterable<Buffer>): Promise<Outcome> {
  const { maxBytes } = KINDS.text;
  const bytes = await readBody(body, answer.encoding ? REQUEST.pageBytes : maxBytes);
  const text = unpack({ bytes, encoding: answer.encoding }, REQUEST.sitemapBytes);
  return "reason" in text
    ? refuse("bad-response", text.detail)
    : { ...answer, body: text.subarray(0, maxBytes), encoding: "" };
}

async function send(dispatcher: Dispatcher, request: Exchange, signal: AbortSignal): Promise<Outcome> {
  const { url, kind } = request;
  const { accept, maxBytes } = KINDS[kind];
  const response = await dispatcher.request({
    origin: url.origin,
    path: url.pathname + url.search,
    method: kind === "document" ? "HEAD" : "GET",
    signal,
    headers: {
      "user-agent": request.userAgent,
      accept,
      "accept-encoding": "gzip, br",
      ...conditions(request.validators),
    },
  });
  const { statusCode: status, headers, body } = response;
  body.on("error", () => {});
  request.onStatus(status, firstHeader(headers, "retry-after"));
  const answer: Answer = {
    allowed: true,
    url,
    status,
    headers,
    body: NO_BODY,
    ...contentType(headers),
    encoding: headerValues(headers, "content-encoding").join(),
  };
  if (status === 304 || kind === "document") {
    body.resume();
    return answer;
  }
  const length = Number(firstHeader(headers, "content-length"));

  if (status < 200 || status >= 300) {
    const mayBeChallenge = kind === "page" && CHALLENGE_STATUSES.includes(status);
    if (mayBeChallenge) return { ...answer, body: await readBody(body, maxBytes).catch(() => NO_BODY) };
    // Reading a short body to its end keeps the connection.
    if (length <= SHORT_BODY_BYTES) await body.dump({ limit: SHORT_BODY_BYTES }).catch(() => {});
    else body.destroy();
    return answer;
  }
  if (kind === "page" && answer.mediaType && !isHtml(answer)) {
    body.destroy();
    return { ...refuse("not-html", answer.mediaType.slice(0, 80)), answer };
  }
  if (kind === "text") return readText(answer, body);
  if (length > maxBytes) {
    body.destroy();
    return refuse("too-large", `${length} bytes, over ${maxBytes}`);
  }
  const mustLookLikeHtml = kind === "page" && !answer.mediaType && !answer.encoding;
  const bytes = await readBody(body, maxBytes, mustLookLikeHtml ? isNoHtml : undefined);
  if (mustLookLikeHtml && isNoHtml(bytes)) return refuse("not-html", "no Content-Type");
  return bytes.length > maxBytes ? refuse("too-large", `over ${maxBytes} bytes`) : { ...answer, body: bytes };
}

/** Rejects only when the caller's signal aborts. */
export async function exchange(dispatcher: Dispatcher, request: Exchange): Promise<Outcome> {
  const controller = new AbortController();
  // undici heeds a signal only once it has a connection.
  const { promise: aborted, reject } = Promise.withResolvers<never>();
  const abort = (): void => {
    controller.abort();
    reject(controller.signal.reason);
  };
  const cancelTimeout = request.clock.after(REQUEST.timeoutMs, abort);
  request.signal?.addEventListener("abort", abort);
  try {
    return await Promise.race([send(dispatcher, request, controller.signal), aborted]);
  } catch (error) {
    request.signal?.throwIfAborted();
    if (controller.signal.aborted) return refuse("timeout", `over ${REQUEST.timeoutMs / SECOND} s`);
    return refusalFor(error, KINDS[request.kind].maxBytes);
  } finally {
    cancelTimeout();
    request.signal?.removeEventListener("abort", abort);
  }
}
