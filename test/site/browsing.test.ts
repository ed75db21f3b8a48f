import { expect, test } from "vitest";
import { readContent } from "../../pipeline/publish/content.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { createMatcher } from "../../site/client/list-match.ts";
import { CONFIG, dataFolder } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";

test.for([
  ["muehle", ["Alte Mühle", "Muehlenweg"]],
  ["MÜHLE", ["Alte Mühle", "Muehlenweg"]],
  ["muhle alte", ["Alte Mühle"]],
  ["strasse", ["Straßenfest"]],
  [" https://www.weg.example/ ", ["Muehlenweg"]],
  ["http://mühle.example/blog/2026/post.html?utm_source=x#top", ["Alte Mühle"]],
  ["host.example/~anna/fest", ["Straßenfest"]],
  ["host.example/~bernd/", []],
])("the directory's filter %j finds %j", ([typed, names]) => {
  const match = createMatcher([
    { text: "Alte Mühle", url: "https://xn--mhle-0ra.example/", isSite: true },
    { text: "Muehlenweg", url: "http://weg.example/", isSite: true },
    { text: "Straßenfest", url: "https://host.example/~anna/", isSite: true },
  ]);
  expect(match(typed).map(({ text }) => text)).toEqual(names);
});

test("a site is described by its start page unless its file does that, and its main feed is known", async () => {
  const head = (more = "") =>
    `<meta name="description" content="Wir pflegen seit 1920 die Gärten am Fluss, und jeder kann mitmachen.">${more}`;
  const it = await installation(
    {
      "a.example/": page("A", { head: head('<link rel="alternate" type="application/rss+xml" href="/rss.xml">') }),
      "a.example/rss.xml": '<rss version="2.0"><channel><title>A</title></channel></rss>',
      "b.example/": page("B", { head: head() }),
      "c.example/": page("C", { head: head('<meta name="robots" content="nosnippet">') }),
    },
    {
      "sites/a.yaml": "url: http://a.example/",
      "sites/b.yaml": "url: http://b.example/\ndescription: Eigene Worte",
      "sites/c.yaml": "url: http://c.example/",
    },
  );
  await it.crawl();
  expect((await it.published()).map(({ description, feed }) => [description, feed])).toEqual([
    [expect.stringMatching(/^Wir pflegen/), "http://a.example/rss.xml"],
    ["Eigene Worte", undefined],
    [undefined, undefined],
  ]);
});

test("an owner learns which page holds a broken link, and that the proof is missing, but no missing address", async () => {
  const names = ["eins", "zwei", "drei", "vier", "fuenf", "sechs"];
  const linksOf = (name: string) => ["/fehlt-im-menue", ...(["zwei", "vier"].includes(name) ? ["/fehlt-hier"] : [])];
  const it = await installation(
    {
      "a.example/": page("Start", { links: [...names, "/fehlt-im-menue"] }),
      ...Object.fromEntries(names.map((name) => [`a.example/${name}`, page(name, { links: linksOf(name) })])),
    },
    { "sites/a.yaml": "url: http://a.example/\nowner: { github: anna, id: 4711 }" },
  );
  await it.crawl();
  const [site] = await it.published();
  expect(site.proofMissing).toBe(true);
  expect(site.brokenLinks).toEqual([
    { url: "http://a.example/", title: "Start", otherPages: 6 },
    { url: "http://a.example/vier", title: "vier", otherPages: 0 },
    { url: "http://a.example/zwei", title: "zwei", otherPages: 0 },
  ]);
  expect(JSON.stringify(site)).not.toContain("/fehlt");
});

test("an owner learns of a template's wrong canonical", async () => {
  const head = '<link rel="canonical" href="http://localhost:4000/">';
  const it = await installation({
    "a.example/": page("Start", { head, links: ["/eins"] }),
    "a.example/eins": page("Eins", { head }),
  });
  await it.crawl();
  expect((await it.published())[0].canonicalHints).toEqual([
    { mistake: "placeholder", url: "http://a.example/", title: "Start", otherPages: 1 },
  ]);
});

test("tags that differ only in case are one, written as most sites write it", () => {
  const tags = { a: "[sport, DLRG]", b: "[Sport]", c: "[Sport, SPORT]" };
  const files = Object.entries(tags).map(([id, own]) => [`sites/${id}.yaml`, `url: ${id}.example\ntags: ${own}`]);
  const { overview } = readContent(loadRegistry(dataFolder(Object.fromEntries(files))), () => {});
  expect(overview.tags).toMatchObject([
    { name: "Sport", slug: "sport", siteIds: ["a", "b", "c"] },
    { name: "DLRG", slug: "dlrg", siteIds: ["a"] },
  ]);
});

test.for(["new", "bot"])("the language code %s is refused, since its folder is a page of the site", (code) => {
  const dataDir = dataFolder({ "config.yaml": `${CONFIG}languages: [de, ${code}]` });
  expect(() => loadRegistry(dataDir)).toThrow(`/${code}/`);
});
