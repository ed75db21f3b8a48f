import { atomFeed } from "../lib/feed.ts";

export function GET(): Response {
  return atomFeed();
}
