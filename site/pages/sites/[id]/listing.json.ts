import type { APIContext } from "astro";
import { listings } from "../../../lib/data.ts";

export function getStaticPaths(): { params: { id: string }; props: { json: string } }[] {
  return [...listings].map(([id, json]) => ({ params: { id }, props: { json } }));
}

export function GET({ props }: APIContext<{ json: string }>): Response {
  return new Response(props.json);
}
