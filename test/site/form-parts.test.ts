import { expect, test } from "vitest";
import { exclusionFinder } from "../../pipeline/policy/exclusions.ts";
import { shortHash } from "../../pipeline/policy/hash.ts";
import { exclusionsOf, folderPattern } from "../../site/client/form/exclusions.ts";
import { targetFinder } from "../../site/client/form/target.ts";
import { readableAddress } from "../../site/lib/paths.ts";

test("an address as it is shown excludes its page, and no other", () => {
  const paths = ["/", "/artikel/x/", "/artikel/xy", "/grün/", "/a*b", "/axb", "/price$", "/b/index.html", "/c/?to=d"];
  const pages = paths.map((path) => new URL(path, "https://www.a.example").href);
  const { patternOf, effectOf } = exclusionsOf(
    "https://a.example/",
    pages.map((url) => [url, ""]),
  );
  for (const page of pages) {
    const pattern = patternOf(readableAddress(page));
    const excluded = pages.filter((other) => exclusionFinder([pattern])(new URL(other)));
    expect([excluded, effectOf([pattern]).matches]).toEqual([[page], 1]);
  }
});

test.each([
  ["a.example/new", "/new$", 0],
  ["a.example/b$", "/b$", 1],
  ["a.example/tw*", "/tw*", 2],
  ["/two/", "/two/", 1],
])("the line %s gives %s, which matches %i pages", (line, pattern, count) => {
  const pages = ["twin", "two/", "b/"].map((path) => `https://a.example/${path}`);
  const { patternOf, effectOf } = exclusionsOf(
    "https://a.example/",
    pages.map((url) => [url, ""]),
  );
  expect([patternOf(line), effectOf([pattern]).matches]).toEqual([pattern, count]);
});

test("the folder that is suggested is the fullest one, and never the whole site", () => {
  expect(folderPattern(["/a/1$", "/b/1/$", "/b/2$", "/x$", "/y$", "/z/$"])).toBe("/b/*");
  expect(folderPattern(["/x$", "/y/$"])).toBeUndefined();
});

test.each([
  ["http://www.shy.example/news/", { standing: "closed", url: "http://www.shy.example/" }],
  ["host.example/~bert/x.html", { standing: "removed", url: "https://host.example/~bert/" }],
  ["host.example/~carla/x.html", { standing: "listed", url: "http://host.example/" }],
  ["uni.example/~dora/cv.html", { standing: "new", url: "https://uni.example/~dora/" }],
  ["neu.example/index.php", { standing: "new", url: "https://neu.example/", page: undefined }],
])("the address %s means %j", (typed, target) => {
  const unlisted = { closed: [shortHash("shy.example/")], removed: [shortHash("host.example/~bert/")] };
  const find = targetFinder({ tags: [], sites: [["host", "Host", "http://host.example/"]], unlisted });
  expect(find(typed, false)).toMatchObject(target);
});

test.each([
  ["max@verein.example", "isEmail"],
  ["/aktuelles/", "isPath"],
  ["ftp://verein.example", "badScheme"],
  ["htps://verein.example", "badScheme"],
  ["verein,example", "badCharacter"],
  ["https://mein verein.example/", "badCharacter"],
  ["verein/aktuelles", "noDomain"],
])("the form says what is wrong with the address %s", (typed, fault) => {
  expect(targetFinder({ tags: [], sites: [], unlisted: { closed: [], removed: [] } })(typed, false)).toBe(fault);
});
