import { describe, expect, test } from "vitest";
import { DAY } from "../../pipeline/policy/limits.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { eraseUnlessCrawling } from "../../pipeline/removal/erase.ts";
import { CONFIG } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page, type Routes, redirect } from "../support/web.ts";
import { BERT, metaTag, owner, proof, proofFile, SITE, site } from "./fixture.ts";

const FILE = "a.example/.well-known/findling.txt";
const body = `<p>${"Im Garten wachsen Bohnen, Erbsen und Kürbisse dicht beieinander. ".repeat(12)}</p>`;
const claim = { ...owner(), excerptLength: 320, logo: "logo.png", header: "header.jpg" };

async function claimed(routes: Routes, fields = {}) {
  const world = await installation(
    { "a.example/": page("Start", { body }), ...routes },
    { [SITE]: site({ ...claim, ...fields }) },
  );
  return { ...world, isClaimed: async () => (await world.published())[0]?.claimed };
}

type World = Awaited<ReturnType<typeof claimed>>;

async function expectPrivileges(world: World, granted: boolean) {
  const [shown] = await world.published();
  expect([shown.claimed, Boolean(shown.logo), Boolean(shown.header)]).toEqual([granted, granted, granted]);
  for (const { excerpt } of [shown.pages[0], world.entry("a.example/")]) {
    expect(excerpt.length > 160).toBe(granted);
    expect(excerpt.length).toBeLessThanOrEqual(320);
  }
}

describe("a proof", () => {
  test.for<[string, Routes]>([
    ["a meta tag", { "a.example/": page("Start", { body, head: metaTag(proof(BERT)) + metaTag() }) }],
    ["a file", proofFile()],
    ["a file from Windows with several lines", { [FILE]: `\ufeff${proof()} \r\n# Bert\r\n${proof(BERT)}\r\n` }],
    ["a file behind a redirect within the site", { [FILE]: redirect("/p.txt"), "a.example/p.txt": proof() }],
    ["a file, with quotes and an invisible character", { [FILE]: `"${proof().replace("@", "@\u200b")}"` }],
    ["a file, without the last slash", { [FILE]: proof().slice(0, -1) }],
  ])("in %s gives the privileges", async ([, routes]) => {
    const world = await claimed(routes);
    await world.crawl();
    await expectPrivileges(world, true);
  });

  test("in DNS gives the privileges, and they outlast a failing resolver but not a deleted record", async () => {
    const world = await claimed({});
    const dns = (resolveText: (name: string) => Promise<string[]>) => ({
      network: { ...world.web.network, resolveText },
    });
    const failing = (code: string) => dns(() => Promise.reject(Object.assign(new Error(code), { code })));
    await world.crawl(dns(async (name) => (name === "_findling.a.example" ? ["v=other", proof()] : [])));
    await expectPrivileges(world, true);
    await world.crawlAfter(7, failing("ESERVFAIL"));
    await expectPrivileges(world, true);
    await world.crawlAfter(7, failing("ENOTFOUND"));
    await expectPrivileges(world, false);
  });

  test.for<[string, Routes]>([
    ["of another person", proofFile("a.example/", BERT)],
    ["whose id only ends alike", { [FILE]: `1${proof()}` }],
    ["for another installation", { [FILE]: "4711@https://other.example/" }],
    ["for another path of this installation's host", { [FILE]: `${proof()}other/` }],
    ["inside a line", { [FILE]: `not ${proof()}` }],
    ["in the body", { "a.example/": page("Start", { body: `${body}${metaTag()}<p>${proof()}</p>` }) }],
    ["in a comment", { "a.example/": page("Start", { body, head: `<!-- ${metaTag()} -->` }) }],
    ["in a script", { "a.example/": page("Start", { body, head: `<script>'${metaTag()}'</script>` }) }],
    ["on a page that answers for the file", { [FILE]: page("Gästebuch", { body: `<pre>\n${proof()}\n</pre>` }) }],
    ["in an error's text", { [FILE]: { status: 404, body: proof() } }],
    ["behind a redirect off the site", { [FILE]: redirect("http://b.example/p.txt"), "b.example/p.txt": proof() }],
    ["in a folder below", proofFile("a.example/~anna/")],
  ])("%s is none", async ([, routes]) => {
    const world = await claimed(routes);
    await world.crawl();
    await expectPrivileges(world, false);
    expect(world.report().concerns["claim-lapsed"]).toContain("is not published");
    expect(world.web.log.some(({ address }) => address.startsWith("b.example"))).toBe(false);
  });

  test("on a nested site that the start page redirects to is none", async () => {
    const world = await claimed({
      "a.example/": redirect("/~anna/"),
      "a.example/~anna/": page("Anna", { head: metaTag() }),
    });
    world.write({ "sites/b.yaml": site({ url: "http://a.example/~anna/" }) });
    await world.crawl();
    expect(world.store.read("a.example").state.verification).toBeUndefined();
  });
});

