/** What repeats on a site is its template, and sets no page apart. */
import { describe, expect, test } from "vitest";
import { installation } from "../support/installation.ts";
import { paths, sitemap } from "./helpers.ts";

const SUBJECTS = ["Sommerfest", "Herbstlauf", "Vorstand", "Turnhalle", "Chronik", "Ausflug"];
const text = (subject) => `<p>Was es über ${subject} zu sagen gibt, das steht hier in einem ganzen Satz.</p>`;
const html = (title, body, head = "") =>
  `<!doctype html><html><head><meta charset="utf-8"><title>${title}</title>${head}</head><body>${body}</body></html>`;
const description = (content) => `<meta name="description" content="${content}">`;
const pdf = { headers: { "content-type": "application/pdf" } };

/** A start page that links to a page for each subject. */
async function crawled(pageOn, { path = (_, n) => `/?id=${n}`, linkText = () => "mehr", start = {}, more = {} } = {}) {
  const links = SUBJECTS.map((subject, n) => `<a href="${path(subject, n)}">${linkText(subject)}</a>`).join(" ");
  const { title = "TV Oberdorf", body = text("den Verein"), head } = start;
  const it = await installation({
    "a.example/": html(title, `<nav>${links}</nav>${body}`, head),
    ...Object.fromEntries(SUBJECTS.map((subject, n) => [`a.example${path(subject, n)}`, pageOn(subject, n)])),
    ...more,
  });
  await it.crawl();
  const shown = (field) => SUBJECTS.map((subject, n) => it.shown(`a.example${path(subject, n)}`)?.[field]);
  return { it, shown, site: async () => (await it.published())[0] };
}

describe("a title that many pages share gives way", () => {
  test.each([
    ["to the heading", (s) => html("TV Oberdorf", `<h2>${s}</h2>${text(s)}`)],
    ["past a logo as h1", (s) => html("Sport für alle", `<h1>Sport für alle</h1><h2>${s}</h2>${text(s)}`)],
    ["past a shared heading", (s) => html("Detailansicht", `<h2>Aktuelles</h2><h3>${s}</h3>${text(s)}`)],
    ["to a line that its class makes a heading", (s) => html("Verein", `<div class="page-title">${s}</div>${text(s)}`)],
    ["to og:title", (s) => html("Detailansicht", text(s), `<meta property="og:title" content="${s}">`)],
    ["to the rest of the title", (s) => html(`Mein Verein - ${s} - Sport für alle`, text(s))],
  ])("%s, in the first crawl", async (_, pageOn) => {
    expect((await crawled(pageOn)).shown("title")).toEqual(SUBJECTS);
  });

  test("to the text of a link, which the linking page keeps", async () => {
    const { it, shown } = await crawled((s) => html("Detailansicht", text(s)), { linkText: (s) => `Unser ${s}` });
    for (const days of [7, 7]) {
      expect(shown("title")).toEqual(SUBJECTS.map((subject) => `Unser ${subject}`));
      expect(JSON.stringify(it.entry("a.example/?id=0"))).not.toMatch(/unser/i);
      await it.crawlAfter(days);
    }
  });

  test("last to the address in words", async () => {
    const path = (subject) => `/${subject.toLowerCase()}-im-verein/view.html`;
    const { shown } = await crawled((s) => html("Detailansicht", text(s)), { path });
    expect(shown("title")).toEqual(SUBJECTS.map((subject) => `${subject} im verein`));
  });

  test("also on pages that were read before it was shared", async () => {
    const it = await installation({ "a.example/": html("Start", '<a href="/1">mehr</a><a href="/2">mehr</a>') });
    it.web.routes["a.example/1"] = html("Detailansicht", `<h2>Sommerfest</h2>${text("das Fest")}`);
    await it.crawl();
    expect(it.entry("a.example/1").title).toBe("Detailansicht");
    it.web.routes["a.example/2"] = html("Detailansicht", `<h2>Herbstlauf</h2>${text("den Lauf")}`);
    await it.crawlAfter(7);
    await it.crawlAfter(7);
    expect([it.entry("a.example/1").title, it.entry("a.example/2").title]).toEqual(["Sommerfest", "Herbstlauf"]);
  });
});

