/** The kinds of linked files that become results. They are listed by their link text, and never downloaded. */
export const DOCUMENT_TYPES = ["pdf", "text", "spreadsheet", "presentation"] as const;

export type DocumentType = (typeof DOCUMENT_TYPES)[number];
