import { expect, test } from "vitest";
import { isoTime } from "../../pipeline/net/clock.ts";
import { DAY } from "../../pipeline/policy/limits.ts";
import { installation } from "../support/installation.ts";
import { page, type Routes, redirect } from "../support/web.ts";

const APP = '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>';

test.each<[string, string, Routes]>([
  ["a failing robots.txt", "robots-unavailable", { "a.example/robots.txt": { status: 500 } }],
  ["a reset", "unreachable", { "a.example/*": (request) => void request.socket.resetAndDestroy() }],
  ["403 everywhere", "challenge", { "a.example/*": { status: 403 } }],
  ["a move", "off-site", { "a.example/": redirect("http://elsewhere.example/") }],
  ["a start page that needs JavaScript", "needs-javascript", { "a.example/": APP }],
  ["a missing start page", "gone", {}],
])("%s is published as %s, without an address, until the site recovers", async (_, trouble, routes) => {
  const it = await installation({ ...routes });
  await it.crawl();
  expect(await it.published()).toMatchObject([{ trouble, pages: [] }]);
  expect(JSON.stringify(await it.published())).not.toContain("elsewhere");
  Object.assign(it.web.routes, { "a.example/": page("Start"), "a.example/robots.txt": "", "a.example/*": undefined });
  await it.crawlAfter(8);
  expect(await it.published()).toMatchObject([{ trouble: undefined, pages: [{ title: "Start" }] }]);
});

test("a site that fails keeps its pages beside the reason, which goes even if no page is due", async () => {
  const it = await installation({ "a.example/": page("Start") });
  await it.crawl();
  it.web.routes["a.example/robots.txt"] = { status: 500 };
  await it.crawlAfter(1);
  expect(await it.published()).toMatchObject([{ trouble: "robots-unavailable", pages: [{ title: "Start" }] }]);
  it.web.routes["a.example/robots.txt"] = "";
  await it.crawlAfter(1);
  expect(await it.published()).toMatchObject([{ trouble: undefined }]);
});

test.each([
  [-400, true],
  [1, true],
  [2, false],
])("a date %i days after the page was checked is published: %s", async (days, kept) => {
  const it = await installation({ "a.example/": page("Start") });
  await it.crawl();
  const { state, records } = it.store.read("a.example");
  const start = records.find(({ entry }) => entry);
  const date = isoTime(Date.parse(start.checked) + days * DAY).slice(0, 10);
  start.entry.date = date;
  it.store.write("a.example", { state, records });
  expect(await it.published()).toMatchObject([{ pages: [{ date: kept ? date : undefined }] }]);
});
