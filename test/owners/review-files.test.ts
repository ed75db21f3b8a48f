import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { reviewAsAnnotations, reviewAsMarkdown } from "../../pipeline/review/render.ts";
import { CONFIG, temporaryFolder } from "../support/data.ts";
import {
  ANNA,
  BERT,
  type Edits,
  image,
  MAINTAINER,
  owner,
  proofFile,
  reviewOf,
  SITE,
  site,
  twoFolders,
} from "./fixture.ts";

const png = await image().png().toBuffer();
const HASHED = `sha256: ${"a".repeat(64)}`;
const routes = proofFile();

describe("removals", () => {
  const base = { "removals/old.yaml": "page: http://a.example/old" };
  test.for<[string, Edits]>([
    ["removing the site", { "removals/new.yaml": "site: https://www.a.example" }],
    ["removing a folder", { "removals/new.yaml": "site: http://a.example/blog/" }],
    ["removing a page", { "removals/new.yaml": "page: http://a.example/blog/post.html?id=1" }],
    ["lifting one", { "removals/old.yaml": null }],
    ["editing one", { "removals/old.yaml": "page: http://a.example/other" }],
    ["commenting on one", { "removals/old.yaml": `${base["removals/old.yaml"]} # why` }],
    ["renaming one", { "removals/old.yaml": null, "removals/new.yaml": base["removals/old.yaml"] }],
  ])("%s needs a proof", async ([, edits]) => {
    expect((await reviewOf(edits, { base, routes })).accepted).toBe(true);
    expect((await reviewOf(edits, { base, routes, authorId: BERT })).text).toContain("needs your proof");
  });

  test("turning another site's removal into one's own lifts it, and is refused", async () => {
    const edits = { "removals/old.yaml": "page: http://b.example/x" };
    const { remarks } = await reviewOf(edits, { base, routes: proofFile("b.example/") });
    expect(remarks.map(({ kind }) => kind)).toEqual(["note", "refused", "accepted"]);
  });

  test.for([
    ["site: http://a.example/~anna/", true],
    ["page: http://a.example/~anna/2020/05/post", true],
    ["site: http://a.example/", false],
    ["page: http://a.example/~anna/../index.html", false],
    ["page: http://a.example/~anna/%2e%2e/about", false],
    ["page: http://a.example/~annabel/", false],
  ])("with a proof for the folder /~anna/: %s", async ([removal, allowed]) => {
    const { accepted } = await reviewOf({ "removals/r.yaml": removal }, { routes: proofFile("a.example/~anna/") });
    expect(accepted).toBe(allowed);
  });

  test("the proof is looked for where the base lists the site, not where the removal says", async () => {
    const edits = { "removals/r.yaml": "site: http://www.a.example/" };
    expect((await reviewOf(edits, { routes: proofFile("www.a.example/") })).accepted).toBe(false);
  });

  test("an unlisted site is removed only with its proof", async () => {
    const edits = { "removals/r.yaml": "site: http://b.example/" };
    expect((await reviewOf(edits, { routes })).accepted).toBe(false);
    expect((await reviewOf(edits, { routes: proofFile("b.example/") })).accepted).toBe(true);
  });

  test("the operator is told when a host's removal takes another owner's site with it", async () => {
    const nested = { "sites/bert.yaml": site({ url: "http://a.example/~bert/", ...owner(BERT) }) };
    const { accepted, text } = await reviewOf({ "removals/r.yaml": "site: a.example" }, { base: nested, routes });
    expect(accepted).toBe(true);
    expect(text).toContain("removes all of http://a.example/~bert/, which bert (id 666) has claimed");
    const onePage = await reviewOf({ "removals/r.yaml": "page: a.example/~bert/x" }, { base: nested, routes });
    expect(onePage.text).toContain("removes part of http://a.example/~bert/");
  });

  test("hundreds of pages cost one look at the proof, and few more where there is none", async () => {
    const files = Array.from({ length: 300 }, (_, n) => [`removals/${n}.yaml`, `page: http://a.example/${n}/x/y`]);
    const proven = await reviewOf(Object.fromEntries(files), { routes });
    expect([proven.accepted, proven.web.asked().length]).toEqual([true, 2]);
    const unproven = await reviewOf(Object.fromEntries(files));
    expect([unproven.accepted, unproven.web.asked().length]).toEqual([false, 42]);
  });
});

