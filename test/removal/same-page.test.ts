import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { wordsOf } from "../../pipeline/analysis/words.ts";
import { parseAddress } from "../../pipeline/policy/address.ts";
import { exclusionFinder } from "../../pipeline/policy/exclusions.ts";
import { sha256 } from "../../pipeline/policy/hash.ts";
import { createRemovals, textsToHash } from "../../pipeline/registry/removals.ts";
import { page, redirect } from "../support/web.ts";
import { article, crawledSite, ROUTES, SITE_FILE, siteFile } from "./world.ts";

const at = (path: string) => parseAddress(`http://a.example${path}`);
const removalsOf = (path: string, wholeSite = false) => [
  createRemovals([wholeSite ? { site: at(path).href } : { page: at(path).href }]),
  createRemovals(textsToHash(at(path), wholeSite).map((text) => ({ sha256: sha256(text) }))),
];

describe("spellings", () => {
  const SAME = [
    ["/wiki/Erika_(Autorin)", "/wiki/Erika_%28Autorin%29"],
    ["/leute/Erika%20G", "/leute/Erika+G"],
    ["/?name=Erika%20G", "/?name=Erika+G"],
    ["/wiki/Benutzer:Erika,_G", "/wiki/Benutzer%3AErika%2C_G"],
    ["/erika/", "/erika/index.php"],
    ["/erika/", "/erika"],
    ["/erika/", "/erika/?ref=start"],
    ["/mu%CC%88ller/", "/m%C3%BCller/"],
    ["/m%FCller/", "/m%C3%BCller/"],
  ];

  test.for(SAME)("a removal, named or hashed, takes %s and %s for one page", ([one, other]) => {
    for (const { covers } of removalsOf(one)) expect(covers(at(other))).toBe(true);
    for (const { covers } of removalsOf(other)) expect(covers(at(one))).toBe(true);
  });

  test.for(SAME)("an exclusion of %s covers %s", ([one, other]) => {
    expect(exclusionFinder([`${one}$`])(at(other))).toBeDefined();
  });

  test.for([
    ["/", "/?p=12"],
    ["/haus.php?ref=17", "/haus.php?ref=18"],
    ["/erika/", "/erika/fotos/"],
    ["/wiki/Rose", "/wiki/ROSE"],
    ["/*/", "/"],
    ["/*/", "/erika/"],
    ["/team/*", "/team/erika"],
  ])("a removal of the page %s leaves %s", ([one, other]) => {
    for (const { covers } of removalsOf(one)) expect([covers(at(one)), covers(at(other))]).toEqual([true, false]);
  });

  test("a folder is removed in any spelling of its letters", () => {
    for (const { covers } of removalsOf("/mu%CC%88ller/", true)) expect(covers(at("/m%C3%BCller/fotos"))).toBe(true);
  });

  test.for([
    ["a.example/wiki/Erika_%28Autorin%29", "/wiki/Erika_(Autorin)"],
    ["a.example/erika/index.html", "/erika/"],
    ["a.example/a+b", "/a%20b"],
    ["a.example/p?a=1&ref=start", "/p?ref=start&a=1"],
    ["a.example/mu%CC%88ller/*", "/m%C3%BCller/x"],
  ])("the hash of %s, as version 0.1 wrote it, covers %s", ([text, path]) => {
    expect(createRemovals([{ sha256: sha256(text) }]).covers(at(path))).toBe(true);
  });
});

describe("exclusions", () => {
  test("any number of patterns that match nothing exclude nothing", () => {
    const find = exclusionFinder(Array.from({ length: 1000 }, (_, n) => `/*/intern-${n}/*/foto*.html`));
    const paths = Array.from({ length: 3000 }, (_, n) => `/foto/${"lang/".repeat(20)}intern-${n % 1000}/seite.html`);
    expect(paths.filter((path) => find(at(path)))).toEqual([]);
    expect(find(at("/a/intern-999/b/foto1.html"))).toBe("/*/intern-999/*/foto*.html");
  });

  test.for([
    ["/*/", "/kontakt"],
    ["/index.php", "/"],
    ["/intern/", "/internet"],
    ["/*2019", "/a+19"],
  ])("%s leaves %s", ([pattern, path]) => {
    expect(exclusionFinder([pattern])(at(path))).toBeUndefined();
  });
});

