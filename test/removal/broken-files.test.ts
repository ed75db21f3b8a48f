import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { publishedSites } from "../../pipeline/catalog/catalog.ts";
import { sha256 } from "../../pipeline/policy/hash.ts";
import { failOnProblems, loadRegistry, loadUsableRegistry } from "../../pipeline/registry/registry.ts";
import { dataFolder } from "../support/data.ts";
import { page } from "../support/web.ts";
import { crawledSite, SITE_FILE, siteFile } from "./world.ts";

const B_FILE = "sites/b.example.yaml";

async function twoSites() {
  const world = await crawledSite(
    {
      "/": page("Start", { links: ["/erika", "/intern/x"] }),
      "/erika": page("Erika"),
      "/intern/x": page("Intern"),
      "b.example/": page("Nachbarn", { links: ["/paul"] }),
      "b.example/paul": page("Paul"),
    },
    { [B_FILE]: "url: http://b.example/" },
  );
  const shown = async () =>
    (await Array.fromAsync(publishedSites(loadUsableRegistry(world.dataDir)))).flatMap(({ pages }) =>
      pages.map(({ title }) => title),
    );
  return { ...world, shown };
}

function silenceWarnings() {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
}

test.for(["url: http://b.example/\ntags: [a", "\0\0", ""])(
  "a broken site file (%j) withholds its site, which loses only what is removed",
  async (text) => {
    const world = await twoSites();
    world.write({
      [B_FILE]: text,
      "removals/1.yaml": "page: a.example/erika",
      "removals/2.yaml": "page: b.example/paul",
    });
    world.build();
    expect(await world.shown()).toEqual(["Start", "Intern"]);
    expect(() => failOnProblems(loadUsableRegistry(world.dataDir))).toThrow(
      /b\.example\.yaml.*neither crawled nor shown/s,
    );
    await world.crawlAfter(8);
    expect(world.web.asked().join()).not.toContain("b.example");
    expect(world.indexed()).toEqual(["a.example/", "a.example/intern/x", "b.example/"]);
  },
);

test("a site whose file got an unusable name keeps its data", async () => {
  const world = await twoSites();
  renameSync(join(world.dataDir, B_FILE), join(world.dataDir, "sites/nachbarn.yaml.txt"));
  world.build();
  expect(world.indexed()).toContain("b.example/paul");
});

test("the pages of a withheld site do not fall to the site around it", async () => {
  const world = await twoSites();
  world.write({ "sites/intern.yaml": "url: http://a.example/intern/\nexclude: [/intern/x" });
  world.build();
  expect(await world.shown()).not.toContain("Intern");
});

test("a broken removal file withholds the site that it names, and its hash holds", async () => {
  const world = await twoSites();
  world.write({
    "removals/1.yaml": "page: b.example/paul\nreason: asked for",
    "removals/2.yaml": `sha256: ${sha256("a.example/erika")}\nreason: asked for`,
  });
  world.build();
  expect(await world.shown()).toEqual(["Start", "Intern"]);
  expect(world.indexed()).toContain("b.example/");
});

test("the exclusions of every file for a site hold", async () => {
  silenceWarnings();
  const world = await twoSites();
  world.write({ [SITE_FILE]: siteFile(["/intern/"]), "sites/0.yaml": siteFile(["/erika"]) });
  await world.crawlAfter(8);
  expect(world.indexed()).toEqual(["a.example/", "b.example/", "b.example/paul"]);
  expect(world.store.ids()).toEqual(["a.example", "b.example"]);
});

test.for(["a.example", "verein"])("a second file beside %s.yaml gains no privilege", (id) => {
  silenceWarnings();
  const greedy =
    "url: a.example\nmaxPages: 5000\nowner: { github: eve, id: 666 }\nexcerptLength: 320\naiSummaries: true";
  const { sites } = loadRegistry(dataFolder({ [`sites/${id}.yaml`]: "url: a.example", "sites/0.yaml": greedy }));
  expect(sites).toMatchObject([{ maxPages: 500, aiSummaries: false }]);
  expect(sites[0].owner).toBeUndefined();
});

test("a site's id has to fit the names of its stored files", async () => {
  expect(() => loadRegistry(dataFolder({ [`sites/${"語".repeat(83)}.yaml`]: "url: a.example" }))).toThrow(
    /249 bytes.*limit is 244/,
  );
  const world = await crawledSite(
    { "b.example/": page("Nachbarn") },
    { [`sites/${"語".repeat(81)}x.yaml`]: "url: http://b.example/" },
  );
  expect(world.indexed()).toContain("b.example/");
});
