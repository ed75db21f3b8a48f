import { expect, test } from "vitest";
import { article, numbered } from "../crawl/helpers.ts";
import { findling } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";

async function crawled() {
  const it = await installation(
    {
      "a.example/": article("Garten", { links: ["/2023/fest", "/2024/fest", "/bild", "/plan_2024.pdf"] }),
      "a.example/2023/fest": article("Fest", { more: "<p>Es war warm.</p>" }),
      "a.example/2024/fest": article("Fest", { more: "<p>Es war nass.</p>" }),
      "a.example/bild": page("Unser Haus", {
        body: "<p>Im Schnee</p>",
        head: '<meta name="robots" content="nosnippet">',
      }),
      "a.example/plan_2024.pdf": { headers: { "content-type": "application/pdf" } },
      "b.example/": article("Chor", { links: numbered("/tot", 9) }),
    },
    { "sites/a.example.yaml": "url: http://a.example/", "sites/b.example.yaml": "url: http://b.example/" },
  );
  await it.crawl();
  return (...args: string[]) => findling(["pages", "--data", it.dataDir, ...args]);
}

test("pages --json gives each entry with what is weak about it, without a build", async () => {
  const { stdout } = await (await crawled())("--json", "--site", "a.example");
  const entries = stdout.trim().split("\n").map(JSON.parse);
  expect(entries.map(({ url, title, weak }) => [new URL(url).pathname, title, weak])).toEqual([
    ["/", "Garten", []],
    ["/2023/fest", "Fest", ["shared-title"]],
    ["/2024/fest", "Fest", ["shared-title"]],
    ["/bild", "Unser Haus", ["no-excerpt", "few-words"]],
    ["/plan_2024.pdf", "plan 2024", ["no-title"]],
  ]);
  expect(entries[0].excerpt).toMatch(/^Hier ist von Garten/);
});

test("pages ends with the sites that most need a look, and refuses an unknown site", async () => {
  const pages = await crawled();
  const { stdout } = await pages();
  expect(stdout).toContain("Unser Haus [no-excerpt] [few-words]\n    http://a.example/bild\n");
  expect(stdout).toMatch(
    /b\.example +90% +only 1 entry from 10 addresses\na\.example +80% +5 entries, 1 no-title.*\n$/,
  );
  expect(await pages("--site", "a.exampel")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"a.example"?'),
  });
});
