import { describe, expect, test } from "vitest";
import { CONFIG } from "../support/data.ts";
import { page, redirect } from "../support/web.ts";
import { BERT, type Edits, MAINTAINER, metaTag, owner, proofFile, reviewOf, SITE, site } from "./fixture.ts";

const NEW = "sites/b.example.yaml";
const b = (fields = {}) => site({ url: "http://b.example/", ...fields });
const nested = (fields = {}) => site({ url: "http://a.example/~anna/", ...fields });

describe("a suggestion", () => {
  test.for([
    [{ "b.example/": page("Bienen") }, 'can be reached and crawled; its start page has the title "Bienen"'],
    [{ "b.example/robots.txt": "User-agent: Findling\nDisallow: /" }, "cannot be crawled: Disallowed by robots.txt"],
    [{ "b.example/": page("B", { head: '<meta name="robots" content="noindex">' }) }, "Marked noindex"],
    [{ "b.example/": { status: 500 } }, "cannot be reached at the moment"],
    [{ "b.example/": redirect("http://c.example/") }, "has moved to http://c.example/"],
  ])("is accepted from anyone, with what a visit showed (%#)", async ([routes, seen]) => {
    const { accepted, text, web } = await reviewOf({ [NEW]: b({ name: "B", tags: ["x"] }) }, { routes });
    expect(accepted).toBe(true);
    expect(text).toContain(seen);
    expect(text).toContain("Admission is the operator's decision");
    expect(web.log.every(({ address }) => address.startsWith("b.example/"))).toBe(true);
  });

  test.for([owner(), { exclude: ["/x"] }, { start: ["/x"] }, { excerptLength: 100 }, { aiSummaries: true }])(
    "with %j needs a proof",
    async (fields) => {
      const refused = await reviewOf({ [NEW]: b(fields) });
      expect(refused.remarks).toMatchObject([{ kind: "refused", file: `data/${NEW}`, line: 2 }]);
      expect((await reviewOf({ [NEW]: b(fields) }, { routes: proofFile("b.example/") })).accepted).toBe(true);
    },
  );

  test.for(["http://a.example/blog/", "https://WWW.a.example./blog", "https://www.a.example", "a.example/x/../"])(
    "of %s, which is inside or the same as a listed site, is refused",
    async (url) => {
      const { accepted, text } = await reviewOf({ "sites/other.yaml": site({ url }) });
      expect(accepted).toBe(false);
      expect(text).toMatch(/already part of http:\/\/a.example\/|lists the same site as data\/sites\/a.example.yaml/);
    },
  );

  test("may be a subdomain, a sibling folder, or contain a listed site", async () => {
    const edits = {
      "sites/sub.a.example.yaml": site({ url: "http://sub.a.example/" }),
      "sites/a.example_annabel.yaml": site({ url: "http://a.example/~annabel/" }),
      "sites/host.yaml": site(),
    };
    const { accepted, text } = await reviewOf(edits, { base: { [SITE]: nested(owner(BERT)) } });
    expect(accepted).toBe(true);
    expect(text).toContain("contains listed sites, such as http://a.example/~anna/");
    expect(text).toContain("The usual name for it is a.example.yaml");
  });

  test("of a removed site is refused, and one of a declined site is flagged", async () => {
    const removed = await reviewOf({ [NEW]: b() }, { base: { "removals/b.yaml": "site: https://www.b.example" } });
    expect(removed.text).toContain("Adding a site that was removed needs your proof");
    const declined = await reviewOf({ [NEW]: b() }, { base: { "config.yaml": `${CONFIG}declined: [b.example]` } });
    expect(declined.accepted).toBe(true);
    expect(declined.text).toContain("declined this site before");
  });

  test("among hundreds is visited only if it is one of the first twenty", async () => {
    const files = Array.from({ length: 300 }, (_, n) => [`sites/s${n}.example.yaml`, `url: http://s${n}.example/`]);
    const { accepted, web } = await reviewOf(Object.fromEntries(files));
    expect(accepted).toBe(true);
    expect(web.asked()).toHaveLength(20);
  });
});

