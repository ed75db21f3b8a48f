import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseYaml } from "../../pipeline/registry/parse.ts";
import { siteSchema } from "../../pipeline/registry/schemas.ts";
import { readRequest } from "../../pipeline/requests/read.ts";
import { requestText } from "../../pipeline/requests/request.ts";
import { editSiteFile } from "../../pipeline/requests/site-file.ts";

const SITE = "https://a.example/";
const TEXT = requestText("claim", [
  ["site", SITE],
  ["description", "Wir gärtnern seit 1920 am Fluss."],
  ["exclude", "/intern/*"],
  ["exclude", "*.pdf$"],
  ["language", "de"],
]);

test.each([
  ["between greeting and signature", `Hallo,\n\n${TEXT}\n\nGrüße\nName: Anna\nLanguage: Plattdeutsch`],
  ["below a line that looks like one of its own", `Language: English\n${TEXT}`],
  ["forwarded twice", TEXT.replace(/^/gm, "> > ")],
  [
    "from Windows, with empty lines and no-break spaces",
    `\ufeff${TEXT.replaceAll("\n", "\r\n\r\n").replaceAll(": ", ":\u00a0")}`,
  ],
  ["with broken lines", TEXT.replace(" 1920", "\n1920").replace(" https", "\nhttps")],
  ["with capitals from a phone's keyboard", TEXT.replace(/^./gm, (letter) => letter.toUpperCase())],
  ["in a code block", `\`\`\`text\n${TEXT}\n\`\`\`\nThanks!`],
  ["with the link that Outlook adds", TEXT.replace(SITE, `${SITE}<${SITE}>`)],
  ["with the link on a line of its own", TEXT.replace(SITE, `${SITE}\n<${SITE}>`).replace(/^/gm, "> ")],
  ["with the link in square brackets", TEXT.replace(SITE, `${SITE} [${SITE}]`)],
  ["with the link in round brackets", TEXT.replace(SITE, `${SITE} (${SITE})`)],
  ["with its address in angle brackets", TEXT.replace(SITE, `<${SITE}>`)],
  ["above the quoted one that it corrects", `${TEXT}\n\n${TEXT.replace("intern", "alt").replace(/^/gm, "> ")}`],
])("a request means the same %s", (_, text) => {
  expect(readRequest(TEXT).request?.exclude).toEqual(["/intern/*", "*.pdf$"]);
  expect(readRequest(text)).toEqual(readRequest(TEXT));
});

test.each([
  ["Hello", "noRequest"],
  [`${TEXT}\n${TEXT}`, "twoRequests"],
  ["findling-request: constructor", "unknownTask"],
  ["findling-request: claim", "needsSite"],
  [`findling-request: remove\nsite: ${SITE}\npage: ${SITE}x`, "needsSite"],
  [`findling-request: claim\nsite: ${SITE}\nsite: b.example`, "repeated"],
  [`findling-request: claim\nsite: ${SITE}\nmaxPages: 5000`, "unknownLine"],
  [`findling-request: claim\nsite: ${SITE}\nname: Garten\nmaxPages: 5000`, "unknownLine"],
  [`findling-request: claim\nsite: ${SITE}\nowner: bert`, "unknownLine"],
  [`findling-request: suggest\nsite: ${SITE}\nexclude: /*`, "unknownLine"],
  [`findling-request: exclude\nsite: ${SITE}\nexclude: /a\n/b`, "unknownLine"],
  [`findling-request: exclude\nsite: ${SITE}\nexclude: intern`, "notPattern"],
  [`findling-request: claim\nsite: ${SITE}\nexcerptLength: 321`, "notNumber"],
  [`findling-request: claim\nsite: ${SITE}~anna/\nstart: /~bert/`, "notPattern"],
  [`findling-request: claim\nsite: ${SITE}\nstart: //b.example/`, "notPattern"],
  [`findling-request: suggest\nsite: ${SITE}\nstart: /archiv/`, "unknownLine"],
  ["findling-request: suggest\nsite: localhost", "notAddress"],
  ["findling-request: suggest\nsite: 1.2", "notAddress"],
  ["findling-request: claim\nsite: a.example\nlogo: logo.png", "notAddress"],
  ["findling-request: suggest\nsite: a.example/artikel.html", "notSite"],
])("%j is refused as %s", (text, code) => {
  const reading = readRequest(`${text}\nend-of-request`);
  expect([reading.faults.map((fault) => fault.code), reading.request]).toEqual([[code], undefined]);
});

