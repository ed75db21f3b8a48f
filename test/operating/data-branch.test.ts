import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { crawlStep, followDefaultBranch, keepCopyingRemovals } from "../../pipeline/deploy/crawl-job.ts";
import { changedSites, MAX_JOBS, makePlan, writePlan } from "../../pipeline/deploy/crawl-plan.ts";
import { pull, pullData, pushData, readStatuses } from "../../pipeline/deploy/data-branch.ts";
import { joinStep } from "../../pipeline/deploy/publish-job.ts";
import { siteNotices } from "../../pipeline/deploy/report-step.ts";
import { joinShards, packShard } from "../../pipeline/deploy/shards.ts";
import { openRemote } from "../../pipeline/github/remote.ts";
import { listen } from "../../pipeline/publish/serve.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { tryLock } from "../../pipeline/store/lock.ts";
import { openStore, type Store } from "../../pipeline/store/store.ts";
import { git, repository } from "../github/repository.ts";
import { CONFIG, dataFolder, findling, readFiles, temporaryFolder, writeFiles } from "../support/data.ts";

const LIST = { "sites/a.yaml": "url: http://a.example/", "sites/b.yaml": "url: http://b.example/" };
const record = (id: string, path: string) => ({
  url: `http://${id}.example/${path}`,
  kind: "indexed",
  checked: "2026-01-01T00:00:00Z",
  links: [],
  entry: { title: path, excerpt: "", language: "de", words: { 1: path }, excerptLimit: 160 },
});
const put = (store: Store, id: string, path: string) => store.write(id, { state: {}, records: [record(id, path)] });
const pathsOf = (store: Store) => store.ids().flatMap((id) => store.read(id).records.map(({ url }) => url.slice(7)));

function setUp() {
  const files = Object.entries({ "config.yaml": CONFIG, ...LIST }).map(([name, text]) => [`data/${name}`, text]);
  const repo = repository(Object.fromEntries(files));
  const data = join(repo.clone, "data");
  /** Pushes from another folder, as a run would. */
  async function publish(write: (store: Store) => unknown) {
    const store = openStore(temporaryFolder());
    using remote = await openRemote(data);
    const lease = await pullData(remote, store);
    write(store);
    return await pushData(remote, store, lease);
  }
  return { repo, data, publish, store: openStore(data), pull: () => pull(loadRegistry(data), "origin") };
}

test("the branch keeps one commit, holds no journal, and is left alone when nothing changed", async () => {
  const { repo, publish } = setUp();
  await publish((store) => put(store, "a", "one"));
  await publish((store) => put(store, "a", "two")({ put: record("a", "journalled") }));
  expect([repo.dataCommits().length, repo.dataFiles()]).toEqual([1, [".github", "a.jsonl"]]);
  expect(await publish(() => {})).toBe(false);
});

test("a push does not replace a branch that appeared in the meantime", async () => {
  const { repo, data, publish, store } = setUp();
  using remote = await openRemote(data);
  const lease = await pullData(remote, store);
  await publish((other) => put(other, "a", "theirs"));
  put(store, "a", "ours");
  await expect(pushData(remote, store, lease)).rejects.toThrow("git push failed");
  expect(repo.stored("a.jsonl")).toContain("theirs");
});

test("pull replaces the branch's sites, keeps others, applies removals, and leaves nothing in .git", async () => {
  const { repo, data, publish, store } = setUp();
  await publish((other) => other.write("a", { state: {}, records: [record("a", "new"), record("a", "removed")] }));
  put(store, "a", "old")({ put: record("a", "journalled") });
  put(store, "b", "local");
  writeFiles(data, { "removals/r.yaml": "page: a.example/removed" });
  const objects = git(repo.clone, ["count-objects", "-v"]);
  expect(await findling(["pull"], { cwd: repo.clone })).toMatchObject({ status: 0, stdout: "data/crawl: 2 sites\n" });
  expect(pathsOf(store)).toEqual(["a.example/new", "b.example/local"]);
  expect(git(repo.clone, ["count-objects", "-v"])).toBe(objects);
});

