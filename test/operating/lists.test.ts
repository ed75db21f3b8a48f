import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type ListOptions, readGivenSites } from "../../pipeline/setup/lists/read.ts";
import { temporaryFolder } from "../support/data.ts";

async function read(file: string, content: string | Uint8Array, options: ListOptions = {}) {
  const path = join(temporaryFolder({ [file]: content }), file);
  const { given, notes, problems } = await readGivenSites([path], options);
  return { sites: given.map(({ url, name, tags }) => [url.host, name, ...tags]), given, notes, problems };
}

/** What is named as unreadable in a list whose other lines are taken. */
async function faults(file: string, content: string) {
  return (await read(file, content)).problems.map(({ line, message }) => `${line}: ${message}`).join("\n");
}

const CLUBS = [
  ["garten.example", "Grün & Gut e.V.", "Garten", "Natur"],
  ["chor.example", "Chor, gemischt", "Musik"],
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
    ["excel.csv", Buffer.from(GERMAN, "latin1")],
    ["unicode.txt", Buffer.from(`\ufeff${GERMAN.replaceAll(";", "\t")}`, "utf16le")],
  ])("saved as %s gives the same sites", async (file, content) => {
    expect(await read(file, content)).toMatchObject({ sites: CLUBS, problems: [] });
  });

  test("from an old Mac is read once its encoding is named, as a note says", async () => {
    const bytes = Buffer.from("Name;Homepage\nSch\x9ftzen;a.example\nCh\x9are;b.example", "latin1");
    expect((await read("list.csv", bytes)).notes[0].message).toMatch(/windows-1252.*--encoding macintosh/);
    const named = await read("list.csv", bytes, { encoding: "macintosh" });
    expect(named.sites.flat()).toEqual(["a.example", "Schützen", "b.example", "Chöre"]);
  });

  test("needs no header, and says which rows have no site", async () => {
    const { sites, notes } = await read("list.csv", "Chor;chor.example\nSkatrunde;keine\n");
    expect(sites).toEqual([["chor.example", "Chor"]]);
    expect(notes).toMatchObject([{ line: 2, message: expect.stringContaining("Skatrunde") }]);
  });

  test("takes no other column for the name", async () => {
    expect((await read("list.csv", "url,tags\na.example,chor\n")).sites).toEqual([["a.example", undefined, "chor"]]);
    expect(await read("list.csv", "url,Kontakt\na.example,Anna\n")).toMatchObject({
      sites: [["a.example", undefined]],
      notes: [{ message: expect.stringContaining('column 2 ("Kontakt") is left out') }],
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
    expect(await faults("l.csv", 'name,url\n"Zwei\nZeilen",a.example\nChor,chor example\n')).toMatch(
      /^4: "chor example"/,
    );
  });

  test.each(["", '"D, gemischt",d.example\n'])("loses only the line with a stray quote (%#)", async (rest) => {
    const { sites, problems } = await read("l.csv", `name,url\nA,a.example\n"Chor,b.example\nC,c.example\n${rest}`);
    expect(sites.map(([host]) => host)).toEqual(["a.example", "c.example", ...(rest ? ["d.example"] : [])]);
    expect(problems).toMatchObject([{ line: 3, message: expect.stringContaining("quotation mark") }]);
  });

  test.each(["Schulname", "Name der Schule", "school_name", "Museumsname", "Name des Betriebs", "siteName"])(
    "takes the column %s for the name, and no person's or place's",
    async (heading) => {
      const table = `Ortsname;Name Schulleitung;Nachname;${heading};Homepage\nAu;Erika;Muster;Am Park;a.example`;
      expect((await read("l.csv", table)).sites).toEqual([["a.example", "Am Park"]]);
    },
  );

  test("gives descriptions, names the columns left out, and lets flags choose", async () => {
    const table = "Name;Kürzel;Homepage;Kurzbeschreibung;Motto;Ort\nChor;GC;c.example;Wir singen.;Laut;Au";
    const found = await read("l.csv", table);
    expect(found.given).toMatchObject([{ name: "Chor", description: "Wir singen.", tags: [] }]);
    expect(found.notes[0].message).toContain('columns 2 ("Kürzel"), 5 ("Motto"), 6 ("Ort") are left out');
    const chosen = await read("l.csv", table, { nameColumn: "kürzel", descriptionColumn: "5", tagColumn: "Ort" });
    expect(chosen.given).toMatchObject([{ name: "GC", description: "Laut", tags: ["Au"] }]);
    expect((await read("l.csv", table, { descriptionColumn: "none" })).given[0].description).toBeUndefined();
  });

  test("falls back on the feed of a row that has no address", async () => {
    const { given } = await read("l.csv", "Name,Address,RSS feed\nA,a.example,a.example/rss\nB,,b.example/rss");
    expect(given.map(({ address, kind }) => [address, kind])).toEqual([
      ["a.example", undefined],
      ["b.example/rss", "feed"],
    ]);
  });
});

