import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseAddress } from "../../pipeline/policy/address.ts";
import { sha256 } from "../../pipeline/policy/hash.ts";
import { loadRegistry, readRegistry } from "../../pipeline/registry/registry.ts";
import { createRemovals } from "../../pipeline/registry/removals.ts";
import { entriesWith } from "../../pipeline/removal/preview.ts";
import { remove } from "../../pipeline/removal/remove.ts";
import { findCandidates } from "../../pipeline/report/candidates.ts";
import { removalNotes } from "../../pipeline/review/removal-notes.ts";
import { SITE, site } from "../owners/fixture.ts";
import { dataFolder, findling, readFiles } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page, type Routes, redirect } from "../support/web.ts";

const PERSON = "a.example/leute/erika-gaertner/";
const TRACES = /erika|g(ae|ä)rtner/i;
const person = (head = "") => page("Erika Gärtner", { head });

async function crawled(routes: Routes = {}, links: string[] = []) {
  const world = await installation(
    {
      "a.example/": page("Start", { links: ["/leute/erika-gaertner/", "/rosen", ...links] }),
      "a.example/rosen": page("Rosen", { links: ["/leute/erika-gaertner/?utm_source=x"] }),
      "a.example/sitemap.xml": `<urlset><url><loc>http://${PERSON}</loc></url></urlset>`,
      [PERSON]: person(),
      "b.example/": page("Nachbarn", { links: [`http://${PERSON}`, "http://a.example/", "http://c.example/"] }),
      ...routes,
    },
    { [SITE]: site(), "sites/b.example.yaml": "url: http://b.example/" },
  );
  await world.crawl();
  return {
    ...world,
    remove: (typed: string, { wholeSite = false, hashed = false } = {}) =>
      remove(readRegistry(world.dataDir), { url: parseAddress(typed), wholeSite, hashed }),
    removals: () => Object.values(readFiles(join(world.dataDir, "removals"))).map(String),
    everything: () => Object.entries(readFiles(world.dataDir)).join("\n"),
    run: (...args: string[]) => findling([...args, "--data", world.dataDir]),
  };
}

const OTHERS = ["a.example/", "a.example/rosen", "b.example/"];

describe.for([false, true])("with hashed: %s", (hashed) => {
  test.for([
    `http://${PERSON}`,
    "https://www.a.example/leute/erika-gaertner",
    "A.EXAMPLE/leute/erika%2Dgaertner/?utm_campaign=mail&fbclid=1#top",
    `${PERSON}index.html`,
  ])("removing %s erases the page, and no link or sitemap brings it back", async (typed) => {
    const world = await crawled();
    expect(world.indexed()).toContain(PERSON);
    expect(world.remove(typed, { hashed }).erased).toBe(1);
    expect(world.stored()).not.toMatch(TRACES);

    world.web.routes["a.example/rosen"] = page("Rosen", { links: ["http://www.a.example/leute/erika-gaertner"] });
    await world.crawlAfter(8);
    expect(world.indexed()).toEqual(OTHERS);
    expect(world.web.asked().join()).not.toMatch(TRACES);
    expect(hashed ? world.everything() : world.stored()).not.toMatch(TRACES);
  });

  test("removing twice writes one file", async () => {
    const world = await crawled();
    world.remove(PERSON, { hashed });
    expect(world.remove(`www.${PERSON}`, { hashed })).toMatchObject({ erased: 0, files: [] });
    expect(world.removals()).toHaveLength(1);
  });

  test("a removed site is not stored, crawled, shown or offered", async () => {
    const world = await crawled();
    expect(findCandidates(loadRegistry(world.dataDir)).map(({ host }) => host)).toEqual(["c.example"]);
    expect(world.remove("https://www.a.example", { wholeSite: true, hashed }).erased).toBe(3);
    world.remove("c.example", { wholeSite: true, hashed });
    expect(world.stored()).not.toMatch(/[ac]\.example/);
    await world.crawlAfter(8, { all: true });
    expect(world.web.log.filter(({ address }) => !address.startsWith("b.example"))).toEqual([]);
    expect(await world.published()).toMatchObject([{ id: "b.example", linksTo: [] }]);
    expect(findCandidates(loadRegistry(world.dataDir))).toEqual([]);
  });
});

test("the hash is that of the address without scheme, www. and trailing slash", async () => {
  const world = await crawled();
  world.remove(`https://www.${PERSON}`, { hashed: true });
  expect(world.removals()).toEqual([`sha256: ${sha256("a.example/leute/erika-gaertner")}\n`]);
});

test.for([
  ["a.example/p?b=2&a=1", "http://a.example/p?a=1&b=2"],
  ["a.example/team/index.htm", "http://a.example/team/"],
  ["a.example/mu%CC%88ller", "http://a.example/m%C3%BCller"],
])("with nothing stored, a private removal of %s covers %s, and is written once", ([typed, crawledAs]) => {
  const data = dataFolder({ [SITE]: site() });
  const removeIt = (address: string) =>
    remove(loadRegistry(data), { url: parseAddress(address), wholeSite: false, hashed: true }).files;
  expect([typed, typed, crawledAs].map((address) => removeIt(address).length)).toEqual([2, 0, 0]);
  expect(createRemovals(loadRegistry(data).removals).covers(new URL(crawledAs))).toBe(true);
});

test("an invalid site file holds up neither a removal nor its erasing, and its site keeps its data", async () => {
  const world = await crawled();
  world.write({ "sites/b.example.yaml": "url: http://b.example/\nexlude: [/x]" });
  expect(world.remove(PERSON).problems).toEqual([expect.stringContaining("b.example.yaml:2")]);
  expect(world.removals()).toHaveLength(1);
  expect(world.stored()).not.toContain("Erika Gärtner");
  expect(world.stored()).toContain("Nachbarn");
});

