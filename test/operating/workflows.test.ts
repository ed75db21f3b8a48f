import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONFIG, findling, temporaryFolder } from "../support/data.ts";
import { page } from "../support/web.ts";
import { setUp, site, withoutBuild } from "./fixture.ts";

const textOf = (files: object = {}) => Object.values(files).join("\n");

test("a fresh copy stays green, says what to do, and changes nothing", async () => {
  const { repo, api, pages, run } = await setUp({});
  for (const result of await Promise.all([run("schedule.yml", "schedule"), run("publish.yml", "push")])) {
    expect(result.green, result.log).toBe(true);
    expect(result.summary).toContain("not set up here yet");
  }
  expect([repo.branches(), pages.live, api.issues]).toEqual([["main"], undefined, []]);
});

test("first run, second week with a removal during the crawl, and a dead shard", async () => {
  const { web, repo, api, pages, run } = await setUp({
    "data/config.yaml": CONFIG,
    ...site("a.example"),
    ...site("b.example"),
  });

  const first = await run("crawl.yml", "workflow_dispatch");
  expect(first.results, first.log).toEqual({
    plan: "success",
    "crawl 1": "success",
    "crawl 2": "success",
    publish: "success",
  });
  expect(repo.dataFiles()).toEqual([".github", "a.example.jsonl", "b.example.jsonl", "ledger.json"]);
  expect(repo.stored("a.example.jsonl")).toContain("Geheimrezept");
  expect(first.summary).toMatch(/\| a\.example \| 2 \|/);
  expect(api.issues[0].body.match(/^\| \S+ \| [a-z-]+/gm)).toEqual(["| --- | ---", "| b.example | one-page"]);

  // Shard 1 has a.example. One page is removed while it is at work, and that is published before it ends.
  web.routes["b.example/"] = page("Birnenkompott");
  const start = web.routes["a.example/"];
  let removal: ReturnType<typeof run> | undefined;
  web.routes["a.example/"] = () => {
    repo.merge({ "data/removals/one.yaml": "page: http://a.example/geheim\n" });
    removal = run("publish.yml", "push");
    return start;
  };
  async function before(job: string) {
    if (job !== "publish") return;
    expect((await removal)?.green).toBe(true);
    expect(repo.allStored()).not.toMatch(/geheim|Birnenkompott/i);
  }
  const second = await run("schedule.yml", "schedule", { before, rewrite: undefined });
  expect(second.green, second.log).toBe(true);
  expect(web.log.find(({ address }) => address === "a.example/geheim")?.status).toBe(304);
  expect(Object.keys(second.artifacts.get("handover-shard-1") ?? {}).sort()).toEqual([
    "shard-1/crawl/a.example.jsonl",
    "shard-1/crawl/ledger.json",
  ]);
  expect([...second.artifacts.values()].map(textOf).join() + second.log + repo.allStored()).not.toMatch(
    /\/geheim|Geheimrezept/,
  );
  expect(repo.dataCommits()).toHaveLength(1);
  const out = temporaryFolder(pages.live);
  const found = await findling(["search", "--out", out, "--json"], { input: "Birnenkompott\nGeheimrezept\n" });
  expect(
    found.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).results.length),
  ).toEqual([1, 0]);

  // The first run's publishing job is started again: its shards are older than what is stored.
  const commits = repo.dataCommits();
  await run("publish.yml", "workflow_dispatch", { artifacts: first.artifacts }, { "after-crawl": true });
  expect(repo.dataCommits()).toEqual(commits);

  web.routes["b.example/"] = page("Birnensaft");
  const kept = repo.stored("a.example.jsonl");
  pages.live = undefined;
  const rewrite = (script: string, job: string) =>
    job === "crawl 1" && script.includes("workflow crawl") ? "kill -KILL $$" : withoutBuild(script);
  const third = await run("schedule.yml", "schedule", { rewrite });
  expect(third.results, third.log).toMatchObject({ "crawl 1": "failure", "crawl 2": "success", publish: "failure" });
  expect(pages.live).toBeDefined();
  expect(repo.stored("a.example.jsonl")).toBe(kept);
  expect(repo.stored("b.example.jsonl")).toContain("Birnensaft");
  expect(api.issues).toMatchObject([{ state: "open", body: expect.stringMatching(/a\.example \| missed/) }]);
});

