import { expect, test } from "vitest";
import { menu, paragraphs, parse } from "./pages.ts";

const ARTICLE = paragraphs("a", "b", "c", "d", "e");
const BANNER = '<div id="cookie-notice"><p>Wir verwenden Cookies.</p><button>Alle akzeptieren</button></div>';
const APP = '<div id="root"></div><script src="app.js"></script>';

test.each([
  ["challenge", "<title>Just a moment...</title><noscript>Enable JavaScript and cookies to continue</noscript>"],
  ["challenge", "<title>Making sure you're not a bot!</title><h1>Making sure you're not a bot!</h1><p>Loading...</p>"],
  ["challenge", '<title>Moment</title><script id="anubis_challenge" type="application/json">{}</script><p>Lädt</p>'],
  ["challenge", "<title>Sicherheitsprüfung</title><p>Bitte bestätigen Sie, dass Sie ein Mensch sind.</p>"],
  ["challenge", '<iframe src="/_Incapsula_Resource?x=1"></iframe>'],
  ["soft-404", "<title>404 Not Found</title><h1>Not Found</h1><p>The requested URL was not found on this server.</p>"],
  ["soft-404", `<title>Garten</title><nav>${menu("Menü")}</nav><h1>Seite nicht gefunden</h1><p>Zur Startseite.</p>`],
  ["soft-404", "<title>Fehler 404 | Garten</title><h2>Hoppla</h2><p>Diese Seite gibt es leider nicht.</p>"],
  ["soft-404", "<title>Garten</title><p>Die angeforderte Seite wurde nicht gefunden.</p>"],
  ["soft-404", "<h1>Oops! That page can’t be found.</h1><p>Maybe try a search?</p>"],
  ["soft-404", `<body class="error404">${ARTICLE}`],
  ["consent-wall", `<title>Zeitung</title>${BANNER}`],
  ["consent-wall", `<nav>${menu("Menü")}</nav>${BANNER}<footer>Impressum</footer>`],
  [
    "consent-wall",
    "<h1>We value your privacy</h1><p>We and our partners store cookies on your device.</p><button>Accept all</button>",
  ],
  [
    "consent-wall",
    '<h1>Bevor Sie fortfahren</h1><p>Wir verwenden Cookies und Daten.</p><form><input type="submit" value="Zustimmen"></form>',
  ],
  ["needs-javascript", `<title>App</title><noscript>You need to enable JavaScript to run this app.</noscript>${APP}`],
  ["needs-javascript", `<title>App</title><meta name="description" content="Our new garden app">${APP}`],
  ["needs-javascript", '<div id="app">Loading…</div><script src="app.js"></script>'],
  ["navigation", `<nav>${menu("Verein")}</nav>`],
  ["empty", ""],
  ["empty", '<h1>Warenkorb</h1><p>Dein Warenkorb ist derzeit leer.</p><a href="/shop">Zurück zum Shop</a>'],
  ["empty", "<h1>Kasse</h1><p>Es befinden sich keine Artikel im Warenkorb.</p>"],
  ["empty", "<h1>Suche</h1><p>Ihre Suche ergab keine Treffer.</p>"],
  ["empty", '<title>Foto</title><img src="a.jpg">'],
  ["archive", `<body class="archive category category-rosen">${ARTICLE}`],
  ["archive", `<body class="search search-results">${ARTICLE}`],
  ["archive", `<body class="attachment single single-attachment">${ARTICLE}`],
  ["archive", `<body class="home blog paged paged-2">${ARTICLE}`],
])("%s: %s", (obstacle, html) => expect(parse(html).obstacle).toBe(obstacle));

test.each([
  ["one sentence", "<title>Hallo</title><p>Wir sind da.</p>"],
  [
    "a plan for maintenance",
    "<h1>Heizung</h1><p>Auf dieser Seite steht der Plan für die Wartung der Heizung im Keller.</p>",
  ],
  ["a postponed party", "<h1>Fest</h1><p>Das Sommerfest ist verschoben.</p><p>Diese Seite ist noch im Aufbau.</p>"],
  ["a closed pool", "<h1>Wartungsarbeiten</h1><p>Das Hallenbad bleibt zu, wir bitten um Verständnis.</p>"],
  ["a move", "<h1>Umzug</h1><p>Die Adresse in der Mühlgasse gibt es nicht mehr, wir proben im Pfarrheim.</p>"],
  [
    "a picture beside a login box",
    '<div><form><label>Passwort</label><input type="password"></form></div><div><h1>Mannschaft</h1><img src="a.jpg"></div>',
  ],
  [
    "an archive that people can visit",
    '<h1>Archiv</h1><p>Unser Vereinsarchiv im alten Rathaus ist dienstags von 16 bis 18 Uhr offen.</p><ul><li><a href="/2020/05/fest">Fest der Chöre</a></li></ul>',
  ],
  ["a heading and links", `<h1>Links</h1>${menu("Verein")}`],
  ["a title and links", `<title>Downloads</title>${menu("Formular")}`],
  [
    "a frameset with a description",
    '<meta name="description" content="Unser Verein"><frameset><frame src="a.html"></frameset>',
  ],
  ["a sentence beside a cookie banner", `<p>Wir sind da.</p>${BANNER}`],
  ["a heading and a picture beside a cookie banner", `<h1>Fotos</h1><img src="a.jpg">${BANNER}`],
  [
    "a sentence beside a script's mount point",
    `<p>Wir sind da.</p><noscript>Please enable JavaScript.</noscript>${APP}`,
  ],
  ["a site's cookie policy", `<h1>Cookies</h1><p>We use cookies to remember your basket.</p>${BANNER}`],
  ["a recipe for cookies", "<h1>Our cookies</h1><p>We bake our cookies with oats and honey.</p>"],
  ["a long article on a status code", `<title>404 Not Found</title><h1>404 Not Found</h1>${ARTICLE}`],
  [
    "a short one",
    "<title>Error 404 – what it means</title><h1>Error 404 – what it means</h1><p>The page was not found.</p>",
  ],
  ["a room", "<title>404</title><h1>404</h1><p>Seminarraum im vierten Stock.</p>"],
  ["a note on captchas", "<title>On captchas</title><p>Sites ask you to verify you are human too often.</p>"],
  ["a poem", "<title>Just a moment</title><p>The light falls on the lawn.</p>"],
  ["a contest", '<h1>Bean challenge</h1><p>Join in.</p><form id="challenge-form"><input></form>'],
  [
    "a page that a bot shield let through",
    '<p>Wir sind da.</p><script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>',
  ],
  ["a blog's home", `<body class="home blog">${ARTICLE}`],
  [
    "a shop's catalogue",
    `<meta name="generator" content="WordPress 6"><body class="archive tax-product_cat">${ARTICLE}`,
  ],
  ["a town's archive", `<body class="archive">${ARTICLE}`],
])("no obstacle: %s", (_, html) => expect(parse(html).obstacle).toBeUndefined());

test("a page with an obstacle still gives its text", () => {
  expect(parse(BANNER)).toMatchObject({ obstacle: "consent-wall", text: "Wir verwenden Cookies.\nAlle akzeptieren" });
});
