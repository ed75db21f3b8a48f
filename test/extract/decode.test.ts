import { expect, test } from "vitest";
import { decodeText } from "../../pipeline/text.ts";

const SAVED_AS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a byte order mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "Windows-1252": (text) => Buffer.from(text.replace("€", "\x80").replace("–", "\x96"), "latin1"),
};

test.each(Object.entries(SAVED_AS))("text in %s is read without being told so, however short", (_, save) => {
  const texts = ["", "ä", "Grüße", "Straße 1", "Café – 5 €", `${"a".repeat(70_000)} Müller`];
  expect(texts.map((text) => decodeText(save(text)))).toEqual(texts);
});

test("a byte order mark outranks the charset, and the charset what the text declares", () => {
  expect(decodeText(Buffer.from("\ufeffGrüße"), "latin1")).toBe("Grüße");
  const declared = Buffer.from('<?xml version="1.0" encoding="iso-8859-2"?>\xa3', "latin1");
  expect([decodeText(declared).at(-1), decodeText(declared, "latin1").at(-1)]).toEqual(["Ł", "£"]);
});
