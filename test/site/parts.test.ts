import * as fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { ruleFinder } from "../../pipeline/policy/path-rules.ts";
import { pagesByWeek } from "../../pipeline/publish/content.ts";
import { reencode } from "../../pipeline/publish/images.ts";
import { sumOf } from "../../pipeline/store/history.ts";
import { shortName } from "../../site/lib/markup.ts";
import { contrast, palette } from "../../site/lib/palette.ts";
import { addressBeside, exactPattern, readableAddress, safeHref } from "../../site/lib/paths.ts";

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

test("a site that was not read in some week keeps its pages in the chart", () => {
  expect(pagesByWeek(sumOf([{ "2026-01-05": 10, "2026-01-26": 7 }, { "2026-01-12": 5 }]), 12, Date.now())).toEqual([
    ["2026-01-05", 10],
    ["2026-01-12", 15],
    ["2026-01-19", 15],
    ["2026-01-26", 12],
  ]);
});

test("after a removal the chart ends with the total, and earlier weeks stay", () => {
  expect(pagesByWeek({ "2026-01-05": 10, "2026-01-12": 12 }, 11, Date.parse("2026-01-21"))).toEqual([
    ["2026-01-05", 10],
    ["2026-01-12", 12],
    ["2026-01-19", 11],
  ]);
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

test("addresses are shown readably but undisguised, and only web addresses become links", () => {
  expect(readableAddress("https://a.example/gr%C3%BCn/%E2%80%AEx/%FF/")).toBe("a.example/grün/%E2%80%AEx/%FF");
  expect(readableAddress("https://www.xn--mhle-0ra.example/xn--mhle-0ra/")).toBe("www.mühle.example/xn--mhle-0ra");
  expect(["http://a.example/", "javascript:alert(1)", "data:text/html,x"].map(safeHref)).toEqual([
    "http://a.example/",
    undefined,
    undefined,
  ]);
});

test.for([
  ["a.example", "https://www.a.example/", ""],
  ["A.example", "https://a.example/chor/", "/chor"],
  ["mühle.example/~anna", "https://xn--mhle-0ra.example/~anna/fest", "/fest"],
  ["a.ex", "https://a.example/", "a.example"],
  ["Chor", "https://www.a.example/chor/", "www.a.example/chor"],
])("beside the name %s, the address %s is shown as %j", ([name, url, shown]) => {
  expect(addressBeside(name, url)).toBe(shown);
});

test.for([
  ["Stadt & Land", "Stadt & Land"],
  ["Vereinssuche Musterstadt", "Vereinssuche"],
  ["Die Suche für das Allgäu", "Die Suche"],
  ["Suche Baden-Württemberg", "Suche Baden"],
  ["Vereins- und Gemeindesuche", "Vereins- und Ge…"],
  ["Sechzehn Zeichen lang", "Sechzehn Zeichen"],
  ["Kleingartenvereinssuche", "Kleingartenvere…"],
])("the short name of %s is %s", ([name, short]) => {
  expect(shortName(name)).toBe(short);
});

test.for([
  ["#e07000", "black", [255, 255, 255, 255]],
  ["#e07000", "white", [36, 38, 31, 255]],
  ["#102050", "white", [138, 138, 138, 255]],
  ["white", "#102050", [138, 138, 138, 255]],
  ["#e07000", "#208090", [0, 0, 0, 0]],
])("a logo with a large %s emblem and thin %s lettering keeps both in each theme", async ([emblem, ink, corner]) => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="400">
    <circle cx="210" cy="200" r="190" fill="${emblem}"/><circle cx="210" cy="200" r="120" fill="white"/>
    <path d="M450 170v60m0-30h30m0-30v60m20 0v-60h30m20 0v60h30" fill="none" stroke="${ink}" stroke-width="4"/></svg>`;
  const logo = await sharp(Buffer.from(svg)).png().toBuffer();
  const pixels = await sharp(await reencode(logo, "operatorLogo"))
    .ensureAlpha()
    .raw()
    .toBuffer();
  expect([...pixels.subarray(0, 4)]).toEqual(corner);
});
