import { expect, test } from "vitest";
import { parseRobots } from "../../pipeline/policy/robots.ts";

const RULES = "User-agent: *\r\nDisallow: /intern/\r\nDisallow: /geschützt\r\n";
const robots = (file) => parseRobots(Buffer.from(file), "Findling");
const allows = (file, path) => robots(file).mayFetch(new URL(`https://a.example${path}`)).allowed;

test.each([
  ["UTF-16LE", Buffer.from(`\ufeff${RULES}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${RULES}`, "utf16le").swap16()],
  ["UTF-8 with a byte order mark", `\ufeff${RULES}`],
])("a robots.txt saved as %s is obeyed", (_, file) => {
  expect(["/intern/x", "/geschützt", "/offen"].map((path) => allows(file, path))).toEqual([false, false, true]);
});

test("UTF-16 without a byte order mark is obeyed", () => {
  expect(allows(Buffer.from(RULES, "utf16le"), "/intern/x")).toBe(false);
});

test("doubled slashes pass no rule, whichever way it is written", () => {
  expect(allows(RULES, "//intern/x.html")).toBe(false);
  expect(allows("User-agent: *\nDisallow: /a//b", "/a//b")).toBe(false);
  expect(allows(RULES, "//offen//x.html")).toBe(true);
});

test("Content-Usage ends a group's list of agents", () => {
  expect(allows("User-agent: *\nContent-Usage: train-ai=n\nUser-agent: GPTBot\nDisallow: /", "/")).toBe(true);
});

test.each([
  ["<!DOCTYPE html><h1>Wartung</h1>", { isHtml: true, hasRules: false }],
  ["<br />\n<b>Fatal error</b>: x", { isHtml: true, hasRules: false }],
  [`<br />\n<b>Warning</b>: x\n${RULES}`, { isHtml: false, hasRules: true }],
  ["\n<!-- Theme --><html>", { isHtml: true, hasRules: false }],
  ["<center><h2>Wartung</h2>", { isHtml: true, hasRules: false }],
  ["# See <html> pages", { isHtml: false, hasRules: false }],
])("%j is %j", (file, expected) => expect(robots(file)).toMatchObject(expected));