test("after merges, exactly the new and changed sites are crawled, and only once", async () => {
  const { repo, run, hostsAsked, github } = await setUp({
    "data/config.yaml": CONFIG,
    ...site("b.example"),
    ...site("c.example"),
  });
  github.vars = {};
  expect((await run("publish.yml", "push")).green).toBe(true);
  expect(repo.dataFiles()).toEqual([".github", "ledger.json"]);
  await run("crawl.yml", "push");
  expect(hostsAsked()).toEqual(["b.example", "c.example"]);

  repo.merge(site("d.example"));
  repo.merge({ "data/sites/c.example.yaml": "url: http://c.example/\nmaxPages: 10\n" });
  repo.merge({ "data/sites/b.example.yaml": "# Only a comment is new.\nurl: http://b.example/\n" });
  const merged = await run("crawl.yml", "push");
  expect(Object.keys(merged.results), merged.log).toEqual(["plan", "crawl 1", "publish"]);
  expect(hostsAsked()).toEqual(["c.example", "d.example"]);
  expect(repo.stored("b.example.jsonl")).toContain("Birnenfest");

  expect((await run("crawl.yml", "push")).results).toEqual({ plan: "success" });
  repo.merge({ "data/sites/b.example.yaml": null });
  await run("publish.yml", "push");
  expect(repo.allStored()).not.toContain("b.example");
});

test("a remote that cannot be read is no first run", async () => {
  const { repo, api, pages, run } = await setUp({ "data/config.yaml": CONFIG, ...site("b.example") });
  const away = join(temporaryFolder(), "away");
  function rewrite(script: string) {
    if (script.endsWith("workflow join")) renameSync(repo.bare, away);
    return script;
  }
  const result = await run("publish.yml", "push", { rewrite });
  renameSync(away, repo.bare);
  expect(result.green).toBe(false);
  expect(result.log).toContain("git ls-remote failed");
  expect([repo.branches(), pages.live]).toEqual([["main"], undefined]);
  expect(api.issues[0]?.body).toContain("Publishing failed");
});

test("a broken site file holds up no removal and costs no data, and the operator is told of a red run", async () => {
  const { repo, api, pages, run, hostsAsked } = await setUp({
    "data/config.yaml": CONFIG,
    ...site("a.example"),
    ...site("b.example"),
  });
  await run("crawl.yml", "push");
  const kept = repo.stored("b.example.jsonl");
  repo.merge({
    "data/sites/b.example.yaml": "url: http://b.example/\ntags: [a\n",
    "data/removals/one.yaml": "page: http://a.example/geheim\n",
  });

  const published = await run("publish.yml", "push", { rewrite: undefined });
  expect(published.green).toBe(false);
  expect(published.summary, published.log).toContain("serves the new build");
  expect(textOf(pages.live)).toContain("Apfelernte");
  expect(textOf(pages.live) + repo.allStored()).not.toContain("Geheimrezept");
  expect(textOf(pages.live)).not.toContain("Birnenfest");
  expect(api.issues[0].body).toMatch(/b\.example \| broken file \| data\/sites\/b\.example\.yaml/);
  expect(api.issues[0].body).not.toContain("Publishing failed");

  const weekly = await run("schedule.yml", "schedule");
  expect(weekly.results, weekly.log).toEqual({ plan: "success", "crawl 1": "success", publish: "failure" });
  expect(hostsAsked()).toEqual(["a.example"]);
  expect(repo.stored("b.example.jsonl")).toBe(kept);

  repo.merge(site("b.example"));
  expect((await run("crawl.yml", "push")).results).toEqual({ plan: "success" });
  expect((await run("publish.yml", "push")).green).toBe(true);
  expect(api.issues[0].body).not.toContain("broken");
});

test("a broken config stops the crawl before any request, and the operator is told", async () => {
  const { api, run, hostsAsked } = await setUp({ "data/config.yaml": "nmae: Suche\n", ...site("b.example") });
  const result = await run("schedule.yml", "schedule");
  expect(result.results).toEqual({ plan: "failure", publish: "failure" });
  expect(result.log).toContain("data/config.yaml:1");
  expect(hostsAsked()).toEqual([]);
  expect(api.issues[0]?.body).toContain("The crawl did not start");
});
