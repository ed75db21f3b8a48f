import { describe, expect, test } from "vitest";
import { page, paragraphs, prose, times } from "./pages.ts";

const title = (n) => `Nachruf auf Fremdname${n}`;
const lead = (n) =>
  `Wir trauern um unser Mitglied Fremdwort${n}, das dem Verein vierzig Jahre lang die Treue gehalten hat`;
const link = (n, text = title(n), attributes = "") => `<a href="/?p=${n}" ${attributes}>${text}</a>`;
const picture = (n) => `<img src="${n}.jpg" alt="Fremdbild${n}">`;

/** Every word that starts with "Fremd" belongs to another page. */
const TEASERS = {
  "an article with a linked heading": (n) =>
    `<article>${picture(n)}<p>0${n}.03.2026</p><h2>${link(n)}</h2><p>${lead(n)}.</p><a rel="tag" href="/tag/x">Fremdtag</a></article>`,
  "a linked heading without a box": (n) => `<h3>${link(n)}</h3><p>${lead(n)}.</p>`,
  "a whole post": (n) =>
    `<div class="post"><h2>${link(n)}</h2>${paragraphs("Fremda")}<h2>Fremdteil</h2>${paragraphs("Fremdb", "Fremdc")}</div>`,
  "a heading, a lead and a link to read on": (n) =>
    `<div><h3>${title(n)}</h3>${picture(n)}<p>${lead(n)}.</p><p>${link(n, "weiterlesen")}</p></div>`,
  "the same without a box": (n) => `<h3>${title(n)}</h3><p>${lead(n)}.</p>${link(n, "Weiterlesen »")}`,
  "a link at the end of the lead": (n) => `<h3>${title(n)}</h3><p>${lead(n)}. ${link(n, "[mehr]")}</p>`,
  "a bold line for a heading": (n) => `<p><b>${title(n)}</b></p><p>${lead(n)} … ${link(n, "Lire la suite")}</p>`,
  "one paragraph": (n) => `<p><b>${title(n)}</b><br>${lead(n)}. ${link(n, "weiterlesen")}</p>`,
  "a button that repeats a word of the heading": (n) =>
    `<div><h3>${title(n)}</h3><p>${lead(n)}.</p><p>${link(n, "Hier geht es zum Nachruf")}</p></div>`,
  "a button whose address repeats the heading": (n) =>
    `<h3>Abschied von Fremdname</h3><p>${lead(n)}.</p><a href="/${n}/abschied-fremdname">Zum Text</a>`,
  "a heading that links to a year": (n) => `<h3><a href="/chronik/199${n}/">${title(n)}</a></h3><p>${lead(n)}.</p>`,
  "a lead and a bare link": (n) => `<p>${lead(n)}. ${link(n, "mehr")}</p>`,
  "a row that ends in a link to more": (n) =>
    `<table><tr><td>0${n}.03.2026<td>${title(n)}<td>${link(n, "mehr")}</table>`,
  "a row with a linked picture": (n) =>
    `<table><tr><td>${link(n, picture(n))}<td><b>${title(n)}</b><br>${lead(n)}.</table>`,
  "a row with a lead": (n) => `<table><tr><td>0${n}.03.2026<td>${link(n)}<td>${lead(n)}.</table>`,
  "the next post's title below the link": (n) => `<div>${link(n, "Nächster Artikel")}<h4>${title(n)}</h4></div>`,
  "a download box": (n) =>
    `<div><a href="/${n}.pdf"><img alt="Download"></a><div><div>${title(n)}</div><div>Fremddatei${n}.pdf</div><div>Adobe Acrobat Dokument 120.3 KB</div></div><div><a href="/${n}.pdf">Download</a></div></div>`,
  "a card that is one link": (n) => link(n, `${picture(n)}<div>${title(n)}</div><div>${lead(n)}.</div>`),
  "a card with a caption": (n) =>
    `<div class="card"><figure>${picture(n)}<figcaption>Fremdtext</figcaption></figure><h3>${title(n)}</h3><p>${lead(n)}.</p>${link(n, "Mehr erfahren", 'class="btn"')}</div>`,
  "a card whose picture links": (n) =>
    `<div class="teaser">${link(n, picture(n))}<h3>${title(n)}</h3><p>${lead(n)}.</p></div>`,
  "a card whose link is an icon": (n) =>
    `<div class="card"><h3>${title(n)}</h3><p>${lead(n)}.</p>${link(n, "<i></i>")}</div>`,
  "an arrow behind the lead": (n) => `<div><h3>${title(n)}</h3><p>${lead(n)} ${link(n, "»")}</p></div>`,
  "a linked picture with a caption": (n) =>
    `<figure>${link(n, picture(n))}<figcaption>${title(n)}</figcaption></figure>`,
  "a member's card": (n) => `<div><h3><a href="/members/${n}">Fremdname${n}</a></h3><p>${lead(n)}.</p></div>`,
  "a title with its author": (n) => `<ul><li>${link(n)} (0${n}.03.2026, Fremdautor)</li></ul>`,
  "an item with a linked title": (n) => `<ul><li><div>${link(n)}</div><p>${lead(n)}.</p></li></ul>`,
  "a title and a dash": (n) => `<ul><li>${link(n)} – ${lead(n)}</li></ul>`,
  "a title and a line break": (n) => `<p>${link(n)}<br>${lead(n)}.</p>`,
  "a definition": (n) => `<dl><dt>${link(n)}</dt><dd>${lead(n)}.</dd></dl>`,
  "a dated line": (n) => `<ul><li>0${n}.03.2026: ${link(n)}</li></ul>`,
  "a row": (n) => `<table><tr><td>0${n}.03.2026<td>${link(n)}</table>`,
  "a line of links": (n) => `<p>Weitere Berichte: ${link(n)}, ${link(n + 5)}</p>`,
  "a link to the next post": (n) => `<p>Nächster Beitrag ${link(n)} →</p>`,
  "a link with rel=prev": (n) => `<div><span>Précédent</span> ${link(n, title(n), 'rel="prev"')}</div>`,
  "a link to a document": (n) => `<p><a href="/${n}.pdf">${title(n)}</a> (PDF, 120 kB)</p>`,
  "a document's name beside its link": (n) => `<ul><li>${title(n)} <a href="/${n}.pdf">Download</a></li></ul>`,
  "a heading that links to a document": (n) => `<h3><a href="/${n}.pdf">${title(n)}</a></h3>`,
  "a post of another site": (n) => `<ul><li><a href="https://nachbar.example/${n}">${title(n)}</a></li></ul>`,
};

