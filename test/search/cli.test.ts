import { execFileSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { search } from "../../pipeline/cli/search.ts";
import { UserError } from "../../pipeline/errors.ts";
import { build, newFolder, site } from "./fixture.ts";

const title = "Dachs\u001b[2J\u009b\u202e";
const out = await build([site("a.example", { p: { title, excerpt: "Er gräbt." } })]);

test("without a query, each line of standard input gets a line of JSON", () => {
  const command = ["bin/findling.js", "search", "--json", "--out", out];
  const printed = execFileSync(process.execPath, command, { input: "dachs\r\n\nfuchs", encoding: "utf8" });
  expect(printed).not.toMatch(/[\u009b\u202e]/);
  expect(printed.trimEnd().split("\n").map(JSON.parse)).toEqual([
    { query: "dachs", results: [{ url: "https://a.example/p", title, excerpt: "Er gräbt." }] },
    { query: "", results: [] },
    { query: "fuchs", results: [] },
  ]);
});

test("crawled text cannot steer the terminal", async () => {
  using log = vi.spyOn(console, "log").mockReturnValue();
  using error = vi.spyOn(console, "error").mockReturnValue();
  await search(["dahcs", "xylophon"], { out });
  expect(log.mock.calls).toEqual([["1. Dachs[2J\n   https://a.example/p\n   Er gräbt.\n   Missing: xylophon\n"]]);
  expect(error).toHaveBeenCalledWith("Showing results for: dachs xylophon");
});

test("a folder without a built site is refused", async () => {
  await expect(search(["dachs"], { out: newFolder() })).rejects.toThrow(UserError);
});