describe("images", () => {
  const LOGO = "media/a.example/logo.png";
  const withLogo = { [SITE]: site({ logo: "logo.png" }), [LOGO]: png };

  test.for<[string, Edits, Edits]>([
    ["adding", withLogo, {}],
    ["adding ahead of its use", { [LOGO]: png }, {}],
    ["replacing", { [LOGO]: Buffer.concat([png, Buffer.of(0)]) }, withLogo],
    ["deleting", { [LOGO]: null }, { [LOGO]: png }],
    [
      "moving with a renamed site",
      { [SITE]: null, [LOGO]: null, "sites/x.yaml": withLogo[SITE], "media/x/logo.png": png },
      withLogo,
    ],
  ])("%s one needs the proof for its site", async ([, edits, base]) => {
    expect((await reviewOf(edits, { base, routes })).accepted).toBe(true);
    expect((await reviewOf(edits, { base, routes: proofFile("b.example/") })).accepted).toBe(false);
  });

  test.for<[Edits, string]>([
    [{ "media/b.example/logo.png": png }, "Found no such site"],
    [{ "media/A.example/logo.png": png }, "Found no such site"],
    [{ "media/c.example/logo.png": png, "sites/c.example.yaml": "url: http://c.example/" }, "needs your proof"],
    [{ "media/a.example/x.svg": "<svg/>" }, "only PNG, JPEG and WebP"],
    [{ "media/a.example/x.png/y.png": png }, "only PNG, JPEG and WebP"],
    [{ "media/a.example/x.png": "<svg/>" }, "data/media/a.example/x.png: is not a PNG, JPEG or WebP"],
    [{ "media/a.example/x.png": Buffer.alloc(3_000_000) }, "the limit is 2097152"],
    [Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`media/a.example/${n}.png`, png])), "at most 4 images"],
    [{ [SITE]: site({ logo: "logo.png" }) }, "a.example.yaml:2: data/media/a.example/logo.png: does not exist"],
    [{ [SITE]: site({ logo: "../b.example/logo.png" }) }, "without a folder"],
  ])("a proof does not excuse this (%#)", async ([edits, message]) => {
    const { accepted, text } = await reviewOf(edits, { routes });
    expect(accepted).toBe(false);
    expect(text).toContain(message);
  });

  test("deleting one that is still named is refused", async () => {
    expect((await reviewOf({ [LOGO]: null }, { base: withLogo, routes })).text).toContain("does not exist");
  });
});

describe("the maintainers", () => {
  const base = { "removals/p.yaml": HASHED, "logo.png": png, "crawl/a.example.jsonl": "{}" };
  test.for<[string, Edits]>([
    ["change the config", { "config.yaml": `${CONFIG}bot: Other\n` }],
    ["name maintainers", { "config.yaml": CONFIG.replace("1001", `1001, ${ANNA}`) }],
    ["add a hashed removal", { "removals/q.yaml": HASHED }],
    ["lift a hashed removal", { "removals/p.yaml": null }],
    ["overwrite a hashed removal", { "removals/p.yaml": "page: http://a.example/x" }],
    ["change the logo", { "logo.png": null }],
    ["write pages", { "pages/help.en.md": "# Hi" }],
    ["write crawl data", { "crawl/a.example.jsonl": "[]" }],
    ["add hidden files", { "sites/.hidden.yaml": site(), "sites/README.md": "Hi" }],
  ])("alone may %s", async ([, edits]) => {
    const stranger = await reviewOf(edits, { base, routes });
    expect(stranger.accepted).toBe(false);
    expect(stranger.text).toContain("Only a maintainer");
    const maintainer = await reviewOf(edits, { base, authorId: MAINTAINER });
    expect([maintainer.accepted, maintainer.web.log]).toEqual([true, []]);
  });

  test("alone may mix data with code", async () => {
    const request = { routes, changedFiles: [`data/${SITE}`, ".github/workflows/review.yml"] };
    const edits = { [SITE]: site(owner()) };
    const { remarks } = await reviewOf(edits, request);
    expect(remarks).toMatchObject([{ kind: "refused", file: ".github/workflows/review.yml" }]);
    expect((await reviewOf(edits, { ...request, authorId: MAINTAINER })).accepted).toBe(true);
    expect((await reviewOf({}, { changedFiles: ["README.md", "database.ts"] })).accepted).toBe(true);
    expect((await reviewOf({}, { changedFiles: ["data/submodule"] })).accepted).toBe(false);
  });

  test("still have to write valid files, and may mend a base that nobody else can change", async () => {
    const broken = { "sites/x.yaml": "ulr: x.example" };
    expect((await reviewOf(broken, { authorId: MAINTAINER })).text).toContain('data/sites/x.yaml:1: unknown key "ulr"');
    const mending = { "sites/x.yaml": null };
    expect((await reviewOf(mending, { base: broken })).text).toContain("a maintainer has to mend first");
    expect((await reviewOf(mending, { base: broken, authorId: MAINTAINER })).accepted).toBe(true);
  });

  test("are never taken from the request, even where the base has no config", async () => {
    const { text } = await reviewOf({ "config.yaml": CONFIG }, { base: { "config.yaml": null }, authorId: MAINTAINER });
    expect(text).toContain("names no maintainer");
  });
});

