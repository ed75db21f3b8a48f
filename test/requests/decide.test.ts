import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { answerTo } from "../../pipeline/requests/answer.ts";
import { decide } from "../../pipeline/requests/decide.ts";
import { readRequest } from "../../pipeline/requests/read.ts";
import { ANNA, BERT, image, MAINTAINER, owner, proof, proofFile, SITE, site } from "../owners/fixture.ts";
import { fastClock } from "../support/clock.ts";
import { CONFIG, dataFolder } from "../support/data.ts";
import { page, type Routes, redirect, startWeb } from "../support/web.ts";

type Setting = { files?: Record<string, string>; routes?: Routes; id?: number; dns?: boolean };

const A = "site: http://a.example/";
const INNER = "site: http://a.example/~bert/";
const nested = { "sites/inner.yaml": site({ url: "http://a.example/~bert/" }) };
const claimedByBert = { [SITE]: site(owner(BERT)) };

async function decided(lines: string, { files, routes = proofFile(), id = ANNA, dns }: Setting = {}) {
  const web = await startWeb(routes);
  const base = loadRegistry(dataFolder({ [SITE]: site(), ...files }));
  const reading = readRequest(`findling-request: ${lines.replaceAll("; ", "\n")}\nend-of-request`);
  const network = () => ({ ...web.network, resolveText: async () => (dns ? [proof()] : []) });
  const decision = await decide(reading.request, { github: "anna", id }, base, { network, clock: fastClock() });
  const answer = () => answerTo(decision, { ...base, language: reading.language, via: "inIssue", effects: {} });
  return { ...decision, web, answer };
}

describe("with a live proof", () => {
  test.for<[string, Setting?]>([
    [`claim; ${A}`],
    [`claim; ${A}; excerptLength: 320; aiSummaries: yes; exclude: /x`],
    [`claim; ${A}; aiSummaries: no; excerptLength:`, { files: { [SITE]: site({ ...owner(), aiSummaries: true }) } }],
    [`claim; ${A}`, { files: nested }],
    [`claim; ${INNER}`, { files: nested, routes: proofFile("a.example/~bert/") }],
    [`exclude; ${A}; exclude: /x`, { files: claimedByBert }],
    [`exclude; ${A}; exclude: /x`, { routes: {}, dns: true }],
    [`exclude; ${A}; exclude: /x`, { routes: proofFile("a.example/", MAINTAINER), id: MAINTAINER }],
    [`claim; ${A}; start: /archiv/`],
    [`remove; ${A}`],
    ["remove; page: http://a.example/x.html", { files: nested }],
    [`remove; ${INNER}`, { routes: proofFile("a.example/~bert/") }],
  ])("%s needs no maintainer", async ([lines, setting]) => {
    expect(await decided(lines, setting)).toMatchObject({ kind: "accepted", waitsFor: [] });
  });

  test.for<[string, string, Setting?]>([
    ["suggest; site: b.example; name: B; description: Bees", "newSite"],
    [`claim; ${INNER}`, "newSite", { routes: proofFile("a.example/~bert/") }],
    [`claim; ${A}; url: http://b.example/`, "newUrl", { routes: { ...proofFile(), ...proofFile("b.example/") } }],
    [`claim; ${A}; name: A`, "wording"],
    [`claim; ${A}; description: A`, "wording"],
    [`claim; ${A}; tags: a`, "wording"],
    [`restore; site: https://www.a.example`, "lifting", { files: { "removals/x.yaml": A } }],
    [`exclude; ${A}; include: /g%C3%A4ste$`, "lifting", { files: { [SITE]: site({ exclude: ["/gäste$"] }) } }],
    [`exclude; ${A}; include: /x$`, "lifting", { files: { [SITE]: site({ exclude: ["/x/$"] }) } }],
    [`claim; ${A}`, "endsClaim", { files: claimedByBert }],
    [`remove; ${A}`, "endsClaim", { files: claimedByBert }],
    [`remove; ${A}`, "nested", { files: nested }],
    [`claim; ${INNER}`, "nested", { files: nested }],
    [`exclude; ${INNER}; exclude: /*`, "nested", { files: nested, routes: {}, dns: true }],
    ["remove; page: http://a.example/~bert/x.html", "nested", { files: nested }],
    [`remove; ${A}`, "noProof", { routes: {}, id: MAINTAINER }],
    [`remove; ${A}`, "off", { files: { "config.yaml": `${CONFIG}autoMerge: false` } }],
  ])("%s waits: %s", async ([lines, reason, setting]) => {
    expect(await decided(lines, setting)).toMatchObject({ kind: "accepted", waitsFor: [reason] });
  });
});

