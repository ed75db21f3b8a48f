/** Where the re-encoded images are, below the root of the built site. */
import { shortHash } from "../policy/hash.ts";
import type { Config } from "../registry/schemas.ts";

export type SiteImage = "logo" | "header";

export function operatorLogoPath(config: Config): string | undefined {
  return config.logo && "media/logo.png";
}

/** An id may hold characters that an address would have to escape; its hash does not. */
export function siteImagePath(id: string, image: SiteImage): string {
  return `media/${shortHash(id)}-${image}.webp`;
}
