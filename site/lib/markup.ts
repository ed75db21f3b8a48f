/** The outline of the stone in the logo, on a square of 32. */
export const STONE =
  "M2 22.5 4.8 14q.6-1.7 2.2-2.6l7.5-4.5q1.5-.9 3.2-.5l6 1.4q1.9.5 2.5 2.4L30 21.5q.9 3.2-2.5 4.3-11 3-22.5.6-4-.9-3-3.9Z";

/** Leaves out the characters that XML cannot hold in any form. */
export function escapeXml(text: string): string {
  return text
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "")
    .replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** JSON that cannot end the script element around it. */
export function scriptJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

/** OpenSearch 1.1 allows 16 characters. Whole words are kept, and a first word that is longer ends in an ellipsis. */
export function shortName(name: string): string {
  const wholeWords = /^.{1,16}$|^.{0,15}[\p{L}\p{N}](?=[^\p{L}\p{N}\p{M}])/u.exec(name)?.[0];
  // "Suche für die", "Bonn e" and the half word in "Vereins- und" would hang in the air.
  const trimmed =
    wholeWords === name ? name : wholeWords?.replace(/(\s+[^\p{Lu}\p{N}\s]{1,3}|\S+-(?!\S))+$/u, "").trim();
  return trimmed || `${[...name].slice(0, 15).join("")}…`;
}