test("crawl data that only the base has is no deletion", async () => {
  const base = { "crawl/a.example.jsonl": "{}" };
  expect((await reviewOf({ "crawl/a.example.jsonl": null }, { base })).accepted).toBe(true);
});

describe("hostile files", () => {
  test.for(["sites", SITE, "config.yaml", "media", "removals", "."])(
    "a symbolic link at %s is refused",
    async (path) => {
      const folders = twoFolders({});
      rmSync(join(folders.dataDir, path), { recursive: true, force: true });
      symlinkSync(path === "removals" ? temporaryFolder() : join(folders.baseDir, path), join(folders.dataDir, path));
      const { remarks } = await reviewOf({}, { ...folders, authorId: MAINTAINER });
      expect(remarks).toMatchObject([
        { kind: "refused", file: join("data", path), message: expect.stringContaining("symbolic link") },
      ]);
    },
  );

  const bomb = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}, *k${n}]`).join("\n");
  test.for<[Edits, string]>([
    [{ "sites/b.yaml": `k0: &k0 x\n${bomb}` }, "YAML alias"],
    [{ "sites/b.yaml": `url: b.example\n#${"x".repeat(70_000)}` }, "the limit is 65536"],
    [{ "sites/A.EXAMPLE.yaml": "url: b.example" }, "has the same name as"],
    [{ "sites/\u00e4.yaml": "url: b.example", "sites/a\u0308.yaml": "url: c.example" }, "has the same name as"],
    [{ "sites/deep/b.yaml": "url: b.example" }, "does not end in .yaml"],
    [Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`x/${n}`, ""])), "the limit is 1000"],
  ])("are refused without a request (%#)", async ([edits, message]) => {
    const { accepted, text, web } = await reviewOf(edits);
    expect([accepted, web.log]).toEqual([false, []]);
    expect(text).toContain(message);
  });

  test("their text stays text in Markdown and in workflow commands", async () => {
    const name = "x,line=9::y%0A\n::stop-commands::t ##[error] <img src=x> [a](b) @all `c`|";
    const result = await reviewOf({ [name]: "" });
    const [annotation, ...more] = reviewAsAnnotations(result);
    expect(more).toEqual([]);
    expect(annotation).toMatch(/^::error file=data\/x%2Cline=9%3A%3Ay%250A [^\n:,]*::Only a maintainer[^\n]*$/);
    expect(annotation).not.toContain("##[");
    const markdown = reviewAsMarkdown(result);
    expect(markdown).not.toMatch(/(?<!\\)[<[`|]|@all/);
    expect(markdown.split("\n").filter((line) => line.includes("stop-commands"))).toHaveLength(1);
  });

  test("a summary stays within GitHub's size", async () => {
    const files = Array.from({ length: 1000 }, (_, n) => [`${"#".repeat(240)}/${"#".repeat(240)}${n}`, ""]);
    const markdown = reviewAsMarkdown(await reviewOf(Object.fromEntries(files)));
    expect(markdown.length).toBeLessThan(2 ** 20);
    expect(markdown).toContain("and 900 more");
  });
});
