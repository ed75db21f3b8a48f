import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isWithin, normalise, pageKey, parseAddress, plainAddress, siteId } from "../../pipeline/policy/address.ts";
import { combine, headerDirectives, isLooser, metaDirectives } from "../../pipeline/policy/directives.ts";
import { sha256 } from "../../pipeline/policy/hash.ts";
import { parseRobots } from "../../pipeline/policy/robots.ts";
import { createAddressRules, createSiteLookup } from "../../pipeline/registry/address-rules.ts";
import { createRemovals } from "../../pipeline/registry/removals.ts";

fc.configureGlobal({ seed: 20270102, numRuns: 500 });

const holds = (...parts) => fc.assert(fc.property(...parts));
const joined = (pieces: string[], maxLength = 8, separator = "") =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((parts) => parts.join(separator));
const untidy = joined(
  [
    "/",
    "a",
    "B",
    ".",
    "..",
    "%",
    "%7e",
    "%2f",
    "%2E",
    "%41",
    "ä",
    " ",
    "?",
    "&",
    "=",
    "#",
    ";",
    "[",
    "|",
    "\\",
    "utm_x=1",
    ";jsessionid=1",
  ],
  12,
);
const folders = fc
  .array(fc.constantFrom("a", "b", "ab", "~c"), { maxLength: 3 })
  .map((parts) => parts.map((part) => `/${part}`).join(""));
const origins = fc.constantFrom(
  "http://a.example",
  "https://a.example",
  "http://www.a.example",
  "https://WWW.A.example.",
);

describe("addresses", () => {
  test("normalising twice is normalising once", () =>
    holds(origins, untidy, (origin, rest) => {
      const once = normalise(`${origin}/${rest}`);
      expect(normalise(once.href).href).toBe(once.href);
    }));

  test("any text gives an http(s) address without fragment and credentials, or none", () =>
    holds(
      fc.oneof(
        fc.string({ unit: "binary" }),
        fc.webUrl({ withFragments: true, authoritySettings: { withUserInfo: true } }),
      ),
      (text) => {
        for (const url of [normalise(text, "http://a.example/"), parseAddress(text)].filter(Boolean)) {
          expect([/^https?:$/.test(url.protocol), url.hash, url.username]).toEqual([true, "", ""]);
          expect(siteId(url)).toMatch(/^[a-z0-9._-]*$/);
        }
      },
    ));

  test("scheme, www, fragment, tracking and the order of parameters make no other page", () =>
    holds(origins, origins, folders, (one, other, path) => {
      expect(pageKey(normalise(`${one}${path}/index.html?b=2&utm_source=x&a=1#oben`))).toBe(
        pageKey(normalise(`${other}${path}/?a=1&b=2`)),
      );
    }));
});

describe("sites and removals", () => {
  const sites = fc
    .uniqueArray(folders, { minLength: 1, maxLength: 5 })
    .map((paths) => paths.map((path) => ({ url: `https://a.example${path}/`, exclude: [] })));

  test("a page belongs to one site at most: the one with the longest path that holds it", () =>
    holds(sites, origins, folders, (listed, origin, path) => {
      const [url, lookup] = [normalise(`${origin}${path}/x`), createSiteLookup(listed)];
      const holders = listed.filter((site) => `${path}/`.startsWith(new URL(site.url).pathname));
      const longest = holders.sort((a, b) => b.url.length - a.url.length).slice(0, 1);
      expect(listed.filter((site) => createAddressRules(site, lookup, createRemovals([])).rule(url).allowed)).toEqual(
        longest,
      );
    }));

  test("no other host is within a site", () =>
    holds(
      fc.constantFrom("sub.a.example", "a.example.b.example", "aa.example", "a.example:8080", "a.example@b.example"),
      folders,
      (host, path) => {
        expect(isWithin(new URL(`http://${host}${path}`), new URL("http://a.example/"))).toBe(false);
      },
    ));

  test("a removal, plain or hashed, covers every variant of its page and no page below it", () =>
    holds(
      origins,
      folders,
      fc.constantFrom("", "/", "//", "//index.html", "/index.html", "/?utm_medium=x"),
      (origin, path, ending) => {
        const page = `https://a.example${path}/`;
        for (const removal of [{ page }, { sha256: sha256(plainAddress(new URL(page))) }]) {
          const { covers } = createRemovals([removal]);
          expect([covers(normalise(origin + path + ending)), covers(normalise(`${origin}${path}/x`))]).toEqual([
            true,
            false,
          ]);
        }
      },
    ));
});

