import { expect, test } from "vitest";
import { hostingWarnings, measure } from "../../pipeline/publish/hosting.ts";
import { temporaryFolder } from "../support/data.ts";

test("a built site is measured in files and bytes", () => {
  const folders = [temporaryFolder({ a: "123", "b/c": "12345" }), temporaryFolder({ d: "1" })];
  expect(measure(folders)).toEqual({ files: 3, bytes: 9, largestFile: 5 });
});

test("a build warns before a host's limit is reached, and names it", () => {
  expect(hostingWarnings({ files: 15_000, bytes: 300e6, largestFile: 1e6 })).toEqual([]);
  expect(hostingWarnings({ files: 17_000, bytes: 600e6, largestFile: 1e6 })).toEqual([
    "The site has 17,000 files, and Cloudflare Pages takes at most 20,000 files.",
    expect.stringMatching(/600\.0 MB.*GitHub Pages.*10 minutes/),
  ]);
});
