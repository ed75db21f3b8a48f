import { expect, test } from "vitest";
import { page, redirect } from "../support/web.ts";
import { article, crawledSite } from "./world.ts";

const TRIP = "Im August waren wir mit den Kindern auf Hiddensee und haben jeden Tag Bernstein gesucht.";

test("a short page of the same title that says something else is no copy", async () => {
  const world = await crawledSite({
    "/a/": article("Verein", ["Training ist am Montag um 18 Uhr."]),
    "/b/": article("Verein", ["Training ist am Dienstag um 18 Uhr."]),
  });
  world.remove("/a/");
  await world.crawlAfter(8);
  expect(world.paths()).toEqual(["/", "/b/"]);
});

test("the first other page of a template is no copy, where it is about someone else", async () => {
  const member = (name) =>
    article(name, [
      `${name} ist seit vielen Jahren Mitglied und hilft regelmäßig bei der Pflege unserer Gärten und Wege.`,
      "Dazu kommen Dienste beim Sommerfest, in der Küche sowie am Stand auf dem Markt. Sprechzeiten nach Vereinbarung.",
    ]);
  const world = await crawledSite({ "/1/": member("Anna Quast") });
  world.remove("/1/");
  world.serve("/", page("Start", { links: ["/1/", "/2/"] }));
  world.serve("/2/", member("Dora Pohl"));
  await world.crawlAfter(8);
  expect(world.paths()).toEqual(["/", "/2/"]);
});

test("the copy of a page of two sentences stays out when one of them changes", async () => {
  const trip = (last) => article("Urlaub", ["Wir waren auf Hiddensee.", last]);
  const world = await crawledSite({ "/urlaub/": trip("Es war schön."), "/artikel/12/": trip("Es war schön.") });
  world.remove("/urlaub/");
  world.serve("/artikel/12/", trip("Nächstes Jahr fahren alle gemeinsam wieder dorthin, falls das Geld reicht."));
  await world.crawlAfter(8);
  expect(world.paths()).toEqual(["/"]);
});

test("a title is cut where a list quotes it without the site's name", async () => {
  const teaser = `<p><a href="/urlaub/">Sommer an der Ostsee</a> ${TRIP}</p>`;
  const world = await crawledSite({
    "/": page("Start", { body: teaser, links: ["/neu/"] }),
    "/neu/": page("Neuigkeiten", { body: teaser }),
    "/urlaub/": article("Sommer an der Ostsee – Familie Krause", [TRIP]),
  });
  world.remove("/urlaub/");
  expect(world.paths()).toEqual(["/", "/neu/"]);
  expect(world.stored()).not.toMatch(/ostsee|bernstein/i);
});

test("a name that is kept out of a page stays out of the titles that its links give to documents", async () => {
  const world = await crawledSite({
    "/": page("Start", { body: `<p>${TRIP}</p><p><a href="/rede.pdf">Rede von Erika Quast</a></p>` }),
    "/rede.pdf": { headers: { "content-type": "application/pdf" } },
  });
  world.remove("/", { hashed: true, words: "Erika Quast" });
  for (const options of [{ all: true }, {}]) {
    expect(world.shown("a.example/rede.pdf").title).toBe("Rede von …");
    expect(world.stored()).not.toMatch(/quast/i);
    await world.crawlAfter(30, options);
  }
});

test("the feed whose address holds a name that is kept out of the site is not stored", async () => {
  const head = '<link rel="alternate" type="application/rss+xml" href="/author/quast/feed.xml">';
  const world = await crawledSite({
    "/": page("Start", { head }),
    "/author/quast/feed.xml": '<rss version="2.0"><channel><title>x</title></channel></rss>',
  });
  expect(world.stored()).toContain("quast");
  world.remove("/", { hashed: true, wholeSite: true, words: "Erika Quast" });
  expect(world.stored()).not.toContain("quast");
  await world.crawlAfter(30);
  expect(world.stored()).not.toContain("quast");
});

test("a name stays out of a page that moves", async () => {
  const board = article("Vorstand", ["Den Vorsitz hat Erika Quast."]);
  const world = await crawledSite({ "/v/": board });
  world.remove("/v/", { hashed: true, words: "Erika Quast" });
  world.serve("/v/", redirect("/vorstand/"));
  world.serve("/vorstand/", board);
  await world.crawlAfter(8);
  expect(world.paths()).toEqual(["/", "/vorstand/"]);
  expect(world.stored()).not.toMatch(/quast/i);
});

test.for([`<p><a href="/?p=4">Ferien an der See</a> ${TRIP}</p>`, `<p>${TRIP} […] <a href="/urlaub/">mehr</a></p>`])(
  "a post of one sentence leaves the pages that show it as %s",
  async (body) => {
    const world = await crawledSite({
      "/": page("Start", { body, links: ["/neu/"] }),
      "/neu/": page("Neues", { body }),
      "/?p=4": redirect("/urlaub/"),
      "/urlaub/": article("Ferien an der See", [TRIP]),
    });
    world.remove("/urlaub/");
    for (const days of [8, 0]) {
      expect(world.paths()).toEqual(["/", "/neu/"]);
      expect(world.stored()).not.toMatch(/ferien|bernstein/i);
      await world.crawlAfter(days);
    }
  },
);

test("a template's sentence with another name in it is no quotation", async () => {
  const world = await crawledSite({ "/a": page("Erika"), "/b": page("Paul", { links: ["/a"] }) });
  const entries = () => ["/", "/b"].map((path) => world.entry(`a.example${path}`));
  const before = entries();
  world.remove("/a");
  expect(entries()).toEqual(before);
  await world.crawlAfter(8);
  expect(entries()).toEqual(before);
});
