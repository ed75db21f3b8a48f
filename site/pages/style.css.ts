import { sharedCss } from "../lib/head.ts";

export function GET(): Response {
  return new Response(sharedCss);
}
