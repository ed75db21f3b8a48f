// The folder format-1/ is what Findling 0.1.0 wrote for four sites of the demo, with three removals. Never change it.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { crawl } from "../../pipeline/crawl/crawl.ts";
import { loopback } from "../../pipeline/net/network.ts";
import { serveHosts } from "../../pipeline/publish/serve.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { openStore } from "../../pipeline/store/store.ts";
import { fastClock } from "../support/clock.ts";
import { findling, PROJECT, readFiles, temporaryFolder } from "../support/data.ts";

const RELEASED = join(import.meta.dirname, "format-1");
const A_WEEK_LATER = Date.parse("2027-01-10T02:30:00Z");

const releasedPages = Object.values(readFiles(join(RELEASED, "crawl")))
  .flatMap((file) => file.toString().trim().split("\n"))
  .map((line) => JSON.parse(line))
  .filter(({ entry }) => entry);

function installation() {
  const data = temporaryFolder();
  cpSync(RELEASED, data, { recursive: true });
  const store = openStore(data);
  const pages = () => store.ids().flatMap((id) => store.read(id).records.filter(({ entry }) => entry));
  return { data, store, pages };
}

test("every stored page opens with its entry and its validators, also after it was written again", () => {
  const { store, pages } = installation();
  const expected = releasedPages.map(({ url, checked, etag, entry: { descriptionHash, described, ...entry } }) => ({
    url,
    checked,
    etag,
    entry,
  }));
  expect(expected).toHaveLength(14);
  expect(pages()).toMatchObject(expected);
  for (const id of store.ids()) store.write(id, store.read(id));
  expect(pages()).toMatchObject(expected);
});

test("the folder passes the check, and each page is built and found without a crawl", async () => {
  const [{ data }, out] = [installation(), temporaryFolder()];
  for (const command of [["check"], ["report"], ["build", "--out", out]]) {
    const { status, stderr } = await findling([...command, "--data", data]);
    expect(status, stderr).toBe(0);
  }
  const input = releasedPages.map(({ entry }) => entry.title).join("\n");
  const { stdout } = await findling(["search", "--json", "--out", out], { input });
  const first = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).results[0]);
  expect(first).toMatchObject(releasedPages.map(({ url, entry }) => ({ url, excerpt: entry.excerpt })));
});

test("the next crawl keeps the pages and the claim, and every removal and exclusion holds", async () => {
  const { data, store, pages } = installation();
  const { server, port } = await serveHosts(join(PROJECT, "demo/web"));
  onTestFinished(() => void server.close());
  const claim = store.read("garten.example").state.verification;
  const network = loopback({ address: "127.0.0.1", port });
  await crawl({ registry: loadRegistry(data), network, clock: fastClock(A_WEEK_LATER), all: true });
  expect(pages().map(({ url }) => url)).toEqual(releasedPages.map(({ url }) => url));
  expect(store.read("garten.example").state.verification).toEqual(claim);
});
