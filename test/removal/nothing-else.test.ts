import { describe, expect, test } from "vitest";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { previewExclusion } from "../../pipeline/removal/preview.ts";
import { exclusionsOf } from "../../site/client/form/exclusions.ts";
import { findling } from "../support/data.ts";
import { page, redirect } from "../support/web.ts";
import { article, crawledSite, ROUTES, SITE_FILE, siteFile } from "./world.ts";

const PDF = { headers: { "content-type": "application/pdf" } };
const statutes = article("Satzung", ["Der Verein verfolgt ausschließlich gemeinnützige Zwecke und tagt jeden Mai."]);
const obituary = (name: string, options = {}) =>
  article(
    "Nachruf",
    [
      `Wir trauern um unser langjähriges Mitglied ${name}.`,
      "Über viele Jahre hinweg war auf diesen Menschen bei jedem Fest und jedem Arbeitseinsatz Verlass.",
      "Unser Mitgefühl gilt der Familie. Wir werden ein ehrendes Andenken bewahren. Der Vorstand.",
    ],
    options,
  );

test.for(["/alt/*", "/alt/", "/alt", "/*.html$"])("the pattern %s names addresses only", async (pattern) => {
  const world = await crawledSite({ "/alt/satzung.html": statutes });
  world.serve("/", page("Start", { links: ["/alt/satzung.html", "/satzung/"] }));
  world.serve("/satzung/", statutes);
  await world.crawlAfter(8);
  expect(world.paths()).toEqual(["/", "/alt/satzung.html"]);
  world.write({ [SITE_FILE]: siteFile([pattern]) });
  world.build();
  await world.crawl();
  expect(world.paths()).toEqual(["/", "/satzung/"]);
  expect(world.store.read("a.example").state.traces).toBeUndefined();
});

describe.for(ROUTES)("by %s", (route) => {
  test("a later address stays out only with the same title and text", async () => {
    const world = await crawledSite({ "/1": obituary("Anna Quast") });
    world.takeOut("/1", route);
    world.build();
    world.serve("/", page("Start", { links: ["/1", "/2", "/3"] }));
    world.serve("/2", obituary("Dora Pohl"));
    world.serve("/3", obituary("Anna Quast"));
    for (const days of [8, 8]) {
      await world.crawlAfter(days);
      expect(world.paths()).toEqual(["/", "/2"]);
    }
  });

  test("the site's template does not make a former copy resemble the page", async () => {
    const others = Object.fromEntries(["Ute Lenz", "Jan Roth", "Kai Haas"].map((name, n) => [`/${n}`, obituary(name)]));
    const world = await crawledSite({ ...others, "/a": obituary("Anna Quast"), "/neu/": obituary("Anna Quast") });
    world.takeOut("/a", route);
    await world.crawlAfter(8);
    expect(world.paths()).toEqual(["/", "/0", "/1", "/2"]);
    world.serve("/neu/", obituary("Dora Pohl"));
    await world.crawlAfter(8);
    expect(world.paths()).toContain("/neu/");
  });

  test("pages whose template names the page as canonical by mistake stay", async () => {
    const head = '<link rel="canonical" href="/satzung">';
    const topics = ["Rosen", "Tulpen", "Nelken"].map((topic) => [`/${topic}`, page(topic, { head })]);
    const world = await crawledSite({ "/satzung": statutes, ...Object.fromEntries(topics) });
    const before = world.paths();
    expect(before).toHaveLength(5);
    world.takeOut("/satzung", route);
    await world.crawlAfter(30);
    expect(world.paths()).toEqual(before.filter((path) => path !== "/satzung"));
  });
});

