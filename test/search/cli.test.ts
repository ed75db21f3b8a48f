import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { findling } from "../support/data.ts";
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

test("crawled text cannot steer the terminal, and -word is no option", async () => {
  expect(await findling(["search", "--out", out, "dahcs", "xylophon", "-Vogel", "-hase"])).toMatchObject({
    stdout: "1. Dachs[2J\n   https://a.example/p\n   Er gräbt.\n   Missing: xylophon\n\n",
    stderr: expect.stringContaining("Showing results for: dachs xylophon -Vogel -hase"),
  });
});

test("a folder without a built site is refused", async () => {
  expect(await findling(["search", "--out", newFolder(), "dachs"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("build"),
  });
});