const HOLIDAY = [
  "Wir fuhren im August mit dem Nachtzug nach Triest und blieben zwei Wochen.",
  "Erika schwamm jeden Morgen bis zur gelben Boje vor dem alten Hafen.",
  "Abends gab es Sardinen, Polenta und viel zu starken Kaffee.",
];
const holiday = (sentences = HOLIDAY, options = {}) => article("Urlaub in Triest", sentences, options);
const EDITED = [HOLIDAY[0], "Die Kinder sammelten Muscheln und bauten Burgen aus nassem Sand.", HOLIDAY[2]];

describe.for(ROUTES)("by %s", (route) => {
  test.for([true, false])("a copy stays out although a sentence changes (build first: %s)", async (buildFirst) => {
    const world = await crawledSite({ "/urlaub/": holiday(), "/artikel/12/": holiday(), "/rosen": page("Rosen") });
    world.takeOut(
      world.paths().find((path) => /urlaub|artikel/.test(path)),
      route,
    );
    if (buildFirst) world.build();
    for (const sentences of [HOLIDAY, EDITED]) {
      for (const path of ["/urlaub/", "/artikel/12/"]) world.serve(path, holiday(sentences));
      await world.crawlAfter(8);
      expect(world.paths()).toEqual(["/", "/rosen"]);
      expect(world.stored()).not.toMatch(/triest|sardinen/i);
    }
  });

  test("pages that showed the same notice return with their content", async () => {
    const notice = article("Anmeldung", [
      "Dieser Bereich steht heute nur unseren Mitgliedern offen, wir bitten um Geduld.",
    ]);
    const others = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`/seite${n}`, page(`Seite ${n}`)]));
    const paths = ["/a", "/b", "/c", "/d"];
    const world = await crawledSite({ ...others, ...Object.fromEntries(paths.map((path) => [path, notice])) });
    const shown = world.paths().find((path) => paths.includes(path));
    world.takeOut(shown, route);
    await world.crawlAfter(8);
    expect(world.paths().filter((path) => paths.includes(path))).toEqual([]);
    for (const path of paths) world.serve(path, page(`Abteilung ${path[1].repeat(3)}`));
    await world.crawl({ all: true });
    expect(world.paths().filter((path) => paths.includes(path))).toEqual(paths.filter((path) => path !== shown));
  });

  test("a redirect's target stays, and so does all else that leads there", async () => {
    const world = await crawledSite({
      "/team/erika/": redirect("/team/"),
      "/alt": redirect("/team/"),
      "/team/": page("Team"),
    });
    world.takeOut("/team/erika/", route);
    world.build();
    expect(world.paths()).toEqual(["/", "/team/"]);
    await world.crawlAfter(8);
    expect(world.paths()).toEqual(["/", "/team/"]);
    expect(world.stored()).not.toContain("erika");
    expect(world.stored()).toContain("/alt");
  });

  test("pages of the same template stay, also a later one", async () => {
    const profile = (name: string) => article(name, [...HOLIDAY, `Ansprechperson ist ${name}.`]);
    const world = await crawledSite({
      "/e": profile("Erika Gärtner"),
      "/s": profile("Erika Schmidt"),
      "/p": profile("Paul Jung"),
    });
    const before = world.entry("a.example/s");
    world.takeOut("/e", route);
    world.build();
    expect(world.entry("a.example/s")).toEqual(before);
    world.serve("/", page("Start", { links: ["/e", "/s", "/p", "/n"] }));
    world.serve("/n", profile("Nina Gärtner"));
    await world.crawlAfter(8);
    expect(world.paths()).toEqual(["/", "/n", "/p", "/s"]);
    expect(world.entry("a.example/n").excerpt).toBe("Ansprechperson ist Nina Gärtner.");
  });

  test("the page's own feed goes with it, and the site's stays", async () => {
    const feed = (href: string) => `<link rel="alternate" type="application/rss+xml" href="${href}">`;
    const rss = {
      headers: { "content-type": "application/rss+xml" },
      body: `<rss version="2.0"><channel><title>x</title></channel></rss>`,
    };
    const world = await crawledSite({
      "/": page("Start", { links: ["/erika/"], head: feed("/feed/") }),
      "/erika/": holiday(HOLIDAY, { head: feed("/feed/") + feed("/erika/feed/") }),
      "/feed/": rss,
      "/erika/feed/": rss,
    });
    expect(world.stored()).toContain("/erika/feed/");
    world.takeOut("/erika/", route);
    world.build();
    expect(world.records().map(({ url }) => url)).toContain("http://a.example/feed/");
    expect(world.stored()).not.toContain("erika");
  });

  test("its title and excerpt leave the pages that quote it, at once and for good", async () => {
    const teaser = `<p><a href="/urlaub/">Urlaub in Triest</a>: ${HOLIDAY[0]} ${HOLIDAY[1]}</p>`;
    const own = "<p>Unser Verein pflegt seit Jahrzehnten Obstwiesen rund um das Dorf und lädt zum Mitmachen ein.</p>";
    const world = await crawledSite({
      "/": page("Start", { body: teaser + own, links: ["/neues"] }),
      "/neues": page("Neues", { body: own + teaser }),
      "/urlaub/": holiday(),
    });
    expect(world.entry("a.example/").excerpt).toMatch(/^Unser Verein/);
    world.takeOut("/urlaub/", route);
    world.build();
    for (const days of [8, 30, 0]) {
      expect(world.paths()).toEqual(["/", "/neues"]);
      expect(world.stored()).not.toMatch(/triest|nachtzug|boje|erika/i);
      for (const path of world.paths()) expect(JSON.stringify(world.entry(`a.example${path}`))).toContain("obstwiesen");
      await world.crawlAfter(days);
    }
  });
});

