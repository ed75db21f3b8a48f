/** A review for a terminal, for the job summary and as annotations. File names and findings are strangers' text. */
import { formatProblem } from "../registry/problems.ts";
import { markdownText } from "../text.ts";
import type { Remark, Review } from "./types.ts";

/** GitHub drops a job summary of more than 1 MiB as a whole. */
const MAX_SHOWN = 100;
const MAX_LINE_LENGTH = 600;

const COPYABLE = /(?<=^| )((?:(?:\d+@)?https?:\/\/|_findling\.)[\w./~%:-]*[\w/])/;

const SECTIONS = [
  { kind: "refused", heading: "To change", level: "error" },
  { kind: "note", heading: "To bear in mind", level: "warning" },
  { kind: "accepted", heading: "In order", level: "notice" },
] as const;

function oneLine(text: string): string {
  const line = text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ");
  return line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH).toWellFormed()}…` : line;
}

function sectionsOf({ remarks }: Review): { heading: string; level: string; shown: Remark[]; more: string[] }[] {
  return SECTIONS.flatMap(({ kind, ...section }) => {
    const all = remarks.filter((remark) => remark.kind === kind);
    const more = all.length > MAX_SHOWN ? [`… and ${all.length - MAX_SHOWN} more.`] : [];
    return all.length > 0 ? [{ ...section, shown: all.slice(0, MAX_SHOWN), more }] : [];
  });
}

function outline(review: Review, title: string, heading: string, quoted: (text: string) => string): string {
  const item = (remark: Remark): string[] => [
    `- ${quoted(oneLine(formatProblem(remark)))}`,
    ...(remark.details ?? []).map((detail) => `  - ${quoted(oneLine(detail))}`),
  ];
  const blocks = sectionsOf(review).flatMap((section) => [
    heading + section.heading,
    section.shown.flatMap(item).join("\n"),
    ...section.more,
  ]);
  return [`${title}Review: ${review.accepted ? "accepted" : "refused"}`, ...blocks].join("\n\n");
}

export function reviewAsText(review: Review): string {
  return outline(review, "", "", (text) => text);
}

/** Escaping puts invisible characters into addresses, so those that an owner may copy are set as code. */
function asMarkdown(text: string): string {
  const parts = text.split(COPYABLE);
  return parts.map((part, index) => (index % 2 === 1 ? `\`${part}\`` : markdownText(part))).join("");
}

export function reviewAsMarkdown(review: Review): string {
  return `${outline(review, "## ", "### ", asMarkdown)}\n`;
}

/** GitHub's workflow commands, one a line. The runner undoes exactly these escapes, so nothing else may be encoded. */
export function reviewAsAnnotations(review: Review): string[] {
  const message = (lines: string[]): string =>
    lines.map(oneLine).join("\n").replace(/[%\n]/g, encodeURIComponent).replaceAll("##[", "# #[");
  const property = (text: string): string => message([text]).replace(/[:,]/g, encodeURIComponent);
  return sectionsOf(review).flatMap(({ level, shown }) =>
    shown.map(({ file, line, message: first, details = [] }) => {
      return `::${level} file=${property(file)}${line ? `,line=${line}` : ""}::${message([first, ...details])}`;
    }),
  );
}