describe("a webring's members", () => {
  const MEMBERS = [
    ["anna.example", "Anna"],
    ["bo.example", "Bo & Co"],
    ["cem.example", "Cem"],
  ];
  const records = MEMBERS.map(([host, name]) => ({ name, url: `https://${host}/`, rss: `https://${host}/rss.xml` }));
  const each = (format: (url: string, name: string) => string, between = "\n") =>
    records.map(({ url, name }) => format(url, name)).join(between);
  const PROSE = "# Ring\n\nA ring, made with [a tool](https://tool.example/). See https://about.example/ for more.\n\n";
  const JOIN = "\n\n## How to join\n\n1. Fork [this](https://git.example/ring)\n2. [Mail](https://mail.example/) us\n";

  test.each([
    ["ring.json", JSON.stringify(records)],
    ["tabs.json", JSON.stringify({ name: "Ring", url: "https://ring.example/", members: records }, null, "\t")],
    ["keyed.json", JSON.stringify(Object.fromEntries(records.map((record, index) => [`m${index}`, record])))],
    ["pairs.json", JSON.stringify(Object.fromEntries(records.map(({ name, url }) => [name, url])))],
    ["odd-keys.json", JSON.stringify(records.map(({ name, url }) => ({ siteName: name, where: url })))],
    ["social.json", JSON.stringify(records.map((record) => ({ ...record, links: [{ url: "https://x.example/" }] })))],
    ["ring.jsonl", records.map((record) => JSON.stringify(record)).join("\n")],
    ["spaced.jsonl", `# Our ring\n${records.map((record) => JSON.stringify(record)).join("\n \n")}`],
    ["pasted.json", `\`\`\`json\n// Our ring\n${JSON.stringify(records)}\n\`\`\``],
    ["unnamed", JSON.stringify(records)],
    ["ring.yaml", each((url, name) => `- title: ${name}\n  link: ${url}\n  avatar: ${url}me.png`)],
    [
      "config.yml",
      `nav:\n- url: https://n.example/\nring:\n  sites:\n${each((url, name) => `  - {name: ${name}, url: "${url}"}`)}`,
    ],
    [
      "list.html",
      `<nav><ul><li><a href="https://n.example/">N</a></ul></nav><p>Made with <a href="https://tool.example/">a tool</a>.</p>
      <ol>${each((url, name) => `<li><a href="${url}">${name}</a> <a href="https://feeds.example/1">rss</a>`)}</ol>`,
    ],
    [
      "cards.html",
      `${each((url, name) => `<div><a href="${url}"><h3>${name}</h3><p>A blog.</p></a></div>`)}<p><a href="https://tool.example/">Source</a></p>`,
    ],
    ["buttons.html", `<p>${each((url, name) => `<a href="${url}"><img alt="${name}" src="b.gif"></a>`)}</p>`],
    ["links.md", PROSE + each((url, name) => `- [${name}](${url}) writes. ([code](https://git.example/x))`) + JOIN],
    ["mac.md", (PROSE + each((url, name) => `[${name}](${url})`, "\n\n")).replaceAll("\n", "\r")],
    [
      "profiles.html",
      `<table>${each((url, name) => `<tr><td>${name}<td><a href="https://facebook.com/x">Homepage</a> <a href="${url}">Website</a>`)}</table>`,
    ],
    ["bare.md", PROSE + each((url, name) => `* ${name} ${url}`) + JOIN],
    ["domains.md", PROSE + each((url, name) => `- ${name}: ${new URL(url).host}`) + JOIN],
    ["lines.md", PROSE + each((url, name) => `[${name}](${url})`)],
    [
      "table.md",
      `${PROSE}| Name | Site | Feed |\n|--|--|--|\n${each((url, name) => `| ${name} | ${url} | ${url}rss |`)}`,
    ],
  ])("are taken from %s, and nothing else is", async (file, content) => {
    expect(await read(file, content)).toMatchObject({ sites: MEMBERS, problems: [] });
  });

  test("are told from the prose, which is named where it has a link", async () => {
    const { notes } = await read("l.md", PROSE + each((url, name) => `- [${name}](${url})`));
    expect(notes).toMatchObject([{ line: 3, message: expect.stringContaining("tool.example") }]);
  });

  test("that have no address, or a bad one, are named by their line", async () => {
    const { sites, problems, notes } = await read("l.yml", "- url: a.example\n- name: Bo\n- url: no address\n");
    expect([sites, notes[0].line, problems[0].line]).toEqual([[["a.example", undefined]], 2, 3]);
  });

  test("in a broken file are refused with its line", () =>
    expect(read("l.json", '[\n{"url": "a.example"}\n{"url": "b.example"}]')).rejects.toThrow(
      /l\.json:3: is not valid/,
    ));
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
  ])("loses only the line %s", async (line) => {
    const { sites, problems } = await read("list.txt", `z.example\n${line}\n`);
    expect([sites, problems.map((problem) => problem.line)]).toEqual([[["z.example", undefined]], [2]]);
  });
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

  test("says when it is cut off or holds a bad address", async () => {
    const ascii = opml.replace("ü", "u");
    expect(await faults("f.opml", ascii.slice(0, ascii.indexOf("</outline>")))).toContain("ends before </opml>");
    expect(await faults("f.opml", ascii.replace("feed://chor.example", "no address"))).toMatch(/^6: /);
  });

  test.each([
    'a 5" disk',
    'it\'s "x > y"',
    '<img src="a.png" title="Bild" /> & <a href="http://x.example/">more',
    "lost \ufffd letter",
    Buffer.from([0xe4, 0xb8]),
  ])("loses no site over the description %j", async (description) => {
    const outline = (host: string) => `text="${host}" xmlUrl="http://${host}.example/rss"/>`;
    const parts = [
      '<opml><body><outline description="',
      description,
      `" ${outline("a")}<outline ${outline("b")}</body></opml>`,
    ];
    expect(await read("f.opml", Buffer.concat(parts.map((part) => Buffer.from(part))))).toMatchObject({
      sites: [
        ["a.example", "a"],
        ["b.example", "b"],
      ],
      problems: [],
    });
  });
});

