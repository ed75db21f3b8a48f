import { describe, expect, test } from "vitest";
import { parsePage } from "../../pipeline/extract/page.ts";
import { readPage } from "../../pipeline/read/page.ts";
import { ADDRESS, menu, opening, page, paragraphs, parse, prose, times } from "./pages.ts";

const NAV = `<nav><button aria-expanded="false">dropburger</button>${menu("dropmenu")}</nav>`;
const three = (part) => times(3, part);

/** Each word that starts with "keep" is the page's own, and each that starts with "drop" is not. */
const PARTS = {
  "an accordion of buttons": three(
    (n) =>
      `<button aria-expanded="false" aria-controls="p${n}">keeptitle${n}</button><div id="p${n}" hidden>${paragraphs(`keep${n}`)}</div>`,
  ),
  "an accordion of bare buttons": three(
    (n) => `<button class="collapsible">keeptitle${n}</button><div style="display:none"><p>keep${n}</p></div>`,
  ),
  "an accordion of labels": three(
    (n) =>
      `<input type="checkbox" id="c${n}"><label for="c${n}">keeptitle${n}</label><div>${paragraphs(`keep${n}`)}</div>`,
  ),
  "an accordion of links": three(
    (
      n,
    ) => `<div class="card"><div class="card-header"><a class="btn" data-toggle="collapse" href="#p${n}">keeptitle${n}</a></div>
      <div id="p${n}" class="collapse">${paragraphs(`keep${n}`)}</div></div>`,
  ),
  "tabs of links": `<ul class="nav nav-tabs">${three((n) => `<li class="nav-item"><a class="nav-link" href="#t${n}">keeptitle${n}</a></li>`)}</ul>
    ${three((n) => `<div id="t${n}" class="tab-pane">${paragraphs(`keep${n}`)}</div>`)}`,
  "tabs of buttons": `<nav role="tablist">${three((n) => `<button role="tab">keeptitle${n}</button>`)}</nav>
    ${three((n) => `<div role="tabpanel" hidden>${paragraphs(`keep${n}`)}</div>`)}`,
  "an aside with the meeting place": "<aside><h3>keeptreffpunkt</h3><p>keepbahnhof, 9 Uhr</p></aside>",
  "a section called car-share":
    '<section id="car-share"><h2>keepauto für alle</h2><p>Der keepwagen steht am Rathaus.</p></section>',
  "a section called cookie-backen":
    '<div id="cookie-backen"><h2>keepbacken</h2><p>Bringt eine keepschürze mit.</p></div>',
  "a section called pop-up-cafe": '<div id="pop-up-cafe"><h2>Pop-up-Café</h2><p>Es gibt keepkuchen.</p></div>',
  "cards of horses": three(
    (n) => `<div class="horse"><div class="name">keepname${n}</div><div class="horse-meta">keepbreed${n}</div></div>`,
  ),
  "cards of people": three(
    (n) => `<div class="card"><header><h3>keepname${n}</h3></header><p class="bio">keepbio${n}</p>
      <div class="card-footer">keeprole${n} <a href="mailto:a@b.example">Mail an mich</a></div></div>`,
  ),
  "a form with prose": `<form><h2>keepheading</h2>${paragraphs("keepterms")}<label>dropname</label><input><button>dropsend</button></form>`,
  "a declarative shadow root": `<club-box><template shadowrootmode="open">${paragraphs("keepshadow")}</template></club-box><template>dropinert</template>`,
};

describe.each(["article", "main"])("in %s", (tag) => {
  test.each(Object.entries(PARTS))("%s keeps its words", (_, part) => {
    const html = `${NAV}<${tag}><h1>Ausflug</h1>${paragraphs("keepa", "keepb")}${part}</${tag}><footer>dropfooter</footer>`;
    const { text } = page(html, "<title>Ausflug</title>");
    expect(new Set(text.match(/(?:keep|drop)\w+/g))).toEqual(new Set(html.match(/keep\w+/g)));
  });
});

