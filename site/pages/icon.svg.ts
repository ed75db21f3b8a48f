import { config } from "../lib/data.ts";
import { STONE } from "../lib/markup.ts";
import { DEFAULT_ACCENT, palette } from "../lib/palette.ts";

export function GET(): Response {
  const light = palette(config.accent ?? DEFAULT_ACCENT, "light");
  const dark = palette(config.accent ?? DEFAULT_ACCENT, "dark");
  return new Response(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32" width="32" height="32">
<style>@media (prefers-color-scheme:dark){#stone{fill:${dark.accent}}}</style>
<path id="stone" d="${STONE}" fill="${light.accent}"/>
<path d="m8 15 8-4.8 5 1" fill="none" stroke="#fff" stroke-opacity=".6" stroke-width="1.6" stroke-linecap="round"/>
</svg>
`);
}