test("pull changes nothing without a branch or during a crawl, and takes no damaged file for a whole one", async () => {
  const { publish, store, pull } = setUp();
  put(store, "a", "local");
  put(store, "b", "local");
  const before = readFiles(store.folder);
  await expect(pull()).rejects.toThrow("no branch crawl-data yet");
  await publish((other) => {
    put(other, "a", "new");
    put(other, "b", "new");
    writeFiles(other.folder, { "b.jsonl": readFileSync(other.fileOf("b"), "utf8").slice(0, -9) });
  });
  {
    using _lock = tryLock(store.folder);
    await expect(pull()).rejects.toThrow("a crawl is running");
  }
  expect(readFiles(store.folder)).toEqual(before);
  expect(await pull()).toMatchObject({ kept: ["b"] });
  expect(pathsOf(store)).toEqual(["a.example/new", "b.example/local"]);
});

test("a damaged file on the branch holds up no other site's data", async () => {
  const { publish, store, pull } = setUp();
  await publish((other) => {
    put(other, "a", "old");
    writeFiles(other.folder, { "b.jsonl": "{" });
  });
  await publish((other) => put(other, "a", "new"));
  await pull();
  expect(pathsOf(store)).toEqual(["a.example/new"]);
  expect(store.damageOf("b")).toBeDefined();
});

test("the job's token goes to its own server only, and a refusal is no missing branch", async () => {
  const seen: Record<string, string | undefined> = {};
  const { server, port } = await listen((request, response) => {
    seen[request.url?.split("/")[1] ?? ""] = request.headers.authorization;
    response.writeHead(404).end();
  }, 0);
  onTestFinished(() => void server.close());
  const env = {
    GITHUB_TOKEN: "secret",
    GITHUB_SERVER_URL: `http://127.0.0.1:${port}/github`,
    NO_PROXY: "*",
    no_proxy: "*",
  };
  const pullFrom = (name: string) =>
    findling(["pull", "--data", dataFolder(), "--remote", `http://127.0.0.1:${port}/${name}/a.git`], { env });
  const [own] = await Promise.all([pullFrom("github"), pullFrom("other")]);
  expect(own).toMatchObject({ status: 1, stderr: expect.stringContaining("git ls-remote failed") });
  expect(seen).toStrictEqual({ github: `Basic ${btoa("x-access-token:secret")}`, other: undefined });
});

test("a removal that is merged reaches the folder of a running crawl", async () => {
  const { repo } = setUp();
  const checkout = temporaryFolder();
  git(checkout, ["clone", repo.bare, "."]);
  const data = join(checkout, "data");
  using remote = await openRemote(data);
  await using _copying = keepCopyingRemovals(data, await followDefaultBranch(data, remote), {
    everyMs: 10,
    warn: console.warn,
  });
  repo.merge({ "data/removals/r.yaml": "site: a.example", "data/removals/bad.yaml": "x", "data/sites/bad.yaml": "x" });
  await vi.waitFor(() => expect(loadRegistry(data).removals).toMatchObject([{ site: "https://a.example/" }]), 60_000);
});

test("a crawl that ends in an outage hands nothing over", async () => {
  const { data, store } = setUp();
  const handover = temporaryFolder();
  writePlan(handover, makePlan(loadRegistry(data).sites, { kind: "all" }));
  const step = crawlStep({ data, handover, say: console.warn }, 1, async () => {
    put(store, "a", "half");
    throw new Error("outage");
  });
  await expect(step).rejects.toThrow("outage");
  expect(Object.keys(readFiles(handover))).toEqual(["plan.json"]);
});

test("a mistake that is merged during a crawl costs neither the shard nor a removal", async () => {
  const { repo } = setUp();
  const [checkout, handover] = [temporaryFolder(), temporaryFolder()];
  git(checkout, ["clone", repo.bare, "."]);
  const data = join(checkout, "data");
  writePlan(handover, makePlan(loadRegistry(data).sites, { kind: "all" }));
  await crawlStep({ data, handover, say: console.warn }, 1, async () => {
    put(openStore(data), "a", "kept");
    put(openStore(data), "b", "removed");
    repo.merge({ "data/sites/a.yaml": "ulr: a.example", "data/removals/r.yaml": "page: b.example/removed" });
    return { unwritten: [] };
  });
  expect(pathsOf(openStore(join(handover, "shard-1")))).toEqual(["a.example/kept"]);
});

