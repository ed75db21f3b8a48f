import { describe, expect, test } from "vitest";
import { wordsOf } from "../../pipeline/analysis/words.ts";
import { withWhatLinksSay } from "../../pipeline/catalog/links.ts";
import { parsePage } from "../../pipeline/extract/page.ts";
import { languageOfAddress } from "../../pipeline/policy/address-language.ts";
import { documentTypeOf, documentTypeOfMedia } from "../../pipeline/policy/documents.ts";
import { documentEntry } from "../../pipeline/read/document-entry.ts";
import { readListing } from "../../pipeline/read/listing.ts";
import { ADDRESS, page, paragraphs } from "./pages.ts";

const SITE = "https://garten.example";

describe("a page that declares no charset", () => {
  const html = '<title>Schützenverein</title><a href="/Köln?ort=Köln&amp;z=&#321;">Orte</a>';

  test.each([
    ["latin1", "K%F6ln&z=%26%23321%3B"],
    ["utf8", "K%C3%B6ln&z=%C5%81"],
  ])("is read as written in %s, and its queries are sent that way", (encoding, query) => {
    expect(parsePage({ bytes: Buffer.from(html, encoding), url: ADDRESS })).toMatchObject({
      title: "Schützenverein",
      links: [`${SITE}/K%C3%B6ln?ort=${query}`],
    });
  });
});

describe("a forward", () => {
  test.each([
    '<script>location.href = "/neu";</script>',
    "<script>window.location='/neu'</script><p>Sie werden weitergeleitet.</p>",
    '<script>// location = "/alt"\ndocument.location.replace("\\/neu" + location.hash)</script>',
    `<script>setTimeout("location.href='/neu'", 2000)</script>`,
    '<script>if (navigator.language == "en") location = "/en"; else location = "/neu";</script>',
  ])("is read from %s", (html) => expect(page(html).refresh).toBe(`${SITE}/neu`));

  test.each([
    `<script>location.href = "/neu";</script>${paragraphs("a", "b")}`,
    '<script>location.href = "/" + language;</script>',
    '<script>if (screen.width < 600) location.href = "/mobil";</script>',
    '<script>var location = "Berlin";</script>',
    '<script>function go() { location.href = "/neu"; }</script><button onclick="go()">Los</button>',
  ])("is not read from %s", (html) => expect(page(html).refresh).toBeUndefined());

  test("is read from the Refresh header", () => {
    expect(parsePage({ bytes: Buffer.from(""), url: ADDRESS, refreshHeader: "0; url=/neu" }).refresh).toBe(
      `${SITE}/neu`,
    );
  });
});

test("a feed's addresses are resolved against xml:base", async () => {
  const feed = `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/blog/"><title>T</title><id>t</id>
    <entry><id>1</id><link href="eins"/></entry><entry xml:base="2026/"><id>2</id><link href="zwei"/></entry>
    <entry><id>3</id><link xml:base="2025/" href="drei"/></entry></feed>`;
  const { pages } = await readListing({ bytes: Buffer.from(feed), url: `${SITE}/feeds/atom`, site: SITE, limit: 9 });
  expect(pages.map(({ url }) => url)).toEqual([
    `${SITE}/blog/eins`,
    `${SITE}/blog/2026/zwei`,
    `${SITE}/blog/2025/drei`,
  ]);
});