test.for(["/druck", "/kopie", "/erika/"])(
  "removing %s takes the content under all its addresses, and keeps none of them",
  async (path) => {
    const world = await crawledSite({
      "/erika/": holiday(),
      "/erika-alt": redirect("/erika/"),
      "/druck": holiday(HOLIDAY, { head: '<link rel="canonical" href="/erika/">' }),
      "/kopie": holiday(),
    });
    expect(world.remove(path, { hashed: true }).files).toHaveLength(1);
    for (const days of [8, 0]) {
      expect(world.paths()).toEqual(["/"]);
      expect(world.everything()).not.toMatch(/erika|\/(druck|kopie)/i);
      await world.crawlAfter(days);
    }
  },
);

test("a page that a removed one wrongly names as canonical stays, and is named to the operator", async () => {
  const world = await crawledSite({
    "/team/": page("Team"),
    "/erika/": holiday(HOLIDAY, { head: '<link rel="canonical" href="/team/">' }),
  });
  world.remove("/erika/");
  expect(world.paths()).toEqual(["/", "/team/"]);
});

test("excluding a print view that was not shown leaves the page", async () => {
  const world = await crawledSite({
    "/urlaub/": holiday(),
    "/druck/1": holiday(HOLIDAY, { head: '<link rel="canonical" href="/urlaub/">' }),
  });
  world.write({ [SITE_FILE]: siteFile(["/druck/"]) });
  await world.crawlAfter(8);
  expect(world.paths()).toEqual(["/", "/urlaub/"]);
});

test("a copy stays out when the pattern is reworded, and the page returns when it is deleted", async () => {
  const world = await crawledSite({ "/urlaub/1": holiday(), "/artikel/12": holiday() });
  const [, shown] = world.paths();
  for (const [patterns, count] of [
    [[shown], 1],
    [[`${shown}$`, "/x"], 1],
    [["/x"], 2],
  ]) {
    world.write({ [SITE_FILE]: siteFile(patterns) });
    await world.crawlAfter(8);
    expect(world.paths()).toHaveLength(count);
  }
  expect(world.store.read("a.example").state.traces).toBeUndefined();
});

test("a lifted removal brings the page back, and leaves no count", async () => {
  const world = await crawledSite({ "/urlaub/": holiday() });
  world.remove("/urlaub/");
  rmSync(join(world.dataDir, "removals"), { recursive: true });
  world.build();
  expect((await world.published())[0].skipped).toEqual({});
  await world.crawl();
  expect(world.paths()).toEqual(["/", "/urlaub/"]);
});

test("a page that lists others keeps its own words when they are removed", async () => {
  const places = ["Stadtkirche", "Mühlgraben", "Ziegelei"];
  const items = places.map((place, n) => `<li><a href="/${n}">Foto der Woche: ${place}</a></li>`);
  const world = await crawledSite({
    "/": page("Start", { body: `<p>${HOLIDAY.join(" ")}</p><ul>${items.join("")}</ul>` }),
    ...Object.fromEntries(places.map((place, n) => [`/${n}`, page(`Foto der Woche: ${place}`)])),
  });
  world.remove("/0");
  world.remove("/1");
  expect(world.stored()).not.toMatch(/stadtkirche|mühlgraben/i);
  expect(wordsOf(world.entry("a.example/").words)).toEqual(expect.arrayContaining(["sardinen"]));
});