test("a site that is listed twice does not hold up a removal, and the operator is told", async () => {
  const { repo, data, publish } = setUp();
  await publish((store) => store.write("a", { state: {}, records: [record("a", "kept"), record("a", "removed")] }));
  repo.merge({ "data/sites/z.yaml": "url: www.a.example", "data/removals/r.yaml": "page: a.example/removed" });
  await joinStep({ data, handover: temporaryFolder(), say: () => {} });
  expect(repo.stored("a.jsonl")).toContain("kept");
  expect(repo.allStored()).not.toContain("/removed");
  expect(siteNotices(loadRegistry(data), join(data, "dist"), null)).toMatchObject([
    { markdown: expect.stringContaining("listed twice") },
  ]);
});

function crawled(unwritten: string[] = []) {
  const [data, handover, worker] = [dataFolder(LIST), temporaryFolder(), openStore(temporaryFolder())];
  const [registry, store] = [loadRegistry(data), openStore(data)];
  const plan = makePlan(registry.sites, { kind: "all", jobs: 2 });
  for (const id of ["a", "b"]) put(store, id, "stored");
  for (const id of ["a", "b"]) put(worker, id, "crawled");
  // Shard 1 has a, and wrongly hands over b too. Shard 2 never arrives.
  packShard({
    handover,
    number: 1,
    store: worker,
    crawled: registry.sites,
    unwritten,
    config: registry.config,
    newest: registry,
  });
  return { data, store, handover, joinNow: () => joinShards(loadRegistry(data), store, handover, plan) };
}

test("a shard replaces only its own sites, and a missing one is remembered", () => {
  const { store, joinNow } = crawled();
  expect(joinNow()).toMatchObject({ taken: 1, missed: 1 });
  expect(pathsOf(store)).toEqual(["a.example/crawled", "b.example/stored"]);
  expect(readStatuses(store.folder).get("b")?.missed).toContain("failed");
});

test("a site whose crawl could not be stored keeps its earlier data, and counts as missed", () => {
  const { store, joinNow } = crawled(["a"]);
  expect(joinNow()).toMatchObject({ taken: 0, missed: 2 });
  expect(pathsOf(store)).toEqual(["a.example/stored", "b.example/stored"]);
});

test("a damaged file in a shard replaces nothing", () => {
  const { store, handover, joinNow } = crawled();
  writeFiles(handover, { "shard-1/crawl/a.jsonl": "{" });
  expect(joinNow()).toMatchObject({ taken: 0, missed: 2 });
  expect(pathsOf(store)).toEqual(["a.example/stored", "b.example/stored"]);
});

test("what is removed after a shard was handed over does not come back", () => {
  const { data, store, joinNow } = crawled();
  writeFiles(data, { "removals/1.yaml": "page: a.example/crawled", "removals/2.yaml": "site: b.example" });
  expect(joinNow().missed).toBe(0);
  expect([pathsOf(store), existsSync(store.fileOf("b"))]).toEqual([[], false]);
});

test("a site that changed while it was being crawled is still to be crawled", () => {
  const { data, store, joinNow } = crawled();
  writeFiles(data, { "sites/a.yaml": "url: http://a.example/\nmaxPages: 900" });
  joinNow();
  expect(changedSites(loadRegistry(data), readStatuses(store.folder)).map(({ id }) => id)).toEqual(["a", "b"]);
});

test.each([
  [0, 500, 0],
  [50, 500, 1],
  [2000, 500, 10],
  [2000, 10, 3],
  [2000, 5000, MAX_JOBS],
])("%i sites of %i pages get %i jobs, and no host is in two", (count, maxPages, jobs) => {
  const sites = Array.from({ length: count }, (_, n) => ({
    id: `${n}`,
    url: `http://${n % 2 ? "www." : ""}h${n >> 1}.example/${n}/`,
    maxPages,
  }));
  const { shards } = makePlan(sites, { kind: "all" });
  expect([shards.length, shards.flat().length]).toEqual([jobs, count]);
  expect(shards.flatMap((shard) => [...new Set(shard.map(({ id }) => Number(id) >> 1))])).toHaveLength(count / 2);
});