test("two pages keep a title that their headline or address confirms, and the start page keeps the site's name", async () => {
  const { it, shown } = await crawled((s, n) => html(n < 2 ? "Übungsplan" : s, `<h2>Gruppe ${s}</h2>${text(s)}`), {
    path: (s) => `/${s}/uebungsplan.html`,
  });
  expect(shown("title").slice(0, 3)).toEqual(["Übungsplan", "Übungsplan", "Vorstand"]);
  expect(it.entry("a.example/").title).toBe("TV Oberdorf");
});

describe("the excerpt is the page's own first sentence", () => {
  const LETTERHEAD = "<p>Turnverein Oberdorf, eingetragener Verein seit 1904.</p><p>Am Sportplatz 1</p>";

  test.each([
    ["past a letterhead", (s) => html(s, LETTERHEAD + text(s))],
    ["past the site's description", (s) => html(s, text(s), description("Was es über unseren Verein zu sagen gibt"))],
    ["past a description made from the title", (s) => html(s, text(s), description(`${s}: was es zu sagen gibt`))],
  ])("%s, which is then stored nowhere", async (_, pageOn) => {
    const { it, shown } = await crawled(pageOn);
    expect(shown("excerpt")).toEqual(SUBJECTS.map((subject) => text(subject).slice(3, -4)));
    expect(it.stored()).not.toMatch(/Am Sportplatz|unseren Verein|: was es/);
  });
});

test.each([
  [
    "its date and place",
    (s, n) => html(s, `<h1>${s}</h1><p>${n + 1}. Mai 2026 | Oberdorf</p>`),
    "1. Mai 2026 | Oberdorf",
  ],
  [
    "its headline, and what it shares with a few pages",
    (s, n) => html(s, n < 3 ? `<h1>Lager ${2020 + n}</h1>${text("das Lager")}` : text(s)),
    "Lager 2020",
  ],
])("a page without a sentence of its own shows %s", async (_, pageOn, start) => {
  expect((await crawled(pageOn)).shown("excerpt")[0]).toContain(start);
});

describe("a page with no words of its own", () => {
  const photo = (n) => html(`Bild ${n}`, `<h1>IMG_${n}.jpg</h1><img src="/${n}.jpg"><p>Größe: ${100 + n} kB</p>`);

  test("gets no entry, and returns once it says something", async () => {
    const { it } = await crawled((_, n) => photo(n));
    expect(paths(it)).toEqual(["/"]);
    expect(it.report().skipped).toEqual({ empty: 6 });
    it.web.routes["a.example/?id=2"] = photo(2) + text("dieses Bild");
    await it.crawl({ all: true });
    expect(paths(it)).toEqual(["/", "/?id=2"]);
  });

  test.each([
    (n) => html("Verein", `<h1>00${n}</h1><img src="/a.jpg"><p>geändert: 02.03.2013 13:0${n}</p>`),
    (n) => html("Album", `<h1>Sommerfest</h1><img src="/a.jpg"><p>${n + 1} / 3</p>`),
  ])("is one of three numbered photos", async (view) => {
    const { it } = await crawled((s, n) => (n < 3 ? view(n) : html(s, text(s))));
    expect(paths(it)).toEqual(["/", "/?id=3", "/?id=4", "/?id=5"]);
  });

  test("returns once the pages like it are gone, although it answers 304", async () => {
    const { it } = await crawled((_, n) => photo(n));
    for (const n of [1, 2, 3, 4, 5]) it.web.routes[`a.example/?id=${n}`] = html(SUBJECTS[n], text(SUBJECTS[n]));
    await it.crawl({ all: true });
    await it.crawlAfter(7);
    expect(paths(it)).toContain("/?id=0");
  });

  test.each([
    ["a year", (_, n) => html(`Spielplan ${2020 + n}`, '<img src="/plan.jpg"><p>Zum Vergrößern klicken</p>')],
    ["a number in a sentence", (_, n) => html("Einsatz", `<p>Das war der ${n + 1}. Einsatz in diesem Jahr.</p>`)],
    ["a team's number", (_, n) => html(`${n + 1}. Mannschaft`, '<img src="/team.jpg"><p>Training: Dienstag</p>')],
    ["a price", (_, n) => html("Freier Garten", `<ul><li>Größe: ${300 + n} m²</li><li>Ablöse: ${n + 1}00 €</li></ul>`)],
    [
      "a caption",
      (s, n) => html("Galerie", `<h1>Bild ${n}</h1><figure><img src="/a.jpg"><figcaption>${s}</figcaption></figure>`),
    ],
    [
      "a title that is a heading elsewhere",
      (s, n) => html(n ? s : "Kontakt", `${n ? text(s) : ""}<h3>Kontakt</h3><p>Anna Berg, Am Sportplatz 1</p>`),
    ],
    ["a word", (s) => html(s, '<img src="/plan.jpg"><p>Zum Vergrößern klicken</p>')],
  ])("is none that %s sets apart", async (_, pageOn) => {
    expect(paths((await crawled(pageOn)).it)).toHaveLength(7);
  });
});

