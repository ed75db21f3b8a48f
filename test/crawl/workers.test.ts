import { expect, test } from "vitest";
import { createReader } from "../../pipeline/read/pool.ts";
import { installation } from "../support/installation.ts";
import { article, paths, siteOf } from "./helpers.ts";

const worker = new URL("./misbehaving-worker.ts", import.meta.url);

test.each([
  ["never ends", "/slow", "too-complex", /^$/],
  ["takes all memory", "/greedy", "too-complex", /^$/],
  [
    "meets a bug of ours",
    "/bug",
    "internal-error",
    /a\.example\/bug.*TypeError: a slip of ours.*misbehaving-worker\.ts:\d+/s,
  ],
])("a page whose reading %s keeps its old entry, and costs the others nothing", async (_, path, reason, logged) => {
  const it = await installation(siteOf([path, "/gut"]));
  await it.crawl();
  const log: string[] = [];
  await using reader = createReader({ worker, log: (message) => log.push(message) });
  for (const changed of [path, "/gut"]) it.web.routes[`a.example${changed}`] = article(`Neu ${changed}`);
  await it.crawl({ all: true, reader });
  expect(it.report().failed).toEqual({ [reason]: 1 });
  expect([paths(it).length, it.entry(`a.example${path}`).title, it.entry("a.example/gut").title]).toEqual([
    3,
    `Thema ${path}`,
    "Neu /gut",
  ]);
  expect(log.join()).toMatch(logged);
});
