/** One request for a page, and what its answer amounts to. The crawl and `inspect` both use this. */
import { type Client, isChallenge, isRedirect, type Meter, redirectTarget } from "../net/client.ts";
import { type Answer, addressInHeader, type Validators, validatorsOf } from "../net/exchange.ts";
import { normalise } from "../policy/address.ts";
import { type Directives, headerDirectives, headerValues, mayIndex } from "../policy/directives.ts";
import { ALLOWED, type Refusal, refuse, type Verdict } from "../policy/reasons.ts";
import { judgeStatus } from "../policy/status.ts";
import type { PageTask, ReadPage } from "../read/page.ts";
import type { Reader } from "../read/pool.ts";

export type FetchOptions = Pick<PageTask, "bot" | "excerptLength" | "withText"> & {
  client: Client;
  reader: Reader;
  meter?: Meter;
  validators?: Validators;
};

type FromHeaders = { validators: Validators; headerDirectives: Directives; canonical?: URL };

export type Unchanged = FromHeaders & { kind: "unchanged" };
export type Content = FromHeaders & { kind: "content"; page: ReadPage };
export type Fetched =
  | { kind: "refused"; refusal: Refusal; status?: number }
  | { kind: "redirect"; target: URL /** Those of a page with a meta refresh. */; validators?: Validators }
  | Unchanged
  | Content;

const LINK = /<([^<>]*)>([^<]*)/g;

function canonicalHeader({ headers, url }: Answer): URL | undefined {
  for (const [, target = "", parameters = ""] of headerValues(headers, "link").join().matchAll(LINK)) {
    if (/;\s*rel\s*=\s*("[^"]*\b)?canonical\b/i.test(parameters)) return normalise(addressInHeader(target), url);
  }
  return undefined;
}

/** Whether the page itself lets it be indexed. */
export function judgePage({ directives, obstacle, paywalled, entry }: ReadPage, now: number): Verdict {
  const verdict = mayIndex(directives, now);
  // Of a paywalled page only title and description are wanted, so it needs no text.
  const hasEnough = obstacle === "empty" && paywalled && entry.title;
  return verdict.allowed ? (obstacle && !hasEnough ? refuse(obstacle) : ALLOWED) : verdict;
}

export async function fetchPage(url: URL, options: FetchOptions): Promise<Fetched> {
  const { client, reader, meter, validators, bot, excerptLength, withText } = options;
  const answer = await client.get(url, { kind: "page", validators, meter });
  if (!answer.allowed) return { kind: "refused", refusal: answer };
  const { status, headers, body, encoding, charset } = answer;
  const refused = (refusal: Refusal): Fetched => ({ kind: "refused", refusal, status });

  if (isChallenge(answer)) return refused(refuse("challenge", `status ${status}`));
  if (isRedirect(answer)) {
    const target = redirectTarget(answer);
    return target instanceof URL ? { kind: "redirect", target } : refused(target);
  }
  const directives = headerDirectives(headers, bot);
  const fromHeaders = {
    validators: validatorsOf(headers),
    headerDirectives: directives,
    canonical: canonicalHeader(answer),
  };
  if (status === 304 && (validators?.etag || validators?.lastModified)) return { kind: "unchanged", ...fromHeaders };

  const verdict = judgeStatus(status);
  if (!verdict.allowed && body.length === 0) return refused(verdict);
  const page = await reader.page({
    bytes: body,
    encoding,
    url: url.href,
    charset,
    bot,
    directives,
    excerptLength,
    withText,
  });
  if ("obstacle" in page && page.obstacle === "challenge") return refused(refuse("challenge", `status ${status}`));
  if (!verdict.allowed) return refused(verdict);
  if ("reason" in page) return refused(page);

  const refresh = page.refresh && !page.directives.nofollow ? normalise(page.refresh) : undefined;
  if (refresh && refresh.href !== url.href)
    return { kind: "redirect", target: refresh, validators: fromHeaders.validators };
  const canonicals = [fromHeaders.canonical, page.canonical ? normalise(page.canonical) : undefined];
  return {
    kind: "content",
    page,
    ...fromHeaders,
    canonical: canonicals.find((other) => other && other.href !== url.href),
  };
}