describe("the start page", () => {
  const body = '<p>Willkommen bei den Obstfreunden. Hier steht die <a href="/satzung.pdf">Satzung des Vereins</a>.</p>';
  const start = (links: string[] = []) => page("Obstfreunde", { body, links: ["/rosen", "/home.html", ...links] });
  const routes = (home: string) => ({
    "/": redirect(home),
    [home]: start(),
    "/home.html": start(),
    "/rosen": page("Rosen", { head: `<link rel="canonical" href="${home}">` }),
    "/satzung.pdf": PDF,
    "/neu": page("Neu"),
  });

  describe.for([
    ["/", { [SITE_FILE]: siteFile(["/$"]) }],
    ["/de/", { [SITE_FILE]: siteFile(["/de/$"]) }],
    ["/", { "removals/r.yaml": "page: http://a.example/" }],
  ])("at %s, left out by %j", ([home, files]) => {
    test.for([true, false])(
      "is hidden alone, and its links are followed (before a first crawl: %s)",
      async (isFirst) => {
        const world = await crawledSite(routes(home), isFirst ? files : {});
        world.write(files);
        world.build();
        expect(world.paths()).toEqual(["/rosen", "/satzung.pdf"]);
        world.serve(home, start(["/neu"]));
        await world.crawlAfter(8);
        expect(world.paths()).toEqual(["/neu", "/rosen", "/satzung.pdf"]);
        expect(world.stored()).not.toMatch(/obstfreunde/i);
        // A removal also takes what the page calls its links.
        expect(world.stored().includes("Satzung des Vereins")).toBe(SITE_FILE in files);
        expect((await world.published())[0].pages).toHaveLength(3);
      },
    );
  });

  test("returns when the exclusion is deleted", async () => {
    const world = await crawledSite(routes("/"), { [SITE_FILE]: siteFile(["/$"]) });
    world.write({ [SITE_FILE]: siteFile() });
    await world.crawl();
    expect(world.paths()).toEqual(["/", "/rosen", "/satzung.pdf"]);
  });

  test.for(["/", "/*"])("is not asked for where %s excludes the whole site", async (pattern) => {
    const world = await crawledSite(routes("/"), { [SITE_FILE]: siteFile([pattern]) });
    expect(world.web.asked()).toEqual([]);
  });
});

describe("what will go", () => {
  const list = (...files: string[]) =>
    `<p>Hier stehen alle Unterlagen des Vereins bereit.</p>${files.map((file) => `<p><a href="/${file}.pdf">Formular ${file}</a></p>`).join("")}`;
  const downloads = page("Downloads", { body: list("antrag", "beitrag", "plan") });
  const site = () =>
    crawledSite({
      "/": page("Start", { links: ["/downloads.html", "/downloads-kopie.html", "/garten"] }),
      "/downloads.html": downloads,
      "/downloads-kopie.html": downloads,
      "/garten": page("Garten", { body: list("plan") }),
      ...Object.fromEntries(["antrag", "beitrag", "plan"].map((file) => [`/${file}.pdf`, PDF])),
    });
  const documents = ["http://a.example/antrag.pdf", "http://a.example/beitrag.pdf"];

  test("is known before an exclusion", async () => {
    const world = await site();
    const registry = loadRegistry(world.dataDir);
    const loss = previewExclusion(registry.sites[0], ["/downloads.html"], registry);
    expect(loss).toEqual({ pages: ["http://a.example/downloads.html"], copies: [], documents });
    const [{ pages }] = await world.published();
    const positionOf = (url: string) => pages.findIndex((page) => page.url === url);
    const form = exclusionsOf(
      "http://a.example/",
      pages.map(({ url, keptBy }) => [url, url, keptBy?.map(positionOf)]),
    );
    expect(form.effectOf(["/downloads.html"])).toEqual({ matches: 1, documents });
    expect(form.effectOf(["/downloads.html", "/garten"]).documents).toHaveLength(3);
    world.write({ [SITE_FILE]: siteFile(["/downloads.html"]) });
    world.build();
    expect(world.paths()).toEqual(["/", "/garten", "/plan.pdf"]);
    expect(world.stored()).not.toMatch(/antrag|beitrag/i);
  });

  test("is listed by a dry run, which changes nothing", async () => {
    const world = await site();
    const before = world.everything();
    const { status, stdout } = await findling([
      "remove",
      "a.example/downloads-kopie.html",
      "--dry-run",
      "--data",
      world.dataDir,
    ]);
    expect([status, stdout.match(/http\S+/g)]).toEqual([0, ["http://a.example/downloads.html", ...documents]]);
    expect(stdout).toContain("Would erase 3 entries");
    expect(world.everything()).toBe(before);
    expect(world.remove("/downloads-kopie.html").erased).toBe(3);
  });
});
