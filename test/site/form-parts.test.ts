import { expect, test } from "vitest";
import { exclusionFinder } from "../../pipeline/policy/exclusions.ts";
import { exclusionsOf, folderPattern } from "../../site/client/form/exclusions.ts";
import { readableAddress } from "../../site/lib/paths.ts";

test("an address as it is shown excludes its page, and no other", () => {
  const paths = ["/", "/artikel/x/", "/artikel/xy", "/grün/", "/a*b", "/axb", "/price$", "/b/index.html", "/c/?to=d"];
  const pages = paths.map((path) => new URL(path, "https://www.a.example").href);
  const { patternOf, countMatches } = exclusionsOf("https://a.example/", pages);
  for (const page of pages) {
    const pattern = patternOf(readableAddress(page));
    const excluded = pages.filter((other) => exclusionFinder([pattern])(new URL(other)));
    expect([excluded, countMatches([pattern])]).toEqual([[page], 1]);
  }
});

test.each([
  ["a.example/new", "/new$", 0],
  ["a.example/b$", "/b$", 1],
  ["a.example/tw*", "/tw*", 2],
  ["/two/", "/two/", 1],
])("the line %s gives %s, which matches %i pages", (line, pattern, count) => {
  const pages = ["twin", "two/", "b/"].map((path) => `https://a.example/${path}`);
  const { patternOf, countMatches } = exclusionsOf("https://a.example/", pages);
  expect([patternOf(line), countMatches([pattern])]).toEqual([pattern, count]);
});

test("the folder that is suggested is the fullest one, and never the whole site", () => {
  expect(folderPattern(["/a/1$", "/b/1/$", "/b/2$", "/x$", "/y$", "/z/$"])).toBe("/b/*");
  expect(folderPattern(["/x$", "/y/$"])).toBeUndefined();
});
