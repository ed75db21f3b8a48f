import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type ListOptions, readWishes } from "../../pipeline/setup/lists/read.ts";
import { temporaryFolder } from "../support/data.ts";

async function read(file: string, content: string | Uint8Array, options: ListOptions = {}) {
  const { wishes, passedOver } = await readWishes([join(temporaryFolder({ [file]: content }), file)], options);
  return { sites: wishes.map(({ url, name, tags }) => [url.host, name, ...tags]), passedOver };
}

const CLUBS = [
  ["garten.example", "Grün & Gut e.V.", "garten", "natur"],
  ["chor.example", "Chor, gemischt", "musik"],
];
const CLEAN =
  'name,url,tags\nGrün & Gut e.V.,garten.example,"Garten, Natur"\n"Chor, gemischt",https://chor.example/,Musik\n';
const GERMAN =
  "Verein;Adresse;Homepage;E-Mail;Kategorie\r\nGrün & Gut e.V.;Markt 1;garten.example;a@garten.example;Garten, Natur\r\nChor, gemischt;St.Georg;https://chor.example/;;Musik\r\n";

describe("a spreadsheet", () => {
  test.each([
    ["clean.csv", CLEAN],
    ["german.csv", GERMAN],
    ["bom.csv", `\ufeff${CLEAN}`],
    ["mac.csv", CLEAN.replaceAll("\n", "\r")],
    ["declared.csv", `sep=;\n${GERMAN}`],
    ["titled.csv", `Vereine, Stand 1.3.2026;;;;\n;;;;\n${GERMAN};;;;\n`],
    ["decomposed.csv", CLEAN.normalize("NFD")],
    ["unicode.txt", Buffer.from(`\ufeff${GERMAN.replaceAll(";", "\t")}`, "utf16le")],
  ])("saved as %s gives the same sites", async (file, content) => {
    expect(await read(file, content)).toEqual({ sites: CLUBS, passedOver: [] });
  });

  test("in another encoding is refused until that is named", async () => {
    const bytes = Buffer.from(GERMAN, "latin1");
    await expect(read("list.csv", bytes)).rejects.toThrow(/list\.csv:2: is not UTF-8.*--encoding/);
    expect((await read("list.csv", bytes, { encoding: "windows-1252" })).sites).toEqual(CLUBS);
  });

  test("needs no header, and says which rows have no site", async () => {
    const { sites, passedOver } = await read("list.csv", "Chor;chor.example\nSkatrunde;keine\n");
    expect(sites).toEqual([["chor.example", "Chor"]]);
    expect(passedOver).toMatchObject([{ line: 2, message: expect.stringContaining("Skatrunde") }]);
  });

  test("takes no other column for the name", async () => {
    expect((await read("list.csv", "url,tags\na.example,chor\n")).sites).toEqual([["a.example", undefined, "chor"]]);
    expect(await read("list.csv", "url,Kontakt\na.example,Anna\n")).toMatchObject({
      sites: [["a.example", undefined]],
      passedOver: [{ message: expect.stringContaining('no column is headed "name"') }],
    });
  });

  test("with two columns of addresses is not guessed at", async () => {
    const table = "Name,Alt,Neu\nChor,alt.example,neu.example\n";
    await expect(read("list.csv", table)).rejects.toThrow('columns 2 ("Alt") and 3 ("Neu") hold web addresses');
    expect((await read("list.csv", table, { column: "neu" })).sites).toEqual([["neu.example", "Chor"]]);
  });

  test("names the lines of its faults", async () => {
    await expect(read("l.csv", "url,name,tags\na.example,Chor, gemischt,musik\n")).rejects.toThrow(
      "l.csv:2: has more than",
    );
    await expect(read("l.csv", 'name,url\n"Zwei\nZeilen",a.example\nChor,chor example\n')).rejects.toThrow(
      /l\.csv:4: "chor example"/,
    );
    await expect(read("l.csv", 'name,url\nA,a.example\n"Chor,b.example\nC,c.example\n')).rejects.toThrow(
      /l\.csv:3: a quotation/,
    );
  });
});

describe("a text file", () => {
  test("may have comments, headings, bullets, names and links", async () => {
    const text = `# Vereine\nLinks:\n- a.example # neu\n2. Chor e.V. – www.b.example\nhttps://c.example/ Die Imker\n* [Blog](https://d.example/)\n\ne.example, f.example\n<http://müller.example>\n`;
    expect((await read("list.txt", text)).sites).toEqual([
      ["a.example", undefined],
      ["www.b.example", "Chor e.V."],
      ["c.example", "Die Imker"],
      ["d.example", "Blog"],
      ["e.example", undefined],
      ["f.example", undefined],
      ["xn--mller-kva.example", undefined],
    ]);
  });

  test.each([
    "mein verein.example",
    "anna@a.example",
    "ftp://a.example",
    "https://a.example:8443/",
    "garten,example",
    "www. a.example",
  ])("is refused for the line %s", (line) =>
    expect(read("list.txt", `a.example\n${line}\n`)).rejects.toThrow(/list\.txt:2: .*\nNothing was listed/),
  );
});

describe("an OPML file", () => {
  const opml = `<?xml version="1.0" encoding="ISO-8859-1"?>
<opml version="1.0"><head><title>Feeds</title></head><body>
<outline text="Garten"><outline text="Natur">
  <outline title="Grün &amp; Gut e.V." xmlUrl="https://feeds.example/1" htmlUrl="https://garten.example/"/>
</outline></outline>
<outline text="Chor, gemischt" category="/Musik" xmlUrl="feed://chor.example/feed/"></outline>
</body></opml>`;

  test("gives sites, titles and folders, in the encoding that it declares", async () => {
    expect((await read("feeds.xml", Buffer.from(opml, "latin1"))).sites).toEqual(CLUBS);
  });

  test("is refused when it is cut off or holds a bad address", async () => {
    const ascii = opml.replace("ü", "u");
    await expect(read("f.opml", ascii.slice(0, ascii.indexOf("</outline>")))).rejects.toThrow("ends before </opml>");
    await expect(read("f.opml", ascii.replace("feed://chor.example", "no address"))).rejects.toThrow(/f\.opml:6: /);
  });
});

