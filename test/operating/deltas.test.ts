import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openStore } from "../../pipeline/store/store.ts";
import { git } from "../github/repository.ts";
import { temporaryFolder } from "../support/data.ts";
import { countingRemote, passUnchangedWeek } from "./unchanged-week.ts";

function record(url: string) {
  const words = { 1: randomBytes(800).toString("hex").replace(/.{8}/g, "$& ").trim() };
  const entry = { title: url, excerpt: "", language: "de", words, excerptLimit: 160 };
  return { kind: "indexed", url, checked: "2026-01-04T02:30:00.000Z", links: [], entry };
}

test("an unchanged week sends a twentieth, however alike the sites' names end, and an erased entry is gone", async () => {
  const store = openStore(temporaryFolder());
  for (let site = 0; site < 30; site++) {
    const id = `verein-${site}.musterstadt.example`;
    store.write(id, { state: {}, records: Array.from({ length: 40 }, (_, page) => record(`http://${id}/${page}/`)) });
  }
  const { bare, push } = await countingRemote(temporaryFolder());
  const first = await push(store, () => {});
  const second = await push(store, () => passUnchangedWeek(store));
  expect(second.bytes).toBeLessThan(first.bytes / 20);

  const [id] = store.ids();
  const [erased, ...kept] = store.read(id).records;
  await push(store, () => store.write(id, { state: {}, records: kept }));
  expect(git(bare, ["rev-list", "--count", "crawl-data"])).toBe("1");
  expect(git(bare, ["show", `crawl-data:${id}.jsonl`])).toBe(readFileSync(store.fileOf(id), "utf8").trimEnd());
  git(bare, ["gc", "--prune=now"]);
  git(bare, ["fsck", "--full"]);
  expect(git(bare, ["cat-file", "--batch-all-objects", "--batch"])).not.toContain(erased.entry?.words[1]);
});
