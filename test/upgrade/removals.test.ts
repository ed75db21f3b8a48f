// garden-1/ and garden-2/ are what Findling 0.1.0 and 0.2.0 wrote for garden.ts: a crawl, then the removals and the
// exclusion, then another crawl. The hashes below come from 0.2.0 too. Never change any of them.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseAddress } from "../../pipeline/policy/address.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { createRemovals } from "../../pipeline/registry/removals.ts";
import { eraseForbidden } from "../../pipeline/removal/erase.ts";
import { nameTest, wordsOfName } from "../../pipeline/removal/names.ts";
import { writeRemoval } from "../../pipeline/removal/write.ts";
import { dataFolder, readFiles } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";
import { COPIES, garden } from "./garden.ts";

const STAYING = ["garten.example/", "garten.example/obstbaumschnitt/", "garten.example/parzelle/"];

describe.for([1, 2])("the data of format %i", (format) => {
  async function upgraded() {
    const world = await installation(garden(), readFiles(join(import.meta.dirname, `garden-${format}`)));
    world.clock.advance(Date.parse("2027-01-02T00:00:00Z") - world.clock.now());
    return world;
  }

  test("loses its private data at the next build, and nothing else", async () => {
    const world = await upgraded();
    expect(world.stored()).toContain("AKIA");
    const { verification, history } = world.store.read("garten.example").state;
    expect(eraseForbidden(loadRegistry(world.dataDir), world.store, world.clock.now())).toBe(0);
    expect(world.stored()).toMatch(/^{"format":3,/);
    expect(world.stored()).not.toMatch(/kassenwartin|de89|3704|0532|akia/i);
    expect(world.indexed()).toEqual(STAYING);
    expect(world.entry("garten.example/parzelle/").excerpt).toMatch(/^Fragen an …, Konto …, Zugang …/);
    expect(world.store.read("garten.example").state).toMatchObject({ verification, history });
  });

  test("is read again by the next crawl, although it is not a week old", async () => {
    const world = await upgraded();
    await world.crawl();
    expect(world.web.asked()).toEqual(expect.arrayContaining(STAYING));
    expect(world.web.log.map(({ status }) => status)).not.toContain(304);
  });

  test.for([0, 1])("keeps its copies out, also when they are edited after %i crawls", async (crawls) => {
    const world = await upgraded();
    for (let week = 0; week < 3; week++) {
      for (const path of week === crawls ? Object.keys(COPIES) : []) {
        const address = `garten.example${path}`;
        world.web.routes[address] = garden()[address].replace("</main>", "<p>Das hat sich bei uns bewährt.</p></main>");
      }
      await world.crawlAfter(8);
      expect(world.indexed()).toEqual(STAYING);
      expect(world.stored()).not.toContain("kompost-12");
    }
  });
});

test("a copy that format 2 kept out returns with other content, and a name stays out", async () => {
  const world = await installation(garden(), readFiles(join(import.meta.dirname, "garden-2")));
  for (const [index, path] of Object.keys(COPIES).entries())
    world.web.routes[`garten.example${path}`] = page(`Beet ${index}`);
  await world.crawlAfter(8, { all: true });
  expect(world.indexed()).toHaveLength(5);
  expect(world.stored()).not.toMatch(/bahndamm/i);
});

function written(address: string, wholeSite: boolean, words?: string[]) {
  const dataDir = dataFolder();
  writeRemoval(dataDir, { url: parseAddress(address), wholeSite, hashed: true, words }, []);
  return loadRegistry(dataDir).removals;
}

test.for([
  [
    "https://www.garten.example/leute/erika/",
    false,
    ["d35ee3e970fea54a534ac879ee0ee3b156a6f3f38e1d133bb2a638e8717a656a"],
  ],
  [
    "garten.example/wiki/Erika_%28Autorin%29",
    false,
    [
      "7c2deeb6c4a5f669ae0ec3d40cd6aa8e3c4cea52cc4ea229e662082f6f9a269f",
      "c5ff78b4052b0b02a8472baa1ab3801bd16695ccd7e2ebf5ac2193fae2e20909",
    ],
  ],
  [
    "garten.example/p?b=2&a=1&ref=start",
    false,
    [
      "6798a02dab1133ea00875e518491d2246a4d2a53ffdbfc7fb5b913f22655c3b4",
      "485ea2047aec1c91ea62a61909ecf834641b7da9c6dcac548f37cdf4e43726c4",
    ],
  ],
  [
    "garten.example/mu%CC%88ller/index.php",
    false,
    [
      "acc6ac8ada85a5d6164268e5191916caf26ac514683cec406d3854afad2f3e03",
      "9febfb266c3c77753f7f36e5179009f58fe33bc979d125836527b1b6e35f0e78",
    ],
  ],
  ["garten.example", true, ["bd52fc7fb7f79498ad57ea405c49332ac9b79caa5f415432ce3de543d2009c7c"]],
  [
    "garten.example/~anna/mu%CC%88ller/",
    true,
    [
      "67a275c6d68644e8bc5d4f2ed59011e31367022e012619bc473a6182585cbcc3",
      "bf62a45e5eb0501a2ef170dab27c6800593a5cc4e9e8597664164c6d42814a56",
    ],
  ],
])("each hash of %s (whole site: %s) covers it, and is what the command writes", ([address, wholeSite, hashes]) => {
  const url = parseAddress(address);
  for (const sha256 of hashes) {
    const { covers } = createRemovals([{ sha256 }]);
    expect([url, new URL("tief/darunter", url), new URL("https://other.example/")].map(covers)).toEqual([
      true,
      wholeSite,
      false,
    ]);
  }
  expect(
    written(address, wholeSite)
      .map(({ sha256 }) => sha256)
      .sort(),
  ).toEqual(hashes.toSorted());
});

test.for([
  [
    false,
    "f6ec3a4d90a35a0e110ace0b7d3267b5de88288d10ca6cb9e19964e899199f06",
    ["7a1b44cb", "99ccbc31", "c394923a", "efa7f996"],
  ],
  [
    true,
    "fa0f942f71bb97aa7efc0b3e14d56ae598370af6edd19d08b9bbb225766ecc98",
    ["3b37a7d2", "3f7d5dc0", "991b8346", "b753f5ac"],
  ],
])("the hashes of a name (whole site: %s) cut it there, and remove no page", ([wholeSite, sha256, words]) => {
  const { covers, namesAt } = createRemovals([{ sha256, words }]);
  const [choir, below] = [new URL("https://garten.example/chor"), new URL("https://garten.example/chor/probe")];
  expect([covers(choir), namesAt(choir).length, namesAt(below).length]).toEqual([false, 1, Number(wholeSite)]);
  expect(["Erika", "Gaertners", "erikagärtner", "Chor"].map(nameTest(words, sha256))).toEqual([
    true,
    true,
    true,
    false,
  ]);
  expect(written("garten.example/chor/", wholeSite, wordsOfName("Erika Gärtner"))).toMatchObject([{ sha256, words }]);
});
