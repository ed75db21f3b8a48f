import { expect, test } from "vitest";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { findCandidates } from "../../pipeline/report/candidates.ts";
import { installation } from "../support/installation.ts";
import { article, concerns, robots } from "./helpers.ts";

test.each([
  ["nofollow", { "a.example/": article("Start", { head: robots("nofollow"), links: ["/a"] }) }, /marked nofollow/],
  [
    "robots.txt",
    { "a.example/robots.txt": "User-agent: *\nDisallow: /a", "a.example/": article("Start", { links: ["/a"] }) },
    /Disallowed by robots\.txt/,
  ],
  ["broken links", { "a.example/": article("Start", { links: ["/a", "/b"] }) }, /2 gone/],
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