describe("a change to a listed site", () => {
  const changes: [string, Edits][] = [
    ["a claim", { [SITE]: site(owner()) }],
    ["a new name", { [SITE]: site({ name: "Spam" }) }],
    ["an exclusion", { [SITE]: site({ exclude: ["/"] }) }],
    ["a comment", { [SITE]: `${site()}# a remark\n` }],
    ["deleting it", { [SITE]: null }],
    ["a rename", { [SITE]: null, "sites/other.yaml": site() }],
    ["a rename in letter case", { [SITE]: null, "sites/A.example.yaml": site() }],
    ["another ending", { [SITE]: null, "sites/a.example.yml": site() }],
    ["a nested listing", { "sites/a.example_anna.yaml": nested() }],
  ];
  test.for(changes)("%s needs the author's own proof", async ([, edits]) => {
    const routes = proofFile();
    expect((await reviewOf(edits, { routes })).accepted).toBe(true);
    const { accepted, text } = await reviewOf(edits, { routes: proofFile("a.example/", BERT) });
    expect(accepted).toBe(false);
    expect(text).toContain("Looked for 4711@https://search.example/ in:");
    expect(text).toContain("the TXT record _findling.a.example: no proof");
    expect(text).toContain("the head of http://a.example/: status 404");
    expect(text).toContain("http://a.example/.well-known/findling.txt: only 666@https://search.example/");
  });

  test("a meta tag is a proof in the head, and none in the body", async () => {
    const claimWith = (parts) => reviewOf({ [SITE]: site(owner()) }, { routes: { "a.example/": page("A", parts) } });
    expect((await claimWith({ head: metaTag() })).accepted).toBe(true);
    expect((await claimWith({ body: metaTag() })).text).toContain("the head of http://a.example/: no proof");
  });

  test("a proof that cannot be checked is none, and the author is told to try again", async () => {
    const routes = { ...proofFile(), "a.example/robots.txt": { status: 500 } };
    const { accepted, text } = await reviewOf({ [SITE]: null }, { routes });
    expect(accepted).toBe(false);
    expect(text).toContain("run the review again later");
  });

  test("being named as owner in the base is no proof", async () => {
    const base = { [SITE]: site(owner()) };
    const { remarks } = await reviewOf({ [SITE]: site({ ...owner(), name: "Neu" }) }, { base });
    expect(remarks).toMatchObject([{ kind: "refused", line: 5 }]);
  });

  test("anyone with a live proof may take over, and the operator is told", async () => {
    const base = { [SITE]: site(owner(BERT)) };
    const { accepted, text } = await reviewOf({ [SITE]: site(owner()) }, { base, routes: proofFile() });
    expect(accepted).toBe(true);
    expect(text).toContain("ends the claim of bert (id 666)");
  });

  test("nobody names someone else as owner, but an owner who stands may stay", async () => {
    const routes = proofFile();
    expect((await reviewOf({ [SITE]: site(owner(BERT)) }, { routes })).text).toContain("only yourself as owner");
    const base = { [SITE]: site(owner(BERT)) };
    expect((await reviewOf({ [SITE]: site({ ...owner(BERT), name: "A" }) }, { base, routes })).accepted).toBe(true);
  });

  test.for<[string, Edits, boolean]>([
    ["raised", { [SITE]: site({ maxPages: 5000 }) }, false],
    ["dropped", { [SITE]: site() }, false],
    ["dropped in a rename", { [SITE]: null, "sites/other.yaml": site() }, false],
    ["copied to a nested site", { "sites/a.example_anna.yaml": nested({ maxPages: 50 }) }, false],
    ["kept in a rename", { [SITE]: null, "sites/other.yaml": site({ maxPages: 50 }) }, true],
  ])("maxPages is the maintainers' alone: %s", async ([, edits, allowed]) => {
    const base = { [SITE]: site({ maxPages: 50 }) };
    const { accepted, text } = await reviewOf(edits, { base, routes: proofFile() });
    expect([accepted, text.includes('Only a maintainer changes "maxPages"')]).toEqual([allowed, !allowed]);
    expect((await reviewOf(edits, { base, authorId: MAINTAINER })).accepted).toBe(true);
  });

  test("a proof covers its own path and below, and nothing above or beside", async () => {
    const base = { "sites/anna.yaml": nested(), "sites/bel.yaml": site({ url: "http://a.example/~annabel/" }) };
    const own = { base, routes: proofFile("a.example/~anna/") };
    expect((await reviewOf({ "sites/anna.yaml": null }, own)).accepted).toBe(true);
    expect((await reviewOf({ [SITE]: null }, own)).accepted).toBe(false);
    expect((await reviewOf({ "sites/bel.yaml": null }, own)).accepted).toBe(false);
    const widened = await reviewOf({ "sites/anna.yaml": site() }, { ...own, base: { ...base, [SITE]: null } });
    expect(widened.text).toContain("needs your proof for http://a.example/.");

    const above = await reviewOf({ "sites/anna.yaml": nested(owner()) }, { base, routes: proofFile() });
    expect(above.accepted).toBe(true);
    expect(above.text).toContain("Publish it at http://a.example/~anna/ too");
  });

  test("a start page that redirects into a nested site does not lend that site's proof to the host", async () => {
    const routes = {
      "a.example/.well-known/findling.txt": redirect("/~anna/.well-known/findling.txt"),
      ...proofFile("a.example/~anna/"),
    };
    expect((await reviewOf({ [SITE]: null }, { base: { "sites/anna.yaml": nested() }, routes })).accepted).toBe(false);
  });

  test("a proof under another spelling of the host does not reach into the listed site", async () => {
    const edits = { "sites/blog.yaml": site({ url: "http://www.a.example/blog/", ...owner() }) };
    expect((await reviewOf(edits, { routes: proofFile("www.a.example/blog/") })).accepted).toBe(false);
  });

  test("proofs for more than twenty sites are refused without a request", async () => {
    const names = Array.from({ length: 21 }, (_, n) => `s${n}.example`);
    const base = Object.fromEntries(names.map((name) => [`sites/${name}.yaml`, `url: http://${name}/`]));
    const { text, web } = await reviewOf(Object.fromEntries(Object.keys(base).map((file) => [file, null])), { base });
    expect(text).toContain("needs proofs for 21 sites, and the limit is 20");
    expect(web.log).toEqual([]);
  });
});

