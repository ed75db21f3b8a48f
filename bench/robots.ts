/** Runs the cases of google/robotstxt-spec-test (Google LLC, Apache-2.0), converted to JSON, against the crawler's rules. */
import { readFileSync } from "node:fs";
import { parseRobots } from "../pipeline/policy/robots.ts";

type Case = { id: string; robotstxtBase64: string; url: string; userAgent: string; expected: string; kind: string };

const [file] = process.argv.slice(2);
if (!file) {
  console.error("Usage: npm run bench:robots -- CASES.json");
  process.exit(2);
}

function passes({ robotstxtBase64, url, userAgent, expected }: Case): boolean {
  const robots = parseRobots(Buffer.from(robotstxtBase64, "base64"), userAgent);
  return URL.canParse(url) && robots.mayFetch(new URL(url)).allowed === (expected === "allowed");
}

const cases: Case[] = JSON.parse(readFileSync(file, "utf8"));
for (const [kind, ofKind] of Map.groupBy(cases, (each) => each.kind)) {
  const failed = ofKind.filter((each) => !passes(each));
  console.log(`${kind}: ${ofKind.length - failed.length} of ${ofKind.length}`);
  for (const { id, expected } of failed) console.log(`  ${id}: expected ${expected}`);
}