test("a request that is cut off anywhere is refused, also where GitHub closes the code block", () => {
  for (let length = "findling-request:".length; length < TEXT.length; length++) {
    for (const ending of ["", "\n```", "\n\n-- \nAnna"]) {
      expect(readRequest(TEXT.slice(0, length) + ending).faults).toEqual([{ code: "cutOff" }]);
    }
  }
});

describe("a mail that was wrapped", () => {
  const LONG = requestText("claim", [
    ["site", `${SITE}vereine/kleingartenverein-am-alten-stadtpark-neunzehnhundertzwanzig/abteilung-obst/`],
    [
      "description",
      "Wir gärtnern seit 1920 am Fluss und helfen bei allem mit. Themen: Obst, Beeren und Bienen für alle, die es mögen. Name: Anna, Tags: keine",
    ],
    ["exclude", "/veranstaltungen/2024/jahreshauptversammlung-mit-neuwahl-des-vorstands/protokoll/Spezial:Liste.html$"],
    ["exclude", `/${"a".repeat(170)}/mein ordner/*`],
    ["exclude", "/b"],
    ["language", "de"],
  ]);
  const ways = {
    "at spaces alone": (width) => new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, "g"),
    "at spaces, and at the margin within a long word": (width) =>
      new RegExp(`(?=.{${width + 1}})(?:(.{1,${width}}) |(.{${width}}))`, "g"),
    "also after hyphens": (width) =>
      new RegExp(`(?=.{${width + 1}})(?:(.{1,${width}}) |(.{1,${width - 1}}-)|(.{${width}}))`, "g"),
  };

  test.for(Object.keys(ways))("%s is read as it was written, at any usual width", (way) => {
    const { request } = readRequest(LONG);
    expect(request?.exclude).toHaveLength(3);
    for (let width = 60; width <= 80; width++) {
      const wrapped = LONG.replace(ways[way](width), (line) => `${line.trimEnd()}\n`);
      expect(readRequest(wrapped), wrapped).toMatchObject({ request });
      expect(readRequest(wrapped.replace(/^/gm, "> ")), wrapped).toMatchObject({ request });
    }
  });

  test.for([40, 45, 50, 58])("at %i characters is read too", (width) => {
    const text = requestText("exclude", [
      ["site", SITE],
      ["exclude", "/jahreshauptversammlung-mit-neuwahl-des-vorstands-und-ehrung-der-mitglieder.html$"],
    ]);
    const wrapped = text.replace(new RegExp(`.{${width}}(?=.)`, "g"), "$&\n");
    expect(readRequest(wrapped).request?.exclude).toEqual([text.split(/\s/).at(-2)]);
  });

  test("does not hide a mistaken line after a long one", () => {
    const text = LONG.replace("exclude: /b", "exlude: /b");
    expect(readRequest(text).faults).toEqual([{ code: "unknownLine", value: "exlude: /b" }]);
  });
});

test("whatever is typed, the site's file means just that to the registry, or the request is refused", () => {
  const text = fc.oneof(
    fc.string(),
    fc.string({ unit: "grapheme" }),
    fc.constantFrom("null", "~", "007", "a: b", "*x", "no", "x\nmaxPages: 9", "```"),
  );
  const faithful = fc.property(text, text, (name, pattern) => {
    const { request } = readRequest(
      requestText("claim", [
        ["site", SITE],
        ["name", name],
        ["exclude", `*${pattern}`],
      ]),
    );
    if (!request) return;
    const { edits, exclude } = request;
    const { value } = parseYaml("", editSiteFile("", {}, { url: SITE, ...edits, exclude }), siteSchema);
    expect(value).toEqual(siteSchema.parse({ url: SITE, name: edits.name ?? undefined, exclude }));
  });
  fc.assert(faithful, { numRuns: 300 });
});

test("an edit keeps the file's comments and its other keys", () => {
  const source = `# top\r\nurl: a.example\r\nname: Old # why\r\nmaxPages: 900\r\nexclude:\r\n  - /a/* # first\r\n  - /b/*\r\nlogo: a.png\r\n`;
  const before = parseYaml("", source, siteSchema).value ?? {};
  expect(editSiteFile(source, before, { url: SITE, name: "New", exclude: ["/a/*", "/c$"], logo: null })).toBe(
    "# top\nurl: a.example\nname: New # why\nmaxPages: 900\nexclude:\n  - /a/* # first\n  - /c$\n",
  );
  expect(editSiteFile(source, before, { name: "Old", aiSummaries: false })).toBe(source);
});