describe("a new url", () => {
  const atNew = proofFile("b.example/");
  const moved = { "a.example/": redirect("http://b.example/") };
  test.for([
    ["both proofs", { ...proofFile(), ...atNew }, true],
    ["the old proof alone", proofFile(), false],
    ["the new proof alone", atNew, false],
    ["a 301 and the new proof", { ...moved, ...atNew }, true],
    ["a 301 alone", moved, false],
    ["a 302", { "a.example/": redirect("http://b.example/", 302), ...atNew }, false],
    ["a 301 to a third site", { "a.example/": redirect("http://c.example/"), ...atNew }, false],
    ["two 308s", { "a.example/": redirect("/x", 308), "a.example/x": redirect("//b.example/", 308), ...atNew }, true],
    ["a 302, then a 301", { "a.example/": redirect("/x", 302), "a.example/x": moved["a.example/"], ...atNew }, false],
  ])("with %s", async ([, routes, allowed]) => {
    expect((await reviewOf({ [SITE]: b() }, { routes })).accepted).toBe(allowed);
    expect((await reviewOf({ [SITE]: null, [NEW]: b(owner()) }, { routes })).accepted).toBe(allowed);
  });

  test.for([
    ["a 301 and the new proof", { ...moved, ...atNew }, true],
    ["a 301 alone", moved, false],
    ["the new proof alone", atNew, false],
    ["a 302", { "a.example/": redirect("http://b.example/", 302), ...atNew }, false],
    ["the old proof alone, as a deletion and a suggestion", proofFile(), true],
  ])("in a renamed file that holds nothing else, with %s", async ([, routes, allowed]) => {
    expect((await reviewOf({ [SITE]: null, [NEW]: b() }, { routes })).accepted).toBe(allowed);
  });

  test("is refused with what the old address answered", async () => {
    const routes = { "a.example/": redirect("http://b.example/", 307), ...atNew };
    expect((await reviewOf({ [SITE]: b() }, { routes })).text).toContain("status 307, which is not permanent");
  });
});

test("only a maintainer says that a site was looked at", async () => {
  const edits = { [SITE]: site({ reviewed: "2026-01-01" }) };
  expect((await reviewOf(edits, { routes: proofFile() })).text).toContain('Only a maintainer changes "reviewed"');
  expect((await reviewOf(edits, { authorId: MAINTAINER })).accepted).toBe(true);
});