test("a streamed page's hidden segments stand where its script would put them", () => {
  const shell = '<main><h1>Rosen</h1><template id="B:0"></template><p>Ende.</p></main><footer>Fuß</footer>';
  const segments = `<div hidden id="S:0">${paragraphs("a")}<template id="P:1"></template></div><div hidden id="S:1">${paragraphs("b")}</div>`;
  expect(page(shell + segments).text).toBe(["Rosen", prose("a"), prose("b"), "Ende."].join("\n"));
});

test("entities that were escaped twice are decoded, except in code", () => {
  const head = '<title>Gr&amp;uuml;n &amp;amp; Bunt</title><meta name="description" content="F&amp;#252;r alle">';
  expect(page("<p>B&amp;auml;ume: <code>&amp;auml;</code> R&amp;D</p>", head)).toMatchObject({
    title: "Grün & Bunt",
    description: "Für alle",
    text: "Bäume: &auml; R&D",
  });
});

describe("captions and alt texts", () => {
  const FIGURE =
    '<figure><a href="gross.jpg"><img src="a.jpg" alt="Apfelbaum"></a><figcaption>Blüte im Mai.</figcaption></figure>';
  const html = `<header><img src="l.png" alt="Logo"></header><main><h1>Rosen</h1>${FIGURE}${paragraphs("a")}
    <p><img src="b.jpg" alt="Birnbaum"></p></main><aside><img src="c.jpg" alt="Werbung"></aside>`;

  test("of the main text are minor text, and make no excerpt", () => {
    const { text, minorText, quotable } = page(html);
    expect([text, opening(quotable)]).toEqual([`Rosen\n${prose("a")}`, prose("a")]);
    expect(minorText).toBe("Blüte im Mai.\nApfelbaum\nBirnbaum");
  });

  test("are among the entry's words", () => {
    const { entry } = readPage({
      bytes: Buffer.from(html),
      url: ADDRESS,
      bot: "Findling",
      directives: {},
      excerptLength: 160,
    });
    expect(JSON.stringify(entry.words)).toContain("birnbaum");
  });

  test("are not words of its own", () => expect(page(FIGURE).obstacle).toBeDefined());
});

describe("wording alone drops nothing", () => {
  const LOGIN = '<form><label>Passwort</label><input type="password"></form>';

  test.each([
    "<h1>Wartung</h1><p>Am Montag wird die Heizung gewartet. Bitte kommt später wieder.</p>",
    "<h1>Wartung</h1><ul><li>Heizung: Oktober<li>Lüftung: März</ul>",
    "<h1>Jugend</h1><p>Wir trainieren dienstags um 17 Uhr. Neue sind willkommen. Diese Seite ist noch im Aufbau.</p>",
    "<h1>Im Aufbau</h1><p>Unsere Seite ist noch im Aufbau.</p><p>Telefon 0123 4567</p>",
    "<h1>Nicht gefunden</h1><p>Unsere Katze Minka ist seit Sonntag fort.</p>",
    "<h1>Fehler</h1><p>Im Heft steht ein falscher Termin.</p>",
    `<div><h1>Intern</h1><p>Anmeldung bis Freitag beim Trainer.</p></div><div>${LOGIN}</div>`,
    `<main><h1>Fotos</h1><img src="a.jpg"></main><div class="sidebar">${LOGIN}</div>`,
    `<main><h1>Mitgliederbereich</h1><p>Die Hütte ist ab Mai wieder zu mieten.</p>${LOGIN}</main>`,
    `<h1>Aktuelles</h1>${three((n) => `<h2><a href="/${n}">Bericht ${n}</a></h2>${paragraphs("a")}`)}`,
  ])("%s", (html) => expect(page(html).obstacle).toBeUndefined());

  test.each(["Leider kann Ihr Browser keine Rahmen darstellen.", "Diese Seite enthält Frames"])(
    "%s is no text",
    (text) => {
      const notice = `<p>${text}</p>`;
      const frameset = `<title>Tell</title><frameset><frame src="a.htm"><noframes>${notice}</noframes></frameset>`;
      expect(parse(frameset)).toMatchObject({ text: "", obstacle: "navigation" });
    },
  );

  test("a picture that is served as HTML is none", () => {
    const bytes = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR<p>zufall", "latin1");
    expect(parsePage({ bytes, url: ADDRESS })).toMatchObject({ text: "", obstacle: "not-html" });
  });
});

