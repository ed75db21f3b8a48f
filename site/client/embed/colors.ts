/** Gives the results on a member's page the colour and the theme that the member chose. */
import { isColor, palette } from "../../lib/palette.ts";

const asked = new URLSearchParams(location.search);
const color = asked.get("color") ?? "";
const theme = asked.get("theme") === "dark" ? "dark" : "light";

if (isColor(color)) {
  const { style } = document.documentElement;
  style.colorScheme = theme;
  for (const [name, value] of Object.entries(palette(color, theme))) style.setProperty(`--${name}`, value);
}
