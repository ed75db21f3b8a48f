import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ruleFinder } from "../../pipeline/policy/path-rules.ts";
import { parseYaml } from "../../pipeline/registry/parse.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { siteSchema } from "../../pipeline/registry/schemas.ts";
import { exclusionsOf, folderPattern } from "../../site/client/form/exclusions.ts";
import { editorUrl } from "../../site/client/form/github.ts";
import { editSiteFile } from "../../site/client/form/site-file.ts";
import { readCatalog } from "../../site/content/catalog.ts";
import { fillText, ownTexts } from "../../site/content/texts.ts";
import { pagesByWeek } from "../../site/content/weeks.ts";
import { MESSAGES } from "../../site/i18n/messages.ts";
import { contrast, palette } from "../../site/lib/palette.ts";
import { exactPattern, readableAddress, safeHref } from "../../site/lib/paths.ts";
import { dataFolder, temporaryFolder } from "../support/data.ts";

const URL_LINE = "url: https://a.example/\n";

test("any accent gives readable text in light and dark", async () => {
  expect(contrast("#000000", "#ffffff")).toBeCloseTo(21);
  const accents = fc.integer({ min: 0, max: 0xffffff }).map((value) => `#${value.toString(16).padStart(6, "0")}`);
  const readable = fc.property(accents, fc.constantFrom("light", "dark"), (wanted, scheme) => {
    const { accent, ink, muted, paper, card, well, tint, mark } = palette(wanted, scheme);
    for (const text of [accent, ink, muted]) {
      for (const ground of [paper, card, well, tint, mark]) expect(contrast(text, ground)).toBeGreaterThanOrEqual(4.5);
    }
  });
  await fc.assert(readable, {
    numRuns: 500,
    examples: [
      ["#000000", "light"],
      ["#ffffff", "dark"],
      ["#000000", "dark"],
      ["#ffffff", "light"],
    ],
  });
});

test("both languages have the same messages with the same placeholders", () => {
  const outline = (messages: object) =>
    Object.values(messages).map((group) =>
      Object.entries(group).map(([key, message]) => [
        key,
        JSON.stringify(message)
          .match(/\{\w+\}/g)
          ?.sort(),
      ]),
    );
  expect(outline(MESSAGES.de)).toEqual(outline(MESSAGES.en));
});

test("a site that was not read in some week keeps its pages in the chart", () => {
  expect(pagesByWeek([{ "2026-01-05": 10, "2026-01-26": 7 }, { "2026-01-12": 5 }])).toEqual([
    ["2026-01-05", 10],
    ["2026-01-12", 15],
    ["2026-01-19", 15],
    ["2026-01-26", 12],
  ]);
});

test("whatever is typed into the form, its file means just that to the registry, or is refused", async () => {
  const text = fc.oneof(
    fc.string(),
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("null", "~", "007", "a: b", "*x"),
  );
  const answers = fc.record({
    name: text,
    tags: fc.array(text, { maxLength: 3 }),
    exclude: fc.array(text.map((rest) => `*${rest}`)),
  });
  const faithful = fc.property(answers, (typed) => {
    const outcome = editSiteFile(URL_LINE, typed);
    const meant = siteSchema.safeParse({ url: "https://a.example/", ...typed }).data;
    expect("text" in outcome ? parseYaml("", outcome.text, siteSchema).value : undefined).toEqual(
      meant && { ...meant, exclude: [...new Set(meant.exclude)] },
    );
  });
  await fc.assert(faithful, { numRuns: 300 });
});

test("the form keeps comments and keys that it does not know", () => {
  const current = `# top\r\n${URL_LINE}name: Old # why\r\nfuture: 007\r\nexclude:\r\n  - /a/* # first\r\n  - /b/*\r\nlogo: a.png\r\n`;
  expect(editSiteFile(current, { name: "New", exclude: ["/a/*", "/c$"], logo: undefined })).toEqual({
    text: `# top\n${URL_LINE}name: New # why\nfuture: 007\nexclude:\n  - /a/* # first\n  - /c$\n`,
    changed: true,
  });
});

