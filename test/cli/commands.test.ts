import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { harmless } from "../../pipeline/cli/output.ts";
import { reportAsMarkdown } from "../../pipeline/report/render.ts";
import { reportOf, siteReport } from "../../pipeline/report/report.ts";
import { openStore } from "../../pipeline/store/store.ts";
import { dataFolder, findling, PROJECT, readFiles, startFindling, temporaryFolder } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page, redirect, startWeb } from "../support/web.ts";

const SITE = { "sites/a.example.yaml": "url: http://a.example/" };
const jsonLines = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("usage", () => {
  test("--help names every command", async () => {
    const { status, stdout } = await findling(["--help"]);
    expect(status).toBe(0);
    const documented = readFileSync(join(PROJECT, "docs/commands.md"), "utf8").split("\n## ")[0];
    const listed = [...stdout.matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name).filter((name) => name !== "help");
    const files = readdirSync(join(PROJECT, "pipeline/cli/commands")).map((file) => parse(file).name);
    expect(listed).toEqual(expect.arrayContaining([...files, "candidates", "doctor", "issue", "schemas", "start"]));
    for (const name of listed) expect(documented).toMatch(new RegExp(`\`${name}[ \`]`));
  });

  test.each([
    [["crawl", "--shard", "0/2"], "I/N"],
    [["crawl", "--budget", "5"], "such as 5h"],
    [["crawl", "--connect-to", "a.example:80"], "loopback"],
    [["search", "--jsno", "x"], "unknown option"],
    [["crwal"], "Did you mean crawl"],
  ])("%j is wrong usage", async (args, message) => {
    expect(await findling(args, { cwd: temporaryFolder() })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });

  test("a bad config stops a command before anything is fetched or changed", async () => {
    const [web, data] = [await startWeb({}), dataFolder({ ...SITE, "config.yaml": "ulr: b.example" })];
    const before = readFiles(data);
    const { status, stderr } = await findling(["crawl", "--data", data, "--connect-to", web.address]);
    expect([status, web.log, readFiles(data)]).toEqual([1, [], before]);
    expect(stderr).toContain('config.yaml:1: unknown key "ulr"');
  });

  test("a bad site file costs a crawl only that site, and the crawl fails at its end", async () => {
    const [web, data] = [await startWeb({}), dataFolder({ ...SITE, "sites/b.yaml": "ulr: b.example" })];
    const { status, stderr } = await findling(["crawl", "--data", data, "--connect-to", web.address]);
    expect([status, web.log[0].address]).toEqual([1, "a.example/robots.txt"]);
    expect(stderr).toContain('b.yaml:1: unknown key "ulr"');
  });

  test("build does not empty a folder that holds something else", async () => {
    const out = temporaryFolder({ "letter.txt": "mine" });
    expect(await findling(["build", "--data", dataFolder(), "--out", out])).toMatchObject({ status: 1 });
    expect(Object.keys(readFiles(out))).toEqual(["letter.txt"]);
  });
});

describe("a crawl that is cut off", () => {
  test.each([
    ["SIGKILL", null],
    ["SIGINT", 1],
  ])("after %s the next one goes on where it was, at the real pace", async (signal, status) => {
    const web = await startWeb({ "a.example/": page("Start", { links: ["/b"] }), "a.example/b": page("B") });
    const data = dataFolder(SITE);
    const args = ["crawl", "--data", data, "--connect-to", web.address];
    const first = startFindling(args);
    await vi.waitUntil(() => web.log.length === 3, { timeout: 60_000 });
    first.child.kill(signal);
    expect((await first.ended).status).toBe(status);

    expect(await findling(args)).toMatchObject({ status: 0, stdout: expect.stringContaining("2 indexed (1 new)") });
    expect(web.asked()).toEqual(["a.example/", "a.example/b"]);
    for (const [index, { time }] of web.log.slice(1).entries())
      expect(time - web.log[index].time).toBeGreaterThanOrEqual(2000);
    expect(readdirSync(openStore(data).folder)).toEqual(["a.example.jsonl"]);
  });
});

describe("inspect", () => {
  test("it names the line, tag or header that decided, and stores nothing", async () => {
    const web = await startWeb({
      "a.example/robots.txt": "User-agent: *\nDisallow: /geheim",
      "a.example/": { headers: { "x-robots-tag": "max-snippet:20" }, body: page("Start") },
      "b.example/alt": redirect("/neu"),
      "b.example/neu": page("Neu", { head: '<meta name="robots" content="noindex">' }),
    });
    const data = dataFolder(SITE);
    const targets = ["http://a.example/geheim", "http://a.example/", "http://b.example/alt"];
    const { stdout } = await findling(["inspect", "--json", "--data", data, "--connect-to", web.address, ...targets]);
    expect(jsonLines(stdout)).toMatchObject([
      { indexable: false, text: "", why: expect.stringContaining("robots.txt:2: Disallow: /geheim") },
      {
        indexable: true,
        site: "a.example",
        excerpt: "Dieser Text erzählt…",
        notes: [expect.stringContaining("X-Robots-Tag: max-snippet:20")],
      },
      {
        indexable: false,
        url: "http://b.example/neu",
        why: expect.stringContaining('content="noindex"'),
        text: expect.stringContaining("über Neu"),
      },
    ]);
    expect(web.asked()).not.toContain("a.example/geheim");
    expect(existsSync(join(data, "crawl"))).toBe(false);
  });

  test("it reads many files without a data folder, a line for each, and names one that is missing", async () => {
    const cwd = temporaryFolder({ "a.html": page("Eins"), "b.example.html": page("Zwei") });
    const { status, stdout, stderr } = await findling(
      ["inspect", "--json", "a.html", "weg.example.html", "b.example.html"],
      { cwd },
    );
    expect(jsonLines(stdout)).toMatchObject([
      { title: "Eins", language: "de", indexable: true },
      { indexable: false },
      { title: "Zwei" },
    ]);
    expect([status, stderr]).toEqual([1, expect.stringContaining("weg.example.html: cannot be read")]);
  });
});

describe("report", () => {
  test("it gives each site, the total and what needs the operator, as a table, Markdown and JSON", async () => {
    const it = await installation(
      { "a.example/": page("Start", { links: ["/weg"] }), "b.example/": redirect("http://neu.example/") },
      { ...SITE, "sites/b.example.yaml": "url: http://b.example/" },
    );
    await it.crawl();
    const [table, markdown, json] = await Promise.all(
      [[], ["--markdown"], ["--json"]].map((flags) => findling(["report", "--data", it.dataDir, ...flags])),
    );
    expect(table.stdout).toMatch(
      /b\.example +moved +moved to http:\/\/neu\.example\/[\s\S]*a\.example +1 +1 +0 +0 +0 .* 1 gone/,
    );
    expect(markdown.stdout).toContain("| Total | 1 | 1 | 0 | 0 | 0 |");
    expect(JSON.parse(json.stdout)).toMatchObject({
      total: { indexed: 1, skipped: { gone: 1 }, requests: 6 },
      attention: [
        { site: "a.example", concern: "one-page" },
        { site: "b.example", concern: "moved" },
      ],
    });
  });

  test("other people's text stays text in Markdown, terminals and workflow logs", () => {
    const site = {
      ...siteReport("a", { state: {}, indexed: 0, skipped: {} }),
      concerns: { moved: "x|[y](z) <b> @all\n# h" },
    };
    expect(reportAsMarkdown(reportOf([site]))).toContain("| x\\|\\[y\\]\\(z\\) \\<b\\> @&#8203;all \\#&#8203; h |");
    expect(harmless("\x1b[2Ja\n::error::x ##[group]")).toBe("[2Ja\n: :error::x # #[group]");
  });
});
