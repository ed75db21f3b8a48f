import manifest from "../../package.json" with { type: "json" };
import type { Config } from "../registry/schemas.ts";

export type Identity = Pick<Config, "bot" | "url">;

export const VERSION: string = manifest.version;

export function userAgent({ bot, url }: Identity): string {
  return `Mozilla/5.0 (compatible; ${bot}/${VERSION}; +${url}bot)`;
}
