import { describe, expect, test } from "vitest";
import { menu, opening, page, paragraphs, parse, times } from "./pages.ts";

const GERMAN = "Der neue Radweg am Rathaus ist seit gestern gesperrt, weil dort die Leitungen erneuert werden.";

describe("a message in a mail archive", () => {
  const SUBJECT = "<title>Re: [Rad] Sperrung</title><h1>Re: [Rad] Sperrung</h1>";
  const BODY = `Hallo zusammen,\n\nAm Montag schrieb Anna:\n&gt; Weiß jemand mehr?\n\n${GERMAN}\n-- \nBernd`;
  const HEADERS = {
    To: "Liste",
    Subject: "Re: [Rad] Sperrung",
    From: "Bernd",
    Date: "Wed, 14 Jan 2026 09:00:00 +0100",
  };
  const headers = (format) => Object.entries(HEADERS).map(format).join("");
  const NEXT = '<ul><li>Next by Date: <a href="3.html">dropnext</a></li></ul>';

  test.each([
    [
      "a list of headers",
      `${SUBJECT}<ul>${headers(([k, v]) => `<li><em>${k}</em>: ${v}</li>`)}</ul><pre>${BODY}</pre>${NEXT}`,
    ],
    [
      "headers that only line breaks separate",
      `${SUBJECT}<address>${headers(([k, v]) => `<dfn>${k}</dfn>: ${v}<br>`)}</address><pre>${BODY}</pre>${NEXT}`,
    ],
    [
      "a table of headers",
      `${SUBJECT}<table>${headers(([k, v]) => `<tr><th>${k}:<td>${v}`)}</table><pre>${BODY}</pre>`,
    ],
    [
      "headers in the body's pre",
      `${SUBJECT}<pre>${headers(([k, v]) => `${k}: ${v}\n`)}\n${BODY}</pre><pre>dropnext</pre>`,
    ],
    [
      "no headers",
      `${SUBJECT}<b>Bernd</b><br><i>Mi Jan 14 09:00:00 CET 2026</i><ul><li>Nächste Nachricht (dieses Threads): <a href="3.html">dropnext</a>
      <li><b>Nachrichten sortiert nach:</b> <a href="date.html">[ Datum ]</a></ul><hr><pre>${BODY}</pre><hr>${NEXT}`,
    ],
  ])("with %s gives the language, date and words of its sender", (_, html) => {
    const { language, date, quotable, text } = parse(html);
    expect({ language, date, opening: opening(quotable) }).toEqual({
      language: "de",
      date: "2026-01-14",
      opening: GERMAN,
    });
    expect(text).not.toMatch(/dropnext|Subject/);
  });

  test("an article that quotes a message keeps its own text", () => {
    const quote = `<pre>${headers(([k, v]) => `${k}: ${v}\n`)}</pre>`;
    expect(page(`<h1>Post</h1>${paragraphs("before")}${quote}`, "<title>Post</title>").text).toContain("before");
  });
});

describe("a wiki", () => {
  const WIKI = '<meta name="generator" content="SomeWiki">';

  test.each([
    "Diese Seite wurde zuletzt am 1. März 2026 um 10:00 Uhr bearbeitet.",
    "wissen/rathaus.txt · Zuletzt geändert: 2026/03/01 20:26 von admin",
    "Last edited Sun Mar 1 12:55:58 2026",
    '<span id="footer-info-lastmod">Ostatnia edycja: 01.03.2026</span>',
  ])("dates a page by %s, and other software does not", (line) => {
    const body = `<h1>Rathaus</h1>${paragraphs("a")}<footer>${line}</footer>`;
    expect([page(body, WIKI).date, page(body).date]).toEqual(["2026-03-01", undefined]);
  });

  test("a redirect's stub is not indexed, and names its target", () => {
    const stub = '<h1>Schwimmbad</h1><p>Weiterleitung nach:</p><ul><li><a href="/Freibad">Freibad</a></li></ul>';
    expect(page(stub, WIKI)).toMatchObject({
      obstacle: "navigation",
      labelled: { label: "Schwimmbad", pages: ["https://garten.example/Freibad"] },
    });
  });

  test("a page shown under a redirect's address gets that name", () => {
    const notice = '<div>(Weitergeleitet von <a href="/?title=Schwimmbad&redirect=no">Schwimmbad</a>)</div>';
    expect(
      page(`<h1>Freibad</h1>${notice}${paragraphs("a")}`, `${WIKI}<link rel="canonical" href="/Freibad">`),
    ).toMatchObject({
      obstacle: undefined,
      labelled: { label: "Schwimmbad", pages: ["https://garten.example/Freibad"] },
    });
  });
});

test.each([
  ["/doku.php?id=wissen:rathaus", "wissen:rathaus [Feuerwehr]", "<h1>Einsatzplan Rathaus</h1>", "Einsatzplan Rathaus"],
  ["/start", "start [Feuerwehr]", "<h1>Unsere Wehr</h1>", "Unsere Wehr"],
  ["/a", "Einsatzplan [Feuerwehr]", "<h1>Einsatzplan</h1>", "Einsatzplan"],
  ["/a", "Jahresbericht [Entwurf]", "", "Jahresbericht [Entwurf]"],
  ["/a.htm", "Neue Seite 1", "<font size=5>Chronik</font><br><br>", "Chronik"],
  ["/a.htm", "Unbenanntes Dokument", "<p><b>Chronik</b></p>", "Chronik"],
  ["/seite_2.htm", "seite_2.htm", "<h2>Chronik</h2>", "Chronik"],
  ["/chronik.htm", "Schützenverein Tell", "<h2>Chronik</h2>", "Chronik"],
  ["/a.htm", "Unsere Geschichte", "<h2>Die Anfänge</h2>", "Unsere Geschichte"],
])("%s, titled %s above %j, is called %s", (path, title, heading, expected) => {
  expect(page(heading + paragraphs("a"), `<title>${title}</title>`, `https://tell.example${path}`).title).toBe(
    expected,
  );
});