describe.each(Object.entries(TEASERS))("%s", (_, teaser) => {
  const own = `<h1>Verein</h1>${paragraphs("own")}`;
  test.each([
    ["once below the text", own + teaser(1)],
    ["three times below the text", own + times(3, teaser)],
    ["between paragraphs", `${own}${teaser(1)}<h2>Weiter</h2>${paragraphs("later")}`],
    ["with nothing else", `<h1>Verein</h1>${times(3, teaser)}`],
  ])("%s gives the page nothing, and takes nothing from it", (_, body) => {
    for (const url of ["https://verein.example/", "https://verein.example/neues/"]) {
      const { links, linkTexts, documents, listedText, ...entry } = page(body, "<title>Verein</title>", url);
      expect(JSON.stringify(entry)).not.toMatch(/Fremd|2026/);
      expect(entry.obstacle).toBeUndefined();
      for (const word of ["own", "later"]) expect(entry.text.includes(prose(word))).toBe(body.includes(prose(word)));
    }
  });
});

test.each([
  `Wir danken ${link(1, "Erika Berg")}.`,
  `Wir danken ${link(1, "Erika Berg")}, ${link(2, "Uwe Tal")}, ${link(3, "Ida Moor")} und ${link(4, "Jan See")}!`,
  `${link(1, "Erika Berg")} hat den Herbstlauf gewonnen`,
  `${link(1, "Erika Berg")} – unsere Trainerin – hat gewonnen.`,
  `Alle Zeiten stehen im ${link(1, "Bericht vom Herbstlauf")}`,
  `Die Ergebnisse findet ihr ${link(1, "hier")}.`,
  '<a href="https://stadt.example/">Stadt Musterhausen</a>',
])("a page's own words stay: %s", (html) => {
  const { text } = page(`<h1>Verein</h1>${paragraphs("a")}<h2>Dank</h2><p>${html}</p>${paragraphs("b")}`);
  expect(text).toContain(`Dank\n${html.replace(/<.*?>/g, "")}\n`);
});

