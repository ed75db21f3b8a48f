import { expect, test } from "vitest";
import { updateIssue } from "../../pipeline/deploy/issue.ts";
import { siteNotices } from "../../pipeline/deploy/report-step.ts";
import { issueSchema } from "../../pipeline/github/api.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { BOT, startApi } from "../github/api.ts";
import { dataFolder } from "../support/data.ts";

const about = (...ids: string[]) => ({
  notices: [],
  sites: ids.map((site) => ({ site, concern: "blocked", message: "403" })),
});

test("one issue opens, updates, closes and opens again, and only news makes a comment", async () => {
  const api = await startApi();
  expect(await updateIssue(api.client, about())).toBe("none");
  await updateIssue(api.client, about("a"));
  await updateIssue(api.client, about("a"));
  expect(api.issues).toMatchObject([{ state: "open", comments: [] }]);
  await updateIssue(api.client, about());
  expect(api.issues).toMatchObject([{ state: "closed", body: expect.not.stringContaining("blocked") }]);
  await updateIssue(api.client, about("b"));
  expect(api.issues).toMatchObject([{ state: "open", comments: [{ body: "1 new matter above." }] }]);
  api.issues[0].state = "closed";
  await updateIssue(api.client, about("b"));
  expect(api.issues).toMatchObject([{ state: "closed" }]);
});

test("the issue is found behind many others, and a stranger's copy is left alone", async () => {
  const api = await startApi();
  await updateIssue(api.client, about("a"));
  const copy = { ...api.issues[0], number: 2, user: { login: "stranger" } };
  api.issues.push(
    { ...copy },
    ...Array.from({ length: 120 }, (_, n) => ({ ...copy, number: n + 3, user: BOT, body: "" })),
  );
  await updateIssue(api.client, about("other.example"));
  expect(api.issues[0].body).toContain("other.example");
  expect(api.issues[1]).toEqual(copy);
});

test("a site's words mention nobody, and 2,000 sites fit", async () => {
  const api = await startApi();
  const attention = about(...Array.from({ length: 2000 }, (_, n) => `s${n}`));
  attention.sites[0].message = "moved to @anna [x](http://y.example) <img> | #1";
  await updateIssue(api.client, attention);
  expect(api.issues[0].body).toMatch(/And \d+ more/);
  expect(api.issues[0].body).not.toMatch(/@anna|\]\(http|<img>| #1/);
});

test("issues that are switched off are no failure, but a refusal is", async () => {
  const api = await startApi();
  api.hasIssues = false;
  expect(await updateIssue(api.client, about("a"))).toBe("issues are off");
  api.failWith = 403;
  await expect(updateIssue(api.client, about("a"))).rejects.toThrow("GitHub answered 403");
});

test("a version of the API that has ended is not taken for issues that are off, or for one that is missing", async () => {
  const api = await startApi();
  api.failWith = 410;
  await expect(updateIssue(api.client, about("a"))).rejects.toThrow("Upgrade Findling");
  await expect(api.client.find("/issues/1", issueSchema)).rejects.toThrow("Upgrade Findling");
});

test("an issue that is deleted while it is being updated is opened anew, past one whose author is gone", async () => {
  const api = await startApi();
  await updateIssue(api.client, about("a"));
  api.issues.push({ number: 2, state: "open", body: null, user: null, comments: [] });
  api.route("PATCH /issues/1", "", () => {
    api.issues[0].state = "deleted";
    return [410, { message: "This issue was deleted" }];
  });
  expect(await updateIssue(api.client, about("b"))).toBe("opened");
});

test("after a 502 a question is asked again, and an issue is not opened twice", async () => {
  const api = await startApi();
  api.lostAnswers = ["GET /issues", "POST /issues"];
  await expect(updateIssue(api.client, about("a"))).rejects.toThrow("502 to POST");
  expect(api.log).toEqual(["GET /issues", "GET /issues", "POST /issues"]);
});

test("a site that Pages serves elsewhere than the config says is reported", () => {
  const registry = loadRegistry(dataFolder());
  expect(siteNotices(registry, "none", new URL("http://search.example/"))).toEqual([]);
  expect(siteNotices(registry, "none", new URL("https://example.github.io/testsuche/"))).toMatchObject([
    { key: "address" },
  ]);
});