test("a page's pattern excludes that page and no other", () => {
  for (const path of ["/a", "/a*b", "/price$", "/grün?x=1"]) {
    const page = new URL(path, "https://a.example");
    const excludes = ruleFinder([{ allow: false, pattern: exactPattern(page), source: "" }]);
    expect([page, new URL(`${page}x`), new URL("https://a.example/axb")].map((url) => Boolean(excludes(url)))).toEqual([
      true,
      false,
      false,
    ]);
  }
});

test("an address as it is shown excludes its page, and no other", () => {
  const paths = ["/", "/artikel/x/", "/artikel/xy", "/grün/", "/a*b", "/price$", "/b/index.html", "/c/?to=/d/"];
  const pages = paths.map((path) => new URL(path, "https://www.a.example").href);
  const { patternsOf, countMatches } = exclusionsOf("https://a.example/", pages);
  for (const page of pages) {
    const patterns = patternsOf(readableAddress(page));
    expect([patterns, countMatches(patterns)]).toEqual([[exactPattern(new URL(page))], 1]);
  }
});

test.each([
  ["a.example/new", ["/new$", "/new/$"], 0],
  ["http://a.example/new/", ["/new/$", "/new$"], 0],
  ["a.example/new.html", ["/new.html$"], 0],
  ["a.example/twin", ["/twin$", "/twin/$"], 2],
  ["a.example/b$", ["/b/$"], 1],
  ["a.example/tw*", ["/tw*"], 2],
  ["/b$", ["/b$"], 0],
])("the line %s gives %j, which matches %i pages", (line, patterns, count) => {
  const pages = ["twin", "twin/", "b/"].map((path) => `https://a.example/${path}`);
  const { patternsOf, countMatches } = exclusionsOf("https://a.example/", pages);
  expect([patternsOf(line), countMatches(patterns)]).toEqual([patterns, count]);
});

test("the folder that is suggested is the fullest one, and never the whole site", () => {
  expect(folderPattern(["/a/1$", "/b/1/$", "/b/2$", "/x$", "/y$", "/z/$"])).toBe("/b/*");
  expect(folderPattern(["/x$", "/y/$"])).toBeUndefined();
});

test("an address on another site is refused as an exclusion", () => {
  const exclude = exclusionsOf("https://a.example/", []).patternsOf("https://b.example/x");
  expect(editSiteFile(URL_LINE, { exclude })).toEqual({ rejected: "exclude", value: "b.example/x" });
});

test("a file too long for GitHub's address is left to be pasted", () => {
  const { url, filledIn } = editorUrl(
    { name: "a/b", branch: "main" },
    { path: "x.yaml", text: "ä".repeat(2000), isNew: true },
  );
  expect([url, filledIn]).toEqual(["https://github.com/a/b/new/main?filename=x.yaml", false]);
});

test.each([
  ["exclude: []", true],
  ["exclude: [/privat/anna-schmidt*]", false],
  ["# yaml-language-server: $schema=../site.schema.json", true],
  ["exclude: [/intern/*, /anna.html]", false],
  ["# took out /anna.html", false],
])("a site's file with %s is published: %s", async (line, published) => {
  const { listings } = await readCatalog(loadRegistry(dataFolder({ "sites/a.yaml": URL_LINE + line })));
  expect(JSON.parse(listings.get("a") ?? "").file).toBe(published ? URL_LINE + line : undefined);
});

test("a misnamed, untitled or broken page of the operator is refused", () => {
  const folder = temporaryFolder({ "pages/impressum.md": "Text", "broken.md": "# A\n{{#email}}" });
  expect(() => ownTexts(folder)).toThrow(/impressum.md: replaces no page.*imprint/);
  expect(() => fillText(join(folder, "pages/impressum.md"), {})).toThrow("has no title");
  expect(() => fillText(join(folder, "broken.md"), { email: "" })).toThrow(/broken.md: a placeholder is broken/);
});

test("addresses are shown readably but undisguised, and only web addresses become links", () => {
  expect(readableAddress("https://a.example/gr%C3%BCn/%E2%80%AEx/%FF/")).toBe("a.example/grün/%E2%80%AEx/%FF");
  expect(["http://a.example/", "javascript:alert(1)", "data:text/html,x"].map(safeHref)).toEqual([
    "http://a.example/",
    undefined,
    undefined,
  ]);
});