test.for<[string, Setting]>([
  [`claim; ${A}`, { routes: proofFile("a.example/", BERT) }],
  [`claim; ${A}; start: /archiv/`, { routes: {} }],
  [`remove; ${A}`, { files: nested, routes: proofFile("a.example/~bert/") }],
  [`restore; ${A}`, { files: { "removals/x.yaml": A }, routes: {} }],
])("%s is not done without the author's own proof for all of it", async ([lines, setting]) => {
  expect((await decided(lines, setting)).kind).toBe("unproven");
});

test.for<[string, string, Setting?]>([
  ["suggest; site: www.a.example/blog/", "alreadyListed"],
  ["suggest; site: b.example", "removed", { files: { "removals/b.yaml": "site: b.example" } }],
  ["exclude; site: b.example; exclude: /x", "notListed"],
  [`restore; ${A}`, "notRemoved"],
  [`exclude; ${A}; include: /x`, "notExcluded"],
  [
    `exclude; ${A}; exclude: /x`,
    "fileFull",
    { files: { [SITE]: site({ exclude: [...Array(1000).keys()].map((n) => `/${n}`) }) } },
  ],
])("%s is answered with %s, and nothing is fetched", async ([lines, code, setting]) => {
  expect(await decided(lines, setting)).toMatchObject({ faults: [{ code }], web: { log: [] } });
});

describe("an image", () => {
  const lines = `claim; ${A}; logo: http://cdn.example/l.jpg`;

  test("is copied from its address, scaled, in place of the old one, and waits for the operator", async () => {
    const body = await image(600, 600).jpeg().toBuffer();
    const { files, waitsFor } = await decided(lines, {
      files: { [SITE]: site({ logo: "old.png" }), "media/a.example/old.png": "" },
      routes: { ...proofFile(), "cdn.example/l.jpg": { body, headers: { "content-type": "image/jpeg" } } },
    });
    expect([waitsFor, files.get("media/a.example/old.png")]).toEqual([["images"], null]);
    expect(String(files.get(SITE))).toContain("logo: logo.webp");
    expect(await sharp(files.get("media/a.example/logo.webp")).metadata()).toMatchObject({ width: 128 });
  });

  test("is not fetched without a proof, and a page in its place is named as such", async () => {
    const { kind, web } = await decided(lines, { routes: {} });
    expect([kind, web.asked().filter((address) => address.startsWith("cdn"))]).toEqual(["unproven", []]);
    const { answer } = await decided(`${lines}; language: en`, {
      routes: { ...proofFile(), "cdn.example/l.jpg": "<p>Hello" },
    });
    expect(answer()).toContain("is not a PNG, JPEG or WebP image");
  });
});

test.for([
  ["suggest; site: neu.example", "url: http://neu.example/\n"],
  ["claim; site: neu.example", "url: http://neu.example/\nowner: {github: anna, id: 4711}\n"],
  ["suggest; site: neu.example/~anna/", "url: http://neu.example/~anna/\n"],
  ["suggest; site: fort.example", "url: http://www.fort.example/\n"],
  ["suggest; site: weiter.example", "url: http://weiter.example/\n"],
])("%s is listed with the spelling that answers", async ([lines, file]) => {
  const routes = {
    "neu.example/": page("Neu"),
    "neu.example/~anna/": page("Anna"),
    "fort.example/": redirect("http://www.fort.example/"),
    "www.fort.example/": page("Fort"),
    "weiter.example/": redirect("http://neu.example/"),
    ...proofFile("neu.example/"),
  };
  expect([...(await decided(lines, { routes })).files.values()].map(String)).toEqual([file]);
});