test("a page with nothing but its title has an entry only while another page links to it", async () => {
  const it = await installation({
    "a.example/": html("Start", `<nav><a href="/plan">Plan</a></nav>${text("uns")}`),
    "a.example/sitemap.xml": sitemap("/plan", "/sponsor", "/chronik"),
    "a.example/plan": html("Übungsplan", "<h1>Übungsplan</h1>"),
    "a.example/sponsor": html("Bäckerei Berg", "<h1>Bäckerei Berg</h1>"),
    "a.example/chronik": html("Chronik", text("früher")),
  });
  await it.crawl();
  expect(paths(it)).toEqual(["/", "/chronik", "/plan"]);
  it.web.routes["a.example/chronik"] += '<nav><a href="/sponsor">Sponsor</a></nav>';
  await it.crawlAfter(7);
  await it.crawlAfter(7);
  expect(paths(it)).toEqual(["/", "/chronik", "/plan", "/sponsor"]);
});

test.each([
  [
    "an archive of years",
    html("Archiv", '<h1>Archiv</h1><ul><li><a href="/2019/">2019</a><li><a href="/2020/">2020</a></ul>'),
  ],
  ["an index without tags", html("Tags", "<h1>Tags</h1>")],
  [
    "a list of all pages",
    html("Sitemap", '<h1>Sitemap</h1><ul><li><a href="/a">Rosen</a><li><a href="/b">Tulpen</a></ul>'),
  ],
  ["a placeholder for a script", html("Artikel", "<p>Lädt...</p><p>Fehler</p><script>show()</script>")],
  [
    "a frame's menu with labels",
    html(
      "Turniere",
      [1, 2, 3, 4, 5]
        .map(
          (n) =>
            `<p>Kreismeisterschaft 201${n} in Oberdorf<br><a href="/e${n}" target="rechts">Einzel</a> <a href="/m${n}" target="rechts">Team</a></p>`,
        )
        .join(""),
    ),
  ],
])("%s gets no entry", async (_, page) => {
  const { shown } = await crawled((s, n) => (n === 0 ? page : html(s, text(s))));
  expect(shown("title").slice(0, 2)).toEqual([undefined, "Herbstlauf"]);
});

test("a start page's default title yields to a heading that spells its host", async () => {
  const start = html("Football Club Website", `<h1>TSV Oberdorf</h1>${text("uns")}`);
  const it = await installation(
    { "tsv-oberdorf.example/": start },
    { "sites/tsv.yaml": "url: http://tsv-oberdorf.example/" },
  );
  await it.crawl();
  expect((await it.published())[0]).toMatchObject({ name: "TSV Oberdorf", pages: [{ title: "TSV Oberdorf" }] });
});

test("a short page takes its site's language, unless its script is another", async () => {
  const short = ["Anna Lindqvist, Sven Olsson", "Добро пожаловать в наш спортивный клуб"];
  const long = (s) => `<p>Was es über ${s} zu sagen gibt, das steht hier in einem ganzen und recht langen Satz.</p>`;
  const { shown } = await crawled((s, n) => html(n < 2 ? short[n] : s, n < 2 ? `<p>${short[n]}</p>` : long(s)));
  expect(shown("language").slice(0, 3)).toEqual(["de", "ru", "de"]);
});

test("documents with one link text are named, dated and given a language by their pages", async () => {
  const pageOn = (s, n) =>
    html(
      s,
      `<h1>${s}</h1><time datetime="2024-05-0${n + 1}">Mai</time>${text(s)}<p>Lesen Sie die <a href="/scan${n}.pdf">Pressemitteilung</a>.</p>`,
    );
  const more = Object.fromEntries(SUBJECTS.map((_, n) => [`a.example/scan${n}.pdf`, pdf]));
  const { it } = await crawled(pageOn, { more });
  expect(it.shown("a.example/scan1.pdf")).toMatchObject({
    title: "Herbstlauf: scan 1",
    date: "2024-05-02",
    language: "de",
  });
  expect(Object.values(it.shown("a.example/?id=1").words).join(" ")).toContain("pressemitteilung");
  expect(JSON.stringify(it.entry("a.example/scan1.pdf"))).not.toMatch(/herbstlauf|presse/i);
});