test("a list that is missing, empty, too long or no text is refused", async () => {
  await expect(readWishes(["vereine.csv"], {})).rejects.toThrow("vereine.csv: there is no such file");
  await expect(read("list.txt", "\n")).rejects.toThrow("holds no web address");
  await expect(read("list.txt", "a.example\n".repeat(10_001))).rejects.toThrow("at most 10,000 addresses");
  await expect(read("list.txt", "#".repeat(5_000_001))).rejects.toThrow("over the limit of 5.0 MB");
  await expect(read("list.txt", "a".repeat(20_001))).rejects.toThrow("list.txt:1: has over 20,000 characters");
  await expect(read("list.opml", `<opml>${"<outline>".repeat(99)}</opml>`)).rejects.toThrow("over 20 deep");
  await expect(read("list.xlsx", "PK")).rejects.toThrow("Save it as CSV");
});

describe("a name holds nothing about a person", () => {
  test.each([
    ["l.csv", "Verein;Name;Homepage\nChor;Erika Mustermann;c.example", "Chor"],
    ["l.csv", "Name;Einrichtung;Homepage\nErika Mustermann;Chor;c.example", "Chor"],
    ["l.csv", "Vorname;Name;Homepage\nErika;Mustermann;c.example", undefined],
    ["l.csv", "Name;Homepage\nChor (erika@c.example);c.example", undefined],
    ["l.csv", "0171 123456;c.example", undefined],
    ["l.txt", "Vereine:\nChor\thttps://c.example/\terika@c.example", "Chor"],
    ["l.txt", "Chor, Erika Mustermann, 0171 123456, https://c.example/", "Chor"],
    ["l.txt", "Chor, Erika Mustermann, c.example", "Chor"],
    ["l.txt", "Chor, erika@c.example - c.example", "Chor"],
    ["l.txt", "https://c.example/ - Chor - Erika Mustermann", "Chor"],
    ["l.txt", "https://c.example/ erika@c.example", undefined],
    ["l.txt", "https://c.example/,Chor,Erika", "Chor"],
    ["l.txt", "Chor, gemischt - c.example", "Chor, gemischt"],
    ["l.txt", "SV 04/1920 e.V., c.example", "SV 04/1920 e.V."],
  ])("in %s with %j", async (file, content, name) => {
    expect((await read(file, content)).sites).toEqual([["c.example", name]]);
  });

  test("and what is left out is said, without repeating it", async () => {
    const { passedOver } = await read("l.txt", "Chor, Erika, c.example\nerika@d.example - d.example");
    expect(passedOver.map(({ line }) => line)).toEqual([1, 2]);
    expect(JSON.stringify(passedOver)).not.toMatch(/erika/i);
  });
});

test.each(["https://g.example/ (im Aufbau)", "https://chor.example/ oder chor2.example"])(
  "the cell %s is a bad line",
  (cell) => expect(read("l.csv", `Name;URL\nA;a.example\nB;${cell}`)).rejects.toThrow(/l\.csv:3: .*more than a web/),
);

test.each([
  ["[A](http://a.example/), [B](http://b.example/)", ["a.example A", "b.example B"]],
  ["[A](http://a.example/),[B](http://b.example/)", ["a.example A", "b.example B"]],
  ["[A](http://a.example/), b.example", ["a.example A", "b.example"]],
  ["[A](http://a.example/x_(y)) - ein Chor", ["a.example A"]],
  ["St.Marien - g.example", ["g.example St.Marien"]],
  ["St.Marien, g.example", ["g.example St.Marien"]],
  ["Dr.Meier - https://meier.example/", ["meier.example Dr.Meier"]],
  ["chor.de: https://chor.example/", ["chor.example chor.de"]],
])("the line %s neither loses nor invents a site", async (line, expected) => {
  expect((await read("l.txt", line)).sites.map((site) => site.join(" ").trim())).toEqual(expected);
});

test.each(["st.marien - g.example", "St.Marien", "https://chor.example/ oder chor2.example"])(
  "the line %s is not guessed at",
  (line) => expect(read("l.txt", line)).rejects.toThrow(/l\.txt:1: .* is not one web address/),
);

test("an OPML export is taken without its overlong folder names and its newsletters", async () => {
  const feeds = ["http://a.example/feed", "newsletter:123", "http://b.example/feed"];
  const outlines = feeds.map((url) => `<outline xmlUrl="${url}"/>`).join("");
  const { sites, passedOver } = await read(
    "l.opml",
    `<opml><outline text="${"x".repeat(41)}">${outlines}</outline></opml>`,
  );
  expect(sites).toEqual([
    ["a.example", undefined],
    ["b.example", undefined],
  ]);
  expect(passedOver.map(({ message }) => message)).toEqual([
    expect.stringContaining("at most 40 characters"),
    '"newsletter:123" has no web site to list.',
  ]);
});

test.each(["vereine.md", "clubs.json"])("the missing file %s is no domain", (file) =>
  expect(readWishes([file], {})).rejects.toThrow(`${file}: there is no such file`),
);

test("a column beyond the table is named as such", () =>
  expect(read("l.csv", "Chor;c.example", { column: "9" })).rejects.toThrow("no column 9. The table has 2 columns"));