test("start addresses are written as paths, in place of the earlier ones, and an empty line takes them out", async () => {
  const files = { [SITE]: site({ ...owner(), start: ["/alt/"] }) };
  const startAfter = async (lines: string) =>
    parse(String((await decided(`claim; ${A}; ${lines}`, { files })).files.get(SITE))).start;
  expect(await startAfter("start: /archiv/; start: www.a.example/karte.xml?teil=2")).toEqual([
    "/archiv/",
    "/karte.xml?teil=2",
  ]);
  expect(await startAfter("start:")).toBeUndefined();
});

describe("an answer", () => {
  const svg = { body: '<svg xmlns="http://www.w3.org/2000/svg"/>', headers: { "content-type": "image/svg+xml" } };
  const logo = `claim; ${A}; logo: http://a.example/logo`;

  test.for<[string, Routes, string]>([
    [logo, { ...proofFile(), "a.example/logo": svg }, "Der Grund: Es ist kein PNG-, JPEG- oder WebP-Bild"],
    [logo, { ...proofFile(), "a.example/logo": { body: "RIFF....WEBP" } }, "Es ist beschädigt"],
    [logo, proofFile(), "Der Grund: Status `404`"],
    [`claim; ${A}; header: http://a.example/h`, proofFile(), "Das Titelbild ist nicht verwendbar"],
    [logo, { "a.example/robots.txt": "User-agent: *\nDisallow: /" }, "Durch robots.txt gesperrt"],
    [logo, { "a.example/robots.txt": { status: 500 } }, "robots.txt war nicht lesbar"],
    [logo, { "a.example/.well-known/findling.txt": "<p>Hallo</p>" }, "eine Webseite, keine Textdatei"],
    [logo, { "a.example/": redirect("http://b.example/") }, "(`http://b.example/`)"],
  ])("gives the reason in the owner's language: %s, %j", async ([lines, routes, reason]) => {
    const answer = (await decided(`${lines}; language: de`, { routes })).answer();
    expect(answer).toContain(reason);
    expect(answer).not.toMatch(/\b(the|is|it|not|to)\b|answers\.|[{}]/);
  });

  test("uses the operator's translation, and English where that has a gap or the language is unknown", async () => {
    const files = {
      "config.yaml": `${CONFIG.replace(/^languages.*\n/m, "")}languages: [de, fr]`,
      "i18n/fr/answers.json": JSON.stringify({ faults: { notListed: "{value} n’est pas inscrit." } }),
    };
    const answerIn = async (language: string) =>
      (await decided(`exclude; site: b.example; exclude: /x; language: ${language}`, { files })).answer();
    expect(await answerIn("fr")).toMatch(/^Nothing was changed.*`https:\/\/b.example\/` n’est pas inscrit/s);
    expect(await answerIn("../de")).toContain("is not listed here");
    expect(await answerIn("de-AT")).toContain("ist hier nicht eingetragen");
  });

  test("leads to the site's patterns where the one to be lifted is not among them", async () => {
    const { answer } = await decided(`exclude; ${A}; include: /x`);
    expect(answer()).toContain("https://github.com/example/testsuche/blob/main/data/sites/a.example.yaml");
  });

  test("tells a mistake in a value as the form does", () => {
    const { faults } = readRequest(`findling-request: claim\n${A}\nexcerptLength: 999\nend-of-request`);
    const context = { ...loadRegistry(dataFolder()), language: "en", via: "inMail", effects: {} };
    expect(answerTo({ kind: "faulty", faults }, context)).toMatch(/`excerptLength`.*`999`.*number from 0 to 320/);
  });
});

test("what a stranger typed stays code in the answer", async () => {
  const { answer } = await decided(`exclude; ${A}; include: /\` @everyone [x](http://b.example) <b>`);
  expect(answer().replace(/`[^`\n]*`/g, "")).not.toMatch(/@everyone|b\.example|<b>/);
});