test.each([
  ["Beitrag", '<button class="question">Beitrag?</button><div class="answer" hidden><p>Zehn Euro.</p></div>'],
  ["Linsensuppe", '<section id="menu"><h2>Mittagstisch</h2><p>Montags gibt es Linsensuppe.</p></section>'],
  ["Startgeld", "<form><p>Das Startgeld beträgt fünf Euro.</p><label>Name</label><input></form>"],
  ["Kassenwart", '<div class="author-card"><h3>Max</h3><p>Kassenwart</p></div>'.repeat(2)],
  ["Webanalyse", "<![CDATA[ <h2>Statistik</h2><p>Wir nutzen keine Webanalyse.</p> ]]>"],
  ["Pokal", '<div><a href="/1.jpg" class="lightbox"><img src="a.jpg" alt="Pokal"></a></div>'],
  ["Kassenwart", "<form><table><tr><td><input><td><p>Kassenwart</p></table></form>"],
  ["Oberdorf", "<p>Oberdorf, 3. Mai 2024</p>"],
  [
    "Spieler30",
    `<div id="navigationWrapper"><table>${times(30, (n) => `<tr><td>Spieler${n}<td>7`)}</table>Spieler30</div>`,
  ],
  [
    "Gruppe9",
    `${paragraphs("b", "c", "d")}<div>Montag</div><p>Zum Probetraining bitte anmelden.</p>${times(6, () => "<div>Gruppe9</div>")}
      <div><a class="btn" href="/judo/">Mehr über Judo</a><a class="btn" href="/karate/">Mehr über Karate</a></div>`,
  ],
])("%s is among the page's words in %s", (word, html) => {
  const { text, minorText } = page(`<main><h1>Verein</h1>${paragraphs("a")}${html}</main>`);
  expect(text + minorText).toContain(word);
});

test("a box beside the text is minor text, unless it has a link or stands outside the content", () => {
  const boxes = '<div><h3>Leitung</h3><p>Anna Berg</p></div><div><p>Ehrung</p><a href="/e">ansehen</a></div>';
  const html = `<main><div><h1>Gymnastik</h1>${paragraphs("a", "b", "c")}</div>${boxes}</main><div>Seit 1904</div>`;
  const { text, minorText } = page(html);
  expect(text).not.toContain("Anna");
  expect(minorText).toBe("Leitung\nAnna Berg");
});

test.each([
  ["<h1>03.05.2024: Fest</h1>", "/fest", "2024-05-03"],
  ['<meta property="article:published_time" content="2024-05-02T22:00:00.000Z">', "/fest", "2024-05-03"],
  [`<h1>Neues</h1><p>03.05.2024 ${prose("a")}</p>${paragraphs("b")}`, "/neues", "2024-05-03"],
  [
    `<h1>Neues</h1><p>03.05.2024 ${prose("a")}</p>${paragraphs(..."bcdefghijk")}<p>01.02.2024 ${prose("l")}</p>${paragraphs(..."mnopq")}`,
    "/neues",
    undefined,
  ],
  ["<h1>Fest</h1>", "/2024_05_03_fest.html", "2024-05-03"],
  ['<h1>Fest</h1><time datetime="2024-05-02T22:30:00Z">3. Mai 2024</time>', "/fest", "2024-05-03"],
  ["<h1>Impressum & Datenschutz</h1><p>3. Mai 2024</p>", "/?seite=3", undefined],
])("the date of page %#", (html, path, date) => {
  expect(page(html + paragraphs("a"), "", `https://garten.example${path}`).date).toBe(date);
});
