import { expect, test } from "vitest";
import { idleFault } from "../../pipeline/deploy/workflow-state.ts";
import { DAY } from "../../pipeline/policy/limits.ts";
import { CONFIG } from "../support/data.ts";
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