test.each([
  ["a button", `<p>${link(1, "Zum Aufnahmeantrag")}</p>`],
  ["a link to learn more", `<p>${link(1, "Mehr erfahren")}</p>`],
  ["a link to a newspaper's article", '<p><a href="https://zeitung.example/1">Zum Artikel</a></p>'],
])("the text below the headline is no teaser for %s", (_, end) => {
  expect(page(`<h1>Mitglied werden</h1>${paragraphs("a")}${end}`).text).toBe(`Mitglied werden\n${prose("a")}`);
});

test("a section whose button leads to something else keeps its text", () => {
  const section = `<div><h2>Training</h2>${paragraphs("b")}<p><a href="/anfahrt/">Zur Anfahrt</a></p></div>`;
  expect(page(`<h1>Jugend</h1>${paragraphs("a")}${section}`).text).toContain(prose("b"));
});

test("the paragraph below the headline stays, although it ends in a bare link", () => {
  expect(page(`<h1>Verein</h1><p>${prose("a")} ${link(1, "mehr")}</p>`).text).toContain(prose("a"));
});

test("a page of a guided tour is no teaser for the next one", () => {
  expect(page(`<h2>Station 6</h2>${paragraphs("a")}<p>${link(7, "Weiter →")}</p>`).text).toContain(prose("a"));
});

test("an article with a button in its middle keeps its text", () => {
  const article = `<article>${paragraphs("a")}${link(1, "Zur Anfahrt", 'class="button"')}<h2>Uhrzeit</h2><p>13 Uhr</p></article>`;
  expect(page(`<h1>Winterbörse</h1>${article}`).text).toBe(`Winterbörse\n${prose("a")}\nUhrzeit\n13 Uhr`);
});

test("a heading that links to the author leaves the article its text", () => {
  const byline = '<h2><a href="/author/anna/">Von Anna</a></h2>';
  expect(page(`<h1>Rosen</h1><div>${byline}${paragraphs("a", "b")}</div>`).text).toContain(prose("b"));
});

test("the date in a teaser's markup is not the page's", () => {
  const teaser = `<article><h2>${link(1)}</h2><time itemprop="datePublished" datetime="2026-03-01">gestern</time></article>`;
  expect(page(`<h1>Jugend</h1>${paragraphs("a", "b")}${teaser}`).date).toBeUndefined();
});

test("sections whose buttons lead to one form keep their text", () => {
  const course = (n) =>
    `<div><h2>Kurs ${n}</h2>${paragraphs(`kurs${n}`)}<a href="/anmelden?kurs=${n}">Jetzt anmelden</a></div>`;
  expect(page(`<h1>Kurse</h1>${times(3, course)}`).text).toContain(prose("kurs3"));
});

test.each([
  [`${lead(1).slice(0, 50)}…`, ""],
  [`Neues vom Verein: ${title(2)} und mehr`, ""],
  ["Sport für Jung und Alt", "Sport für Jung und Alt"],
])("beside teasers, the description %j is kept as %j", (description, kept) => {
  const body = `<h1>Verein</h1>${times(3, TEASERS["a linked heading without a box"])}`;
  expect(page(body, `<meta name="description" content="${description}">`).description).toBe(kept);
});

test("two pages that list different posts can be told apart", () => {
  const listing = (n) => page(`<h1>Aktuelles</h1>${TEASERS["a whole post"](n)}`).listedText;
  expect(listing(1)).not.toBe(listing(2));
});