const PASSWORD = '<form><label>Passwort</label><input type="password"><input type="submit"></form>';
const WARNING = "<br><b>Warning</b>: Undefined variable $x in <b>/var/www/index.php</b> on line <b>3</b><br>";
const FATAL =
  "<br><b>Fatal error</b>: Uncaught Error: x in /a.php:3\nStack trace:\n#0 {main}\n thrown in <b>/a.php</b> on line <b>3</b><br>";
const NAV = `<nav>${menu("Verein")}</nav>`;
const framed = (target) => times(4, (n) => `<a ${target} href="${n}.htm">Thema ${n}</a><br>`);

test.each([
  ["login-form", `${NAV}<article><h1>Protokolle</h1><p>Dieser Inhalt ist passwortgeschützt.</p>${PASSWORD}</article>`],
  ["login-form", `<main><h1>Espace membres</h1><p>Ce contenu est protégé par un mot de passe.</p>${PASSWORD}</main>`],
  ["login-form", `<h1>Vorstand</h1>${PASSWORD}`],
  ["login-form", PASSWORD],
  ["login-form", "<h1>Passwort vergessen</h1><form><p>Bitte geben Sie Ihre Adresse ein.</p><input></form>"],
  ["error-page", `${NAV}<h1>Zugriff verweigert</h1><p>Sie haben keine Berechtigung, diese Seite zu sehen.</p>`],
  ["soft-404", "<h1>Dieses Thema existiert noch nicht</h1><p>Sie können es über den Knopf anlegen.</p>"],
  ["error-page", FATAL],
  ["error-page", `${NAV}<h1>Termine</h1>${WARNING}${FATAL}`],
  ["error-page", "Parse error: syntax error, unexpected end of file in /var/www/a.php on line 12"],
  ["error-page", "<h1>Error establishing a database connection</h1>"],
  ["error-page", "<p>Es gab einen kritischen Fehler auf deiner Website.</p>"],
  ["error-page", "<title>Wartung</title><h1>Wartungsarbeiten</h1><p>Wir sind bald wieder für Sie da.</p>"],
  ["error-page", `${NAV}<p>Unsere Website ist wegen Wartungsarbeiten vorübergehend nicht erreichbar.</p>`],
  ["error-page", "<p>Wegen Wartungsarbeiten vorübergehend geschlossen.</p>"],
  ["error-page", "<h1>We’ll be back soon!</h1><p>We’re performing some maintenance at the moment.</p>"],
  ["error-page", "<h1>503 Service Unavailable</h1>"],
  ["navigation", `<title>Tell</title>${framed('target="main"')}`],
  ["navigation", `<base target="inhalt">${framed("")}`],
  ["navigation", `<title>Index of /2025</title><h1>Index of /2025</h1>${framed("")}`],
])("%s: %s", (obstacle, html) => expect(parse(html).obstacle).toBe(obstacle));

test.each([
  ["a login box in the sidebar", `<main><h1>Kontakt</h1><p>Am Sportplatz 3.</p></main><aside>${PASSWORD}</aside>`],
  [
    "a login box in a table's column",
    `<table><tr><td>${PASSWORD}<td><h1>Kontakt</h1><p>Wir sind am Sportplatz 3 zu finden.</p></table>`,
  ],
  ["an article above a login form", `<main><h1>Rosen</h1>${paragraphs("a", "b", "c")}${PASSWORD}</main>`],
  [
    "the maintenance of a pool",
    "<h1>Wartungsarbeiten</h1><p>Das Hallenbad bleibt wegen Wartungsarbeiten geschlossen.</p>",
  ],
  [
    "a post that announces an outage",
    "<h1>Wartung</h1><p>3. Mai 2024</p><p>Die Website ist am Montag nicht erreichbar.</p>",
  ],
  ["a firm that offers maintenance", `${NAV}<h1>Wartung</h1><p>Wir übernehmen die Wartung Ihrer Heizung.</p>`],
  ["an article about an error", `<h1>Hilfe</h1>${paragraphs("a")}<pre>${FATAL}</pre>`],
  ["links that open a new window", `<title>Links</title>${framed('target="_blank"')}`],
])("no obstacle: %s", (_, html) => expect(parse(html).obstacle).toBeUndefined());

test("a warning above a page that works is left out of its text", () => {
  expect(parse(`${WARNING}<!doctype html><title>Rosen</title><h1>Rosen</h1><p>Wir sind da.</p>`)).toMatchObject({
    obstacle: undefined,
    text: "Rosen\nWir sind da.",
  });
});

test("a footnote mark is no part of its word, and an index or exponent is", () => {
  const marked =
    "Haushaltsplan<sup>2</sup> 2025<sup><a href=#f>1</a></sup> CO<sub>2</sub> m<sup>2</sup> 101<sup>st</sup>";
  expect(page(marked).text).toBe("Haushaltsplan 2 2025 1 CO2 m2 101st");
});
