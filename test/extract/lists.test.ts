import { describe, expect, test } from "vitest";
import { opening, page, paragraphs, prose, times } from "./pages.ts";

const SITE = "https://verein.example";
const MENU = '<nav><a href="/">Start</a> <a href="/kontakt/">Kontakt und Anfahrt</a></nav>';

/** The same posts, as different generators list them. */
const TEMPLATES = {
  articles: (count) =>
    times(
      count,
      (
        n,
      ) => `<article><h2><a href="/lauf-${n}/">Herbstlauf ${n}</a></h2><time datetime="2026-03-0${n}">${n}. März</time>
        ${paragraphs(`body${n}`)}<footer><a href="/tag/sport/">Sport</a></footer></article>`,
    ),
  "headings without a box": (count) =>
    times(
      count,
      (n) => `<h3><a href="/lauf-${n}/">Herbstlauf ${n}</a></h3><p>0${n}.03.2026</p>${paragraphs(`body${n}`)}`,
    ),
  "dated lines": (count) =>
    `<ul>${times(count, (n) => `<li>2026-03-0${n} <a href="/lauf-${n}/">Herbstlauf ${n}</a></li>`)}</ul>`,
  "cards that are one link": (count) =>
    times(
      count,
      (n) =>
        `<a class="card" href="/lauf-${n}/"><h3>Herbstlauf ${n}</h3><p>${n}. März 2026</p>${paragraphs(`body${n}`)}</a>`,
    ),
  "a link to read on": (count) =>
    times(
      count,
      (n) =>
        `<div class="item"><h2>Herbstlauf ${n}</h2>${paragraphs(`body${n}`)}<p><a href="/lauf-${n}/">Weiterlesen</a></p></div>`,
    ),
};
const POSTS = [1, 2, 3].map((n) => `${SITE}/lauf-${n}/`);
const at = (path, title, body, head = "") =>
  page(`${MENU}<main>${body}</main>`, `<title>${title}</title>${head}`, SITE + path);

describe.each(Object.entries(TEMPLATES))("posts listed as %s", (_, posts) => {
  test("make a category page, which labels them", () => {
    expect(
      at("/kategorie/leichtathletik/", "Leichtathletik | TSV", `<h1>Leichtathletik</h1>${posts(3)}`),
    ).toMatchObject({
      obstacle: "archive",
      labelled: { label: "Leichtathletik", pages: POSTS },
    });
  });

  test.each(["/", "/neues/"])("give %s neither date, excerpt nor words", (path) => {
    const { obstacle, date, quotable, text } = at(path, "TSV", `<h1>TSV</h1><p>Wir laufen seit 1904.</p>${posts(3)}`);
    expect({ obstacle, date, opening: opening(quotable) }).toEqual({ opening: "Wir laufen seit 1904." });
    expect(text).toBe("TSV\nWir laufen seit 1904.");
  });

  test("below an article leave it its date and text", () => {
    const article = `<article><h1>Rosen</h1><p>3. Mai 2024</p>${paragraphs("rose")}</article>`;
    const { obstacle, date, text } = at("/category/garten/rosen/", "Rosen", `${article}<div>${posts(3)}</div>`);
    expect({ obstacle, date }).toEqual({ date: "2024-05-03" });
    expect(text).toContain(prose("rose"));
  });
});

test.each([
  ["/tag/fussball2.html", "TSV - Fußball tag", "Fußball"],
  ["/tags/fussball/page/2/", "Fußball – Seite 2 – TSV", "Fußball"],
  ["/author/anna.html", "TSV - Articles by Anna Berg", "Anna Berg"],
  ["/search/label/Gr%C3%BCn", "TSV", "Grün"],
  ["/?tag=alte-herren", "TSV", "alte herren"],
  ["/tags/turnen/archive/", "TSV", "turnen"],
  ["/rubrik/7", "Kategorie: Turnen | TSV", "Turnen"],
  ["/x/sport", "Posts tagged with “Sport”", "Sport"],
  ["/category/allgemein/", "Allgemein", ""],
  ["/page/2/", "TSV", ""],
  ["/index3.html", "TSV", ""],
  ["/aktuelles?start=10", "Aktuelles", ""],
  ["/2026/03/", "März 2026", ""],
  ["/archives.html", "TSV - Archives", ""],
])("%s, titled %s, is a list page with the label %j", (path, title, label) => {
  expect(at(path, title, TEMPLATES.articles(3))).toMatchObject({
    obstacle: "archive",
    labelled: { label, pages: POSTS },
  });
});

