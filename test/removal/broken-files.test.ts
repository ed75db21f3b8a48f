import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { publishedSites } from "../../pipeline/catalog/catalog.ts";
import { sha256 } from "../../pipeline/policy/hash.ts";
import { failOnProblems, loadRegistry, loadUsableRegistry } from "../../pipeline/registry/registry.ts";
import { damagedFiles } from "../../pipeline/removal/erase.ts";
import { dataFolder, findling } from "../support/data.ts";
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

test.for([
  ["cut off within a record", (text) => text.slice(0, text.indexOf("Paul") + 4)],
  ["cut off within its last line", (text) => text.slice(0, -30)],
  ["cut off after a line", (text) => text.replace(/[^\n]*\n$/, "")],
  ["garbled in the middle", (text) => text.replace('"addresses"', "\0\0")],
  ["without its first line", (text) => text.replace(/.*\n/, "")],
  ["empty", () => ""],
])("a crawl file that is %s withholds its own site, until the next crawl rebuilds it", async ([, damage]) => {
  const world = await twoSites();
  const file = world.store.fileOf("b.example");
  writeFileSync(file, damage(readFileSync(file, "utf8")));
  for (const removal of ["a.example/erika", "b.example/paul"]) {
    world.write({ [`removals/${removal[0]}.yaml`]: `page: ${removal}` });
    world.build();
    expect(await world.shown()).toEqual(["Start", "Intern"]);
    expect(damagedFiles(world.dataDir)).toMatchObject([{ file, message: expect.stringContaining("damaged") }]);
  }
  expect(world.stored()).not.toMatch(/paul/i);
  await world.crawl();
  expect(await world.shown()).toEqual(["Start", "Intern", "Nachbarn"]);
  expect(damagedFiles(world.dataDir)).toEqual([]);
});

test.for(["pages", "report"])("%s names a damaged crawl file, and shows the rest", async (command) => {
  const world = await twoSites();
  const file = world.store.fileOf("b.example");
  writeFileSync(file, readFileSync(file, "utf8").replace("Paul", "Saul"));
  const { stdout, stderr } = await findling([command, "--data", world.dataDir]);
  expect(stderr).toContain("b.example.jsonl: the file is damaged");
  expect(stdout).toContain("a.example");
});

test("a crawl file that an editor has saved with other line ends and a byte order mark is whole", async () => {
  const world = await twoSites();
  const file = world.store.fileOf("b.example");
  writeFileSync(file, `\ufeff${readFileSync(file, "utf8").replaceAll("\n", "\r\n")}\r\n`);
  expect(damagedFiles(world.dataDir)).toEqual([]);
  expect(await world.shown()).toContain("Paul");
});

test("a removed page's copy stays out of a file that was cut short", async () => {
  const world = await crawledSite({ "/erika": page("Erika"), "/artikel/12": page("Erika") });
  world.remove("/erika");
  const file = world.store.fileOf("a.example");
  writeFileSync(file, readFileSync(file, "utf8").replace(/"addresses".*/s, ""));
  await world.crawl();
  expect(world.paths()).toEqual(["/"]);
});

test("the text of a link to a removed document leaves a file that has lost its links", async () => {
  const world = await crawledSite({ "/reden": page("Reden", { body: '<a href="/1.pdf">Trauerrede Erika</a>' }) });
  expect(world.stored()).toContain("Trauerrede");
  const file = world.store.fileOf("a.example");
  writeFileSync(file, readFileSync(file, "utf8").replace(/"addresses".*/, ""));
  world.remove("/1.pdf");
  expect(world.stored()).not.toMatch(/Trauerrede|1\.pdf/);
});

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
