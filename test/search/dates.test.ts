import { expect, test } from "vitest";
import { engine, site } from "./fixture.ts";

const DATES = ["2025-12-01", "2023-12-09", "2024-03-14", "2024-03-15", "2024-12-31", "2026-01-01"];
const party = (date) => ({ title: "Weihnachtsfeier", text: "Weihnachtsfeier im Vereinsheim", date });
const { find } = await engine(
  site("a.example", { ...Object.fromEntries(DATES.map((date) => [date, party(date)])), never: party(undefined) }),
);
const datesOf = async (query, options) => (await find(query, options)).map((path) => path.slice(2)).sort();

test.each([
  ["after:2025", "2025-12-01 2026-01-01"],
  ["before:2024", "2023-12-09"],
  ["after:2024-03-15 before:2025", "2024-03-15 2024-12-31"],
  ["before:15.3.2024", "2023-12-09 2024-03-14"],
  ["after:12.2024 before:2026-01", "2024-12-31 2025-12-01"],
  ["after:2024-4 before:2024-12-31", ""],
  ["-after:2024", "2023-12-09 never"],
  ["after:1900 before:2024", "2023-12-09"],
  ["after:2024-13", ""],
])("%s takes the named period into after and leaves it out of before", async (filter, dates) => {
  expect((await datesOf(`Weihnachtsfeier ${filter}`)).join(" ")).toBe(dates);
});

test("the request's date filter works with and without words", async () => {
  for (const query of ["Weihnachtsfeier", ""]) {
    expect(await datesOf(query, { after: "2025-12-01" })).toEqual(["2025-12-01", "2026-01-01"]);
  }
});

test("among near-equals the newer comes first, across sites too", async () => {
  const sites = DATES.map((date, at) => site(`s${at}.example`, { [date]: party(date) }));
  const found = await (await engine(...sites)).find("Weihnachtsfeier");
  expect(found.map((path) => path.split("/")[1])).toEqual(DATES.toSorted().reverse());
});

test("a much better match stays ahead of a newer page", async () => {
  const pages = { old: party("2015-12-01"), recent: { text: "Protokoll Kasse Weihnachtsfeier", date: "2026-12-01" } };
  const { find } = await engine(site("a.example", pages));
  expect(await find("Weihnachtsfeier")).toEqual(["a/old", "a/recent"]);
  expect(await find("Weihnachtsfeier", { order: "newest" })).toEqual(["a/recent", "a/old"]);
});
