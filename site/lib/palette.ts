/** The colours of the site, derived from any accent so that text stays readable. */

export type Palette = Record<keyof typeof NEUTRALS.light | "accent" | "tint" | "mark", string>;

export type Theme = "light" | "dark";

export const DEFAULT_ACCENT = "#2f6b57";
// WCAG asks for 4.5; the margin covers rounding.
const CONTRAST = 4.8;

const NEUTRALS = {
  light: {
    paper: "#faf8f3",
    card: "#ffffff",
    well: "#f1eee6",
    line: "#e2ded2",
    edge: "#8a867a",
    ink: "#24261f",
    muted: "#5d5f56",
  },
  dark: {
    paper: "#171916",
    card: "#20231f",
    well: "#272a25",
    line: "#363a33",
    edge: "#7b8075",
    ink: "#ebe9e0",
    muted: "#adb0a4",
  },
};

export function isColor(text: string): boolean {
  return /^#[0-9a-f]{6}$/i.test(text);
}

function channels(color: string): number[] {
  return [1, 3, 5].map((start) => Number.parseInt(color.slice(start, start + 2), 16));
}

function toHex(values: number[]): string {
  return `#${values.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

function mix(from: string, to: string, share: number): string {
  const target = channels(to);
  return toHex(channels(from).map((value, index) => value + ((target[index] ?? 0) - value) * share));
}

/** Raises a dark colour without turning it grey, as adding white alone would. */
function brighten(color: string): string {
  const factor = Math.max(1, 170 / Math.max(1, ...channels(color)));
  return mix(toHex(channels(color).map((value) => value * factor)), "#ffffff", 0.25);
}

// WCAG 2.2, "relative luminance" and "contrast ratio".
function luminance(color: string): number {
  const [red = 0, green = 0, blue = 0] = channels(color)
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrast(first: string, second: string): number {
  const ratio = (luminance(first) + 0.05) / (luminance(second) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** The accent is darkened, or lightened, just until it can be read on every background. */
export function palette(wanted: string, theme: Theme): Palette {
  const neutrals = NEUTRALS[theme];
  const readable = (color: string, backgrounds: string[], least: number): string => {
    for (let share = 0; ; share += 0.02) {
      const candidate = mix(color, theme === "light" ? "#000000" : "#ffffff", Math.min(share, 1));
      if (share >= 1 || backgrounds.every((background) => contrast(candidate, background) >= least)) return candidate;
    }
  };
  // Thin text on a dark ground looks dimmer than its ratio says.
  const first =
    theme === "light" ? readable(wanted, [neutrals.well], CONTRAST) : readable(brighten(wanted), [neutrals.well], 6.5);
  const tint = mix(neutrals.paper, first, 0.1);
  const mark = mix(neutrals.paper, first, 0.17);
  return {
    ...neutrals,
    tint,
    mark,
    accent: readable(first, [tint, mark], CONTRAST),
    muted: readable(neutrals.muted, [tint, mark], CONTRAST),
  };
}