describe("a linked document", () => {
  function entryOf(html) {
    const { documents, linkTexts } = page(html);
    const [{ url, type }] = documents;
    const records = [
      { kind: "skipped", url: ADDRESS, links: [url], linkTexts: Object.fromEntries(linkTexts) },
      { kind: "indexed", url, links: [], entry: documentEntry(url, type, 160) },
    ];
    return withWhatLinksSay(records, undefined)[1].entry;
  }

  test.each([
    ['<a href="/a.pdf">Satzung (PDF, 120 kB)</a>', "Satzung"],
    ['<a href="/a.pdf">» Satzung als PDF herunterladen</a>', "Satzung"],
    ['<a href="/a.pdf"><img alt="PDF"></a> <a href="/a.pdf">Satzung</a>', "Satzung"],
    ['<a href="/a.pdf" title="Satzung">Download</a>', "Satzung"],
    ['<table><tr><td>Satzung<td>1,2 MB<td><a href="/a.pdf">Download</a></table>', "Satzung"],
    ['<p>Sie finden sie <a href="/Geb%FChren_2026.pdf">hier</a>.</p>', "Gebühren 2026"],
    ['<a href="/Amtsblatt-2025-01-Beilage.pdf">Amtsblatt-2025-01-Be..&gt;</a>', "Amtsblatt 2025-01 Beilage"],
    ['<a href="/download.php?id=3">Satzung_2024.pdf</a>', "Satzung 2024"],
    ['<li><div>Satzung</div><div>Vom März.</div><div>Neu <a href="/a.pdf">Herunterladen ↓</a></div>', "Satzung"],
    [
      '<div><h3>Satzung</h3><a href="/a.pdf">Infos</a></div><div><h3>Plan</h3><a href="/b.pdf">Infos</a></div>',
      "Satzung",
    ],
    ['<a href="/a.pdf"><div>2024</div><h3>Jahresbericht</h3><p>Ein gutes Jahr.</p></a>', "Jahresbericht"],
    ['<div data-nosnippet><a href="/plan.pdf">Geheim</a></div>', "plan"],
  ])("in %s is called %s", (html, title) => expect(entryOf(html).title).toBe(title));

  test("is found by the words of its link and of its file's name", () => {
    const entry = entryOf('<a href="/files/AntragJugend2026.docx">Mitglied werden</a>');
    expect(entry).toMatchObject({ type: "text", excerpt: "" });
    expect(wordsOf(entry.words)).toEqual(expect.arrayContaining(["mitglied", "antrag", "jugend", "2026"]));
  });

  test("behind nofollow is none", () => expect(page('<a rel="nofollow" href="/a.pdf">A</a>').documents).toEqual([]));

  test.each([
    ["/a.PDF?v=2", "pdf"],
    ["/lib/exe/fetch.php?media=wiki:plan.ods", "spreadsheet"],
    ["/folien.pptx", "presentation"],
    ["/index.php/Datei:Plan.pdf", undefined],
    ["/a.pdf.html", undefined],
  ])("at %s has the type %s", (path, type) => expect(documentTypeOf(new URL(path, SITE))).toBe(type));

  test("has the type that its server names", () => {
    const types = ["Application/PDF; x=y", "application/vnd.oasis.opendocument.text", "text/html"];
    expect(types.map(documentTypeOfMedia)).toEqual(["pdf", "text", undefined]);
  });
});

test("translations come from hreflang on alternates and links", () => {
  const head =
    '<link rel="alternate" hreflang="de-AT" href="/at/"><link rel="alternate" hreflang="x-default" href="/">';
  expect(page('<a hreflang="en" href="/en/">English</a>', head).translations).toEqual([
    { language: "de", url: `${SITE}/at/` },
    { language: "en", url: `${SITE}/en/` },
  ]);
});

test.each([
  ["/de/a.html", "de"],
  ["/handbuch/pt-BR/", "pt"],
  ["/zh-cn/", "zh"],
  ["/a?lang=fr", "fr"],
  ["/a.ja.html", "ja"],
  ["/a.html.ko", "ko"],
  ["/id/7", undefined],
  ["/design/", undefined],
])("the address %s names the language %s", (path, language) => {
  expect(languageOfAddress(new URL(path, SITE))).toBe(language);
});

test("the name of an icon is no part of a link's text", () => {
  const { linkTexts } = page('<a href="/k"><i class="material-icons">contact_mail</i><br>Kontakt</a>');
  expect([...linkTexts.values()]).toEqual(["Kontakt"]);
});
