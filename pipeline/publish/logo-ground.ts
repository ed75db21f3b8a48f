/** A logo with a transparent ground has to be seen in the light theme and in the dark one. */

// Lightness from 0 to 255, beyond which a colour merges with a theme's background.
const TOO_DARK = 80;
const TOO_LIGHT = 225;
/** A logo may lose this share of what it shows, such as a shadow or an outline. */
const MAY_VANISH = 0.15;

/** The colour to put behind a logo of which too much would vanish in one theme. `pixels` is RGBA. */
export function groundFor(pixels: Uint8Array): string | undefined {
  let [visible, dark, light] = [0, 0, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    const [red = 0, green = 0, blue = 0, alpha = 0] = pixels.subarray(at, at + 4);
    if (alpha < 128) continue;
    const lightness = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    visible++;
    if (lightness < TOO_DARK) dark++;
    if (lightness > TOO_LIGHT) light++;
  }
  if (Math.max(dark, light) <= MAY_VANISH * visible) return undefined;
  // White beside other colours is mostly a filling, and needs no ground.
  if (dark > MAY_VANISH * visible) return "#ffffff";
  return light > visible / 2 ? "#24261f" : undefined;
}