describe("privileges", () => {
  test("begin with the crawl that first sees the proof, though no page is due", async () => {
    const world = await claimed({});
    await world.crawl();
    Object.assign(world.web.routes, proofFile());
    await world.crawl();
    await expectPrivileges(world, true);
  });

  test("end with the crawl that misses the proof, though no page is due, and exclusions stay", async () => {
    const start = page("Start", { body, links: ["/intern/x"] });
    const routes = { ...proofFile(), "a.example/": start, "a.example/intern/x": page("Intern") };
    const world = await claimed(routes, { exclude: ["/intern/*"] });
    await world.crawl();
    delete world.web.routes[FILE];
    await world.crawl();
    await expectPrivileges(world, false);
    await world.crawlAfter(8);
    expect(world.indexed()).toEqual(["a.example/"]);
    expect(world.web.asked()).not.toContain("a.example/intern/x");
  });

  test.for<[string, Routes]>([
    ["the file answers 500", { [FILE]: { status: 500 } }],
    ["robots.txt forbids the file", { "a.example/robots.txt": "User-agent: *\nDisallow: /.well-known/" }],
  ])("last for 30 days while %s, and come back with the proof", async ([, trouble]) => {
    const world = await claimed(proofFile());
    await world.crawl();
    Object.assign(world.web.routes, trouble);
    for (const days of [1, 14, 15]) await world.crawlAfter(days);
    await expectPrivileges(world, true);
    await world.crawlAfter(2);
    await expectPrivileges(world, false);
    Object.assign(world.web.routes, proofFile(), { "a.example/robots.txt": "" });
    await world.crawl();
    await expectPrivileges(world, true);
  });

  test("outlast an outage of the whole site, and end after 30 days even without a crawl", async () => {
    const world = await claimed(proofFile());
    await world.crawl();
    world.web.routes["a.example/robots.txt"] = { status: 500 };
    await world.crawlAfter(7);
    await expectPrivileges(world, true);
    world.clock.advance(31 * DAY);
    expect(await world.isClaimed()).toBe(false);
  });

  test("are not kept alive by trouble in a place where the proof never was", async () => {
    const world = await claimed({ "a.example/": page("Start", { body, head: metaTag() }), [FILE]: { status: 500 } });
    await world.crawl();
    world.web.routes["a.example/"] = page("Start", { body });
    await world.crawl();
    await expectPrivileges(world, false);
  });

  test.for([
    ["the owner", { [SITE]: site({ ...claim, ...owner(BERT) }) }],
    ["the site's url", { [SITE]: site({ ...claim, url: "http://www.a.example/" }) }],
    ["the search engine's url", { "config.yaml": CONFIG.replace("https://search.", "https://other.") }],
  ])("end without a crawl when %s changes", async ([, files]) => {
    const world = await claimed(proofFile());
    await world.crawl();
    world.write(files);
    eraseUnlessCrawling(loadRegistry(world.dataDir));
    await expectPrivileges(world, false);
  });

  test("do not override a page's own limit", async () => {
    const head = '<meta name="robots" content="max-snippet:50">';
    const world = await claimed({ ...proofFile(), "a.example/": page("Start", { body, head }) });
    await world.crawl();
    expect(await world.isClaimed()).toBe(true);
    expect(world.entry("a.example/").excerpt.length).toBeLessThanOrEqual(50);
  });
});

test("a claim is pending until a crawl has looked for its proof, also after an earlier owner's has lapsed", async () => {
  const world = await installation({ "a.example/": page("Start") }, { [SITE]: site() });
  const shown = async () => {
    const [{ claimed, proofPending, proofMissing }] = await world.published();
    return Object.entries({ claimed, proofPending, proofMissing }).flatMap(([name, is]) => (is ? name : []));
  };
  await world.crawl();
  expect(await shown()).toEqual([]);
  world.write({ [SITE]: site(owner(BERT)) });
  expect(await shown()).toEqual(["proofPending"]);
  await world.crawlAfter(1);
  expect(await shown()).toEqual(["proofMissing"]);
  world.write({ [SITE]: site(owner()) });
  expect(await shown()).toEqual(["proofPending"]);
  Object.assign(world.web.routes, proofFile());
  await world.crawlAfter(1);
  expect(await shown()).toEqual(["claimed"]);
});
