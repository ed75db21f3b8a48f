import { expect, test } from "vitest";
import { parseRobots } from "../../pipeline/policy/robots.ts";

const robots = (patterns: string[]) =>
  parseRobots(
    Buffer.from(`User-agent: *\n${patterns.map((pattern) => `Disallow: ${pattern}\n`).join("")}`),
    "Findling",
  );

test("a robots.txt whose patterns take too long to apply forbids everything from then on", () => {
  const { mayFetch } = robots(Array(1000).fill(`/${"*a".repeat(200)}*b`));
  expect(mayFetch(new URL(`https://a.example/b${"a".repeat(1900)}`))).toMatchObject({ reason: "robots-unavailable" });
  expect(mayFetch(new URL("https://a.example/"))).toMatchObject({ reason: "robots-unavailable" });
});

test("a long robots.txt with ordinary patterns is applied to any number of addresses", () => {
  const { mayFetch } = robots(Array.from({ length: 1000 }, (_, topic) => `/*/thema-${topic}/*.pdf$`));
  for (let page = 0; page < 5000; page++) {
    const url = new URL(`https://a.example/verein/thema-${page % 2000}/protokoll-${page}.pdf`);
    expect(mayFetch(url).reason).toBe(page % 2000 < 1000 ? "disallowed" : undefined);
  }
});