test("a private removal is written although a public one stands, which its owner could lift", async () => {
  const world = await crawled();
  world.remove(PERSON);
  expect(world.remove(PERSON, { hashed: true }).files[0]).toMatch(/private-\w+\.yaml$/);
});

test("a removal never overwrites another of the same name", async () => {
  const world = await crawled();
  world.write({ "removals/a.example.yaml": "page: a.example/x\n" });
  world.remove("a.example", { wholeSite: true });
  expect(world.removals().sort()).toEqual(["page: a.example/x\n", "site: https://a.example/\n"]);
});

test("a dead address that redirects to the start page does not take the start page with it", async () => {
  const world = await crawled({ [PERSON]: redirect("/") });
  expect(world.remove(PERSON)).toMatchObject({ preview: { leadsTo: "http://a.example/" }, erased: 0 });
  expect(world.indexed()).toEqual(OTHERS);
});

test.for([false, true])(
  "a crawl that is already running does not bring back what is removed (site: %s)",
  async (wholeSite) => {
    const world = await crawled();
    let erased: number | undefined = 0;
    world.web.routes[PERSON] = () => {
      erased = world.remove(wholeSite ? "a.example" : PERSON, { wholeSite, hashed: true }).erased;
      return page("Erika Gärtner, neu");
    };
    await world.crawlAfter(8);
    expect(erased).toBeUndefined();
    expect(world.indexed()).toEqual(wholeSite ? ["b.example/"] : OTHERS);
    expect(world.everything()).not.toMatch(TRACES);
  },
);

test("entries are found by words in any place, spelling and ending", async () => {
  const body = `<p>${"Rosen brauchen Sonne und einen Schnitt im Frühjahr. ".repeat(9)} Das sind Erika Gaertners Tipps.</p>`;
  const world = await crawled({ "a.example/rosen": page("Rosen", { body }), "b.example/": page("Erika Schmidt") });
  const found = [...entriesWith(["gärtner", "erika"], world.dataDir)];
  expect(found.map(({ url }) => url)).toEqual([`http://${PERSON}`, "http://a.example/rosen"]);
});

describe("findling remove", () => {
  test("--private names the address nowhere, and says where a file still does", async () => {
    const world = await crawled();
    world.write({ [SITE]: site({ exclude: ["/leute/erika-gaertner/fotos", "/leute/erika-gaertnerei"] }) });
    const { status, stdout, stderr } = await world.run("remove", "--private", PERSON);
    expect(status).toBe(0);
    expect(stdout).toMatch(/private-\w+\.yaml: removes the page\nErased 1 entry/);
    expect(stderr.match(/a\.example\.yaml:\d+ still names/g)).toEqual(["a.example.yaml:3 still names"]);
    expect(stdout + stderr).not.toMatch(TRACES);

    const whole = await world.run("remove", "--private", "--site", "b.example");
    expect(whole.stderr).toContain("still names the address");
    expect(whole.stdout + whole.stderr).not.toContain("b.example");
  });

  test("writes the removal before it reports a damaged file", async () => {
    const data = dataFolder({ [SITE]: site(), "crawl/a.example.jsonl": "{" });
    const { status, stderr } = await findling(["remove", "--private", PERSON, "--data", data]);
    expect([status, loadRegistry(data).removals.length]).toEqual([1, 1]);
    expect(stderr).toMatch(/The removal stands.*\n.*a\.example\.jsonl:1: the file is damaged/);
    expect(stderr).not.toMatch(TRACES);
  });

  test("says to pull where nothing is stored, and is not stopped by a site listed twice", async () => {
    const data = dataFolder({ [SITE]: site(), "sites/twice.yaml": site() });
    const { status, stderr } = await findling(["remove", PERSON, "--data", data]);
    expect(status).toBe(0);
    expect(stderr).toMatch(/lists the same site.*\n.*run "findling pull" first/);
  });

  test("--find lists entries and changes nothing", async () => {
    const world = await crawled();
    const before = world.everything();
    const { stdout } = await world.run("remove", "--find", "Erika Gärtner");
    expect(stdout).toBe(`http://${PERSON}\tErika Gärtner\n`);
    expect(world.everything()).toBe(before);
  });

  test.for([[], ["mailto:erika@a.example"], ["--site", "a.example/erika.html"], [PERSON, "--find", "x"]])(
    "with the arguments %j is wrong usage",
    async (args) => {
      const { status, stderr } = await findling(["remove", ...args]);
      expect(status).toBe(2);
      expect(stderr).not.toMatch(TRACES);
    },
  );
});

test("a site at a path is erased when its letters were typed decomposed", async () => {
  const world = await installation(
    { "a.example/m%C3%BCller/": page("Müller") },
    { "sites/m.yaml": "url: http://a.example/müller/" },
  );
  await world.crawl();
  const url = parseAddress("a.example/müller/".normalize("NFD"));
  const removed = remove(readRegistry(world.dataDir), { url, wholeSite: true, hashed: true });
  expect(removed).toMatchObject({ erased: 1, preview: { matches: true } });
});

test("the command and the review name a redirect's target, and a removal that matches nothing", async () => {
  const world = await crawled({ "a.example/alt": redirect("/rosen") }, ["/alt"]);
  const made = ["alt", "altt"].map((path) => ({ page: `http://a.example/${path}`, file: path, lineOf: () => 1 }));
  const expected = [/leads to http:\/\/a\.example\/rosen, which stays/, /matches no stored page/];
  const notes = removalNotes(made, loadRegistry(world.dataDir));
  expect(notes.map(({ message }) => message)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  for (const [index, { page: address }] of made.entries()) {
    expect((await world.run("remove", "--private", address)).stderr).toMatch(expected[index]);
  }
});