describe("a site", () => {
  const pageOn = (s) => html(`${s} | TV Oberdorf`, text(s));

  test.each([
    [{ title: "Start | TV Oberdorf" }, "TV Oberdorf"],
    [{ title: "Willkommen beim TV Oberdorf" }, "TV Oberdorf"],
    [{ title: "Startseite", body: `<h1>TV Oberdorf e. V.</h1>${text("uns")}` }, "TV Oberdorf"],
    [{ head: '<meta property="og:site_name" content="Turnverein 1904">' }, "Turnverein 1904"],
  ])("with the start page %j is called %s", async (start, name) => {
    expect((await (await crawled(pageOn, { start })).site()).name).toBe(name);
  });

  test.each([
    ["its greeting", { title: "Home", body: `<h1>Willkommen beim Liederkranz</h1>${text("uns")}` }, ""],
    [
      "the heading of all its pages",
      { title: "Home", body: `<h1>Liederkranz</h1>${text("uns")}` },
      "<h1>Liederkranz</h1>",
    ],
    ["its heading, not its theme", { title: "Story by HTML5 UP", body: `<h1>Liederkranz</h1>${text("uns")}` }, ""],
  ])("is named after %s", async (_, start, logo) => {
    const { site } = await crawled((s) => html(s, logo + text(s)), { start });
    expect((await site()).name).toBe("Liederkranz");
  });

  const ABOUT = "Der TV Oberdorf bietet Turnen und Leichtathletik für jedes Alter.";
  const EVENT = "<p>Am 3. Mai laden wir alle Mitglieder und Freunde zum großen Fest ein.</p>";

  test.each([
    [{ body: `${EVENT}<p>${ABOUT}</p>`, head: description("test test2") }, ABOUT],
    [{ body: EVENT, head: description(ABOUT) }, ABOUT],
    [{ body: EVENT }, undefined],
    [{ body: `<p>${"Yoga stärkt den Rücken und beruhigt den Atem. ".repeat(5)}Wir üben barfuß.</p>` }, undefined],
    [{ body: "<p>Wir laden am kommenden Samstag alle zum Tag der offenen Tür ein.</p>" }, undefined],
    [{ body: EVENT, head: description("Verein, Turnen, Fest, Mitglieder, Freunde, Oberdorf") }, undefined],
    [{ body: "<p>Diese Seite verwendet Frames, die Ihr Browser leider nicht anzeigen kann.</p>" }, undefined],
  ])("with the start page %j is described as %s", async (start, expected) => {
    expect((await (await crawled(pageOn, { start })).site()).description).toBe(expected);
  });

  test("has as main pages up to six of its menu, in that order, without the imprint", async () => {
    const names = ["Chronik", "Turnen", "Lauf", "Tanz", "Judo", "Yoga", "Rad", "Kontakt", "Impressum"];
    const menu = `<nav>${names.map((name) => `<a href="/${name}">${name}</a>`).join("")}</nav>`;
    const it = await installation({
      "a.example/": html("Start", `<p><a href="/Fest">Fest</a></p>${menu}${text("uns")}`),
      ...Object.fromEntries([...names, "Fest"].map((name) => [`a.example/${name}`, html(name, menu + text(name))])),
    });
    await it.crawl();
    const [{ mainPages }] = await it.published();
    expect(mainPages.map(({ title }) => title)).toEqual([...names.slice(0, 5), "Kontakt"]);
  });
});

test("a post without a date takes the one that the site's feed gives, and the page on the board none", async () => {
  const item = [1, 2]
    .map((n) => `<item><link>http://a.example/?id=${n}</link><pubDate>Fri, 03 May 2024 10:00:00 GMT</pubDate></item>`)
    .join("");
  const { shown } = await crawled((s) => html(s, text(s)), {
    start: { head: '<link rel="alternate" type="application/rss+xml" href="/feed.xml">' },
    more: { "a.example/feed.xml": `<rss version="2.0"><channel><title>T</title>${item}</channel></rss>` },
  });
  expect(shown("date").slice(0, 3)).toEqual([undefined, "2024-05-03", undefined]);
});