test("a tag with one post, and the list of all tags, are list pages", () => {
  expect(at("/tag/sport/", "Sport", TEMPLATES.articles(1)).labelled).toEqual({ label: "Sport", pages: [POSTS[0]] });
  expect(at("/tags/", "Tags", '<a href="/tags/a/">A</a> <a href="/tags/b/">B</a>').obstacle).toBe("archive");
});

const LINKS = `<ul>${times(3, (n) => `<li><a href="/lauf-${n}/">Mehr über Thema ${n}</a></li>`)}</ul>`;

test.each([
  ["an author's biography", "/autoren/goethe/", "Goethe", paragraphs("a", "b", "c") + TEMPLATES["dated lines"](3)],
  ["the town's archive", "/archiv/", "Archiv", `<p>Der Lesesaal ist montags geöffnet.</p>${LINKS}`],
  ["a page whose id is called page", "/index.php?page=12", "Abteilungen", LINKS],
  ["an open day", "/tag-der-offenen-tuer/", "Offener Tag", TEMPLATES["dated lines"](3)],
  [
    "a year's minutes",
    "/2025/",
    "Protokolle",
    times(3, (n) => `<p>0${n}.03.2025 <a href="/${n}.pdf">Protokoll der Sitzung</a></p>`),
  ],
  [
    "a shop's category",
    "/kategorie/schuhe/",
    "Schuhe",
    times(3, (n) => `<div><h2><a href="/s${n}">Schuh ${n}</a></h2><p>49 €</p></div>`),
  ],
  ["a post that links to its other address", "/archives/2024", "Herbstlauf 1", TEMPLATES.articles(1)],
])("no list page: %s", (_, path, title, body) => expect(at(path, title, body).obstacle).toBeUndefined());

test("a description that was made from the newest post is no excerpt of the start page", () => {
  const described = (text) => at("/", "TSV", TEMPLATES.articles(3), `<meta name="description" content="${text}">`);
  expect(described(prose("body1")).quotable.description).toBe("");
  expect(described("Sport für Jung und Alt").quotable.description).toBe("Sport für Jung und Alt");
});

test("a post's own tags are its labels, and those of the sidebar are not", () => {
  const tag = (name) => `<a rel="category tag" href="/t/${name}">${name}</a>`;
  const body = `<article>${paragraphs("a")}<footer>${tag("Turnen")}</footer></article><aside>${tag("Yoga")}</aside>`;
  expect(page(body).labels).toEqual(["Turnen"]);
});

test.each([
  [
    "a guest book",
    (n) => `<div><p><a href="/user/${n}">Gast ${n}</a></p><p>0${n}.03.2026</p>${paragraphs(`entry${n}`)}</div>`,
  ],
  [
    "a table of events",
    (n) => `<table><tr><td>0${n}.03.2026<td><a href="/ort-${n}">Halle ${n}</a><td>${prose(`entry${n}`)}</table>`,
  ],
])("%s keeps its text, although each entry has a date and a link", (_, entry) => {
  expect(at("/seite", "Seite", times(4, entry)).text).toContain("entry4");
});

test("the index of a mailing list is a list page", () => {
  expect(at("/threads.html", "Mail Thread Index", LINKS).obstacle).toBe("archive");
});

test("a blog's start page stays in spite of a warning from PHP", () => {
  const warning = "<div>Deprecated: Function each() is deprecated in /www/a.php on line 3</div>";
  expect(at("/", "TSV", warning + TEMPLATES.articles(2)).obstacle).toBeUndefined();
});
