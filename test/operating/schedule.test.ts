import { expect, test } from "vitest";
import { idleFault } from "../../pipeline/deploy/workflow-state.ts";
import { DAY } from "../../pipeline/policy/limits.ts";
import { CONFIG } from "../support/data.ts";
import { page } from "../support/web.ts";
import { setUp, site } from "./fixture.ts";

const DAILY = { payload: { schedule: "23 2 * * 1-6" } };

test("the warning of a disabled schedule outlasts commits, and ends when it is enabled", async () => {
  const { repo, api, run } = await setUp({ "data/config.yaml": CONFIG });
  repo.merge({}, new Date(Date.now() - 50 * DAY));
  await run("publish.yml", "push");
  expect(api.issues[0].body).toContain("The weekly crawl may stop");

  api.states["schedule.yml"] = "disabled_inactivity";
  repo.merge({});
  await run("publish.yml", "push");
  expect(api.issues).toMatchObject([
    { state: "open", body: expect.stringContaining('schedule.yml, click "Enable workflow"') },
  ]);

  api.states = {};
  await run("publish.yml", "push");
  expect(api.issues[0].state).toBe("closed");
  expect(api.log.filter((request) => /^(PUT|POST) \/actions/.test(request))).toEqual([]);
});

test("two weekly runs warn of the schedule's end, each as news", () => {
  const [early, first, second] = [44, 46, 53].map((days) => idleFault({ state: "active" }, 0, days * DAY));
  expect(early).toBeUndefined();
  expect(first?.problem).toContain("from 1970-03-02");
  expect(second?.daysAhead).not.toBe(first?.daysAhead);
});

test("the idle days of a schedule that was enabled again count from then", () => {
  const enabled = { state: "active", updated_at: new Date(70 * DAY).toISOString() };
  expect(idleFault(enabled, 0, 80 * DAY)).toBeUndefined();
  expect(idleFault(enabled, 0, 120 * DAY)).toBeDefined();
});

test("by default, the daily run asks no site and publishes nothing", async () => {
  const { run, hostsAsked } = await setUp({ "data/config.yaml": CONFIG, ...site("b.example") });
  expect((await run("schedule.yml", "schedule", DAILY)).results).toEqual({ plan: "success" });
  expect(hostsAsked()).toEqual([]);
});

test("the daily run reads what a feed announces, and publishes only then", async () => {
  const { web, repo, api, pages, run } = await setUp({
    "data/config.yaml": `${CONFIG}daily: true\n`,
    ...site("b.example"),
  });
  const feed = (...paths: string[]) =>
    `<rss version="2.0"><channel><title>B</title>${paths.map((path) => `<item><link>http://b.example/${path}</link></item>`).join("")}</channel></rss>`;
  web.routes["b.example/"] = page("Birnenfest", {
    head: '<link rel="alternate" type="application/rss+xml" href="/feed.xml">',
  });
  web.routes["b.example/feed.xml"] = feed("");
  pages.statuses = ["deployment_failed"];
  await run("crawl.yml", "push");

  const quiet = await run("schedule.yml", "schedule", DAILY);
  expect(quiet.green, quiet.log).toBe(true);
  expect([web.asked(), pages.commits.length]).toEqual([["b.example/feed.xml"], 1]);
  expect(api.issues).toMatchObject([{ state: "open", body: expect.stringContaining("Publishing failed") }]);

  web.routes["b.example/feed.xml"] = feed("neu", "");
  web.routes["b.example/neu"] = page("Birnenschnaps");
  repo.merge({ "data/sites/b.example.yaml": "url: http://b.example/\nmaxPages: 900\n" });
  await run("schedule.yml", "schedule", DAILY);
  expect([web.asked(), pages.commits.length]).toEqual([["b.example/feed.xml", "b.example/neu"], 2]);
  expect(repo.stored("b.example.jsonl")).toContain("Birnenschnaps");
  expect(api.issues[0].state).toBe("closed");

  // A daily run does not count as the crawl that a changed site file waits for.
  expect((await run("crawl.yml", "push")).results).toHaveProperty("crawl 1");
});