test("a removal that was pasted with decomposed letters covers the page as sites spell it", () => {
  const { covers } = createRemovals([{ page: normalise("https://a.example/grüße-ü".normalize("NFD")).href }]);
  expect(covers(normalise("https://a.example/grüße-ü"))).toBe(true);
});

describe("robots.txt", () => {
  const robots = (text: string) => parseRobots(Buffer.from(text), "Findling");
  // An address with a doubled slash has to pass in both spellings, which is more than the RFC asks.
  const path = joined(["a", "b", "/", "~", "?x"], 6).map((rest) => `/a${rest}`.replace(/\/+/g, "/"));
  const rule = fc.tuple(
    fc.constantFrom("Allow", "Disallow"),
    joined(["a", "b", "/", "*", "~"], 4),
    fc.constantFrom("", "$"),
  );
  const rules = fc.array(
    rule.map(([key, middle, end]) => ({ key, pattern: `/${middle}${end}` })),
    { maxLength: 6 },
  );
  const lines = (all) => all.map(({ key, pattern }) => `${key}: ${pattern}\n`).join("");

  test("it decides as the RFC's own words do", () =>
    holds(rules, path, (all, target) => {
      const matching = all.filter(({ pattern }) => new RegExp(`^${pattern.replace(/\*+/g, ".*")}`).test(target));
      const longest = Math.max(...matching.map(({ pattern }) => pattern.length));
      const expected =
        matching.length === 0 || matching.some(({ key, pattern }) => key === "Allow" && pattern.length === longest);
      expect(robots(`User-agent: *\n${lines(all)}`).mayFetch(new URL(`http://a.example${target}`)).allowed).toBe(
        expected,
      );
    }));

  test("line ends, comments, escapes and other bots' groups change nothing", () =>
    holds(rules, rules, path, fc.constantFrom("\r\n", "\r", " # note\n"), (own, others, target, lineEnd) => {
      const url = new URL(`http://a.example${target}`);
      const plain = `User-agent: Findling\nDisallow:\n${lines(own)}`;
      const dressed = `\ufeffUser-agent: *\nDisallow:\n${lines(others)}${plain}`
        .replaceAll("\n", lineEnd)
        .replaceAll("~", "%7e");
      expect(robots(dressed).mayFetch(url).allowed).toBe(robots(plain).mayFetch(url).allowed);
    }));

  test("any bytes give a delay within its bounds", () =>
    holds(fc.uint8Array(), fc.oneof(fc.string(), fc.double().map(String)), (bytes, delay) => {
      const parsed = parseRobots(
        Buffer.concat([Buffer.from(`User-agent: *\nCrawl-delay: ${delay}\nDisallow: `), bytes]),
        "Findling",
      );
      expect(parsed.crawlDelayMs).toSatisfy((ms) => ms >= 0 && ms <= 30_000);
      expect(parsed.mayFetch(new URL("http://a.example/")).allowed).toBeTypeOf("boolean");
    }));
});

describe("directives", () => {
  const words = [
    "all",
    "index",
    "noindex",
    "nofollow",
    "none",
    "nosnippet",
    "max-snippet:20",
    "max-snippet: 90",
    "max-snippet:-1",
    "noai",
    "max-image-preview:none",
    "unavailable_after: 2030-01-01",
    "unknown",
  ];
  const list = joined(words, 4, ", ");
  const fromMeta = (...contents: string[]) =>
    metaDirectives(
      contents.map((content) => ({ name: "robots", content, inHead: true })),
      "Findling",
    );
  const fromHeader = (...values: string[]) => headerDirectives({ "x-robots-tag": values }, "Findling");
  const same = (a, b) => expect([isLooser(a, b), isLooser(b, a)]).toEqual([false, false]);

  test("a further tag never loosens, and order does not matter", () =>
    holds(list, list, (one, other) => {
      expect(isLooser(fromMeta(one, other), fromMeta(one))).toBe(false);
      same(fromMeta(one, other), combine(fromMeta(other), fromMeta(one)));
      same(fromMeta(one, other), fromMeta(`${one}, ${other}`));
    }));

  test("a header says what a tag says, in any case, bare or with the bot's name; another bot's says nothing", () =>
    holds(list, list, (own, foreign) => {
      same(fromHeader(`otherbot: ${foreign}`, own.toUpperCase()), fromMeta(own));
      same(fromHeader(`findling: ${own}`), fromMeta(own));
    }));

  test("noindex holds beside any other text", () =>
    holds(fc.string(), fc.string(), (before, after) => {
      expect(fromMeta(`${before}, noindex, ${after}`).noindex).toBeDefined();
    }));
});