test("a list that is missing, empty, too long or no text is refused", async () => {
  await expect(readGivenSites(["vereine.csv"], {})).rejects.toThrow("vereine.csv: there is no such file");
  await expect(read("list.txt", "\n")).rejects.toThrow("holds no web address");
  await expect(read("list.txt", "a.example\n".repeat(10_001))).rejects.toThrow("at most 10,000 addresses");
  await expect(read("list.txt", "#".repeat(5_000_001))).rejects.toThrow("over the limit of 5.0 MB");
  await expect(read("list.txt", "a".repeat(20_001))).rejects.toThrow("list.txt:1: has over 20,000 characters");
  await expect(read("list.opml", `<opml>${"<outline>".repeat(99_000)}</opml>`)).rejects.toThrow("too deep");
  await expect(read("list.html", "<div>".repeat(99_000))).rejects.toThrow("holds no web address");
  await expect(read("list.html", "<br>".repeat(200_001))).rejects.toThrow("list.html: has more than");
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
    const { notes } = await read("l.txt", "Chor, Erika, c.example\nerika@d.example - d.example");
    expect(notes.map(({ line }) => line)).toEqual([1, 2]);
    expect(JSON.stringify(notes)).not.toMatch(/erika/i);
  });
});

test.each(["https://g.example/ (im Aufbau)", "https://chor.example/ oder chor2.example"])(
  "the cell %s is a bad line",
  async (cell) => expect(await faults("l.csv", `Name;URL\nA;a.example\nB;${cell}`)).toMatch(/^3: .*more than a web/),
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
  const { sites, notes } = await read("l.opml", `<opml><outline text="${"x".repeat(41)}">${outlines}</outline></opml>`);
  expect(sites).toEqual([
    ["a.example", undefined],
    ["b.example", undefined],
  ]);
  expect(notes.map(({ message }) => message)).toEqual([
    '"newsletter:123" has no web site to list.',
    expect.stringContaining("at most 40 characters"),
  ]);
});

test.each(["vereine.md", "clubs.json"])("the missing file %s is no domain", (file) =>
  expect(readGivenSites([file], {})).rejects.toThrow(`${file}: there is no such file`),
);

test("a column beyond the table is named as such", () =>
  expect(read("l.csv", "Chor;c.example", { column: "9" })).rejects.toThrow("no column 9. The table has 2 columns"));
