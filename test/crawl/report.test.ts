import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { findCandidates } from "../../pipeline/report/candidates.ts";
import { buildReport } from "../../pipeline/report/report.ts";
import { openStore } from "../../pipeline/store/store.ts";
import { openMessages } from "../../pipeline/wording/messages.ts";
import { installation } from "../support/installation.ts";
import { article, concerns, robots } from "./helpers.ts";

test.each([
  ["nofollow", { "a.example/": article("Start", { head: robots("nofollow"), links: ["/a"] }) }, /marked nofollow/],
  [
    "robots.txt",
    { "a.example/robots.txt": "User-agent: *\nDisallow: /a", "a.example/": article("Start", { links: ["/a"] }) },
    /Disallowed by robots\.txt/,
  ],
  ["broken links", { "a.example/": article("Start", { links: ["/a", "/b"] }) }, /2 skipped: Not found/],
  [
    "links to another host",
    { "a.example/": article("Start", { links: ["http://neu.example/a"] }) },
    /only to 1 other site/,
  ],
  ["no links", { "a.example/": article("Start") }, /no link within the site/],
])("a site that %s leaves with one page is reported with the cause, until it is reviewed", async (_, routes, cause) => {
  const it = await installation(routes);
  for (const all of [false, true]) {
    await it.crawl({ all });
    expect(it.report().concerns["one-page"]).toMatch(cause);
  }
  it.write({ "sites/a.example.yaml": "url: http://a.example/\nreviewed: 2027-01-04" });
  expect(concerns(it)).toEqual([]);
});

test("a link on every page of three sites ranks below one link in one article", async () => {
  const hosts = ["a.example", "b.example", "c.example"];
  const themed = ({ url }) =>
    url.includes(".") ? { status: 404 } : article(url, { links: ["/1", "/2", "http://theme.example/"] });
  const it = await installation(
    {
      ...Object.fromEntries(hosts.map((host) => [`${host}/*`, themed])),
      "a.example/2": article("Zwei", { links: ["http://theme.example/", "http://verein.example/"] }),
    },
    Object.fromEntries(hosts.map((host) => [`sites/${host}.yaml`, `url: http://${host}/`])),
  );
  await it.crawl();
  expect(findCandidates(loadRegistry(it.dataDir))).toEqual([
    { host: "verein.example", linkedFrom: ["a.example"] },
    { host: "theme.example", linkedFrom: hosts, onEveryPageOf: hosts },
  ]);
});

test("a stored concern is put into the reader's language, and into the operator's own words", async () => {
  const it = await installation({ "a.example/": article("Start", { links: ["/a"] }) });
  await it.crawl();
  it.write({ "i18n/de/report.json": '{ "findings": { "onePage": "bloß eine Seite" } }' });
  const { attention } = buildReport(loadRegistry(it.dataDir), openMessages("de", it.dataDir));
  expect(attention[0].message).toBe("bloß eine Seite; 1 übersprungen: Nicht gefunden");
});

test("concerns that an earlier release stored as text are still reported", async () => {
  const it = await installation({ "a.example/": article("Start") });
  await it.crawl();
  const store = openStore(it.dataDir);
  const { state, records } = store.read("a.example");
  const concerns = { moved: "moved; its entries stay until 2027-02-01", "over-budget": "the budget ended" };
  store.write("a.example", {
    records,
    state: { ...state, movedTo: "https://neu.example/", run: { ...state.run, concerns } },
  });
  const file = store.fileOf("a.example");
  const withoutSum = readFileSync(file, "utf8").replace(/,"ownSum":\d+/, "");
  writeFileSync(file, withoutSum.replace(/"format":\d+/, '"format":2'));
  expect(it.report().concerns).toEqual({
    moved: "moved to https://neu.example/; its entries stay until 2027-02-01",
    "over-budget": "the budget ended",
  });
});
