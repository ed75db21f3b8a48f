/** The outline of the stone in the logo, on a square of 32. */
export const STONE = "M3 21c0-5 3-11 8-13.5s10-2 13.5 1.5S30 17 29.5 21s-5 6-13 6S3 25.5 3 21Z";

export function escapeXml(text: string): string {
  return text.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** JSON that cannot end the script element around it. */
export function scriptJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}
