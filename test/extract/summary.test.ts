import { describe, expect, test } from "vitest";
import { opening, page, paragraphs, parse, prose } from "./pages.ts";

const SITE_NAME = '<meta property="og:site_name" content="Grüner Daumen">';

describe("the title", () => {
  test.each([
    ["Rosen | Grüner Daumen", SITE_NAME, "", "Rosen"],
    ["Grüner Daumen: Rosen", SITE_NAME, "", "Rosen"],
    ["Rosen | Gartenverein Nord", "", "", "Rosen"],
    ["Rosen - garten.example", "", "", "Rosen"],
    ["Rosen – Verein der Freunde", "", "<h1>Rosen</h1>", "Rosen"],
    ["Rosen – Verein der Freunde", "", "<header><h1>Verein der Freunde</h1></header><h2>Rosen</h2>", "Rosen"],
    ["Rosen – Verein der Freunde", "", "<header><h1>Verein der Freunde</h1></header>", "Rosen"],
    ["Verein der Freunde » Rosen", "", '<h1><a href="/">Verein der Freunde</a></h1>', "Rosen"],
    ["Rosen – Verein der Freunde", "", "<footer>© Verein der Freunde</footer>", "Rosen"],
    ["Startseite - Grüner Daumen", SITE_NAME, "<h1>Startseite</h1>", "Grüner Daumen"],
    ["Grüner Daumen", SITE_NAME, "<h1>Rosen</h1>", "Rosen"],
    ["Rosen – eine Liebe", "", "", "Rosen – eine Liebe"],
    ["Rosen: So geht der Schnitt", "", "<h1>Rosen</h1>", "Rosen: So geht der Schnitt"],
    ["Untitled Document", "", "<h2>Rosen</h2>", "Rosen"],
  ])("of <title>%s</title>%s%s is %s", (title, head, body, expected) => {
    expect(page(`${body}<p>Text.</p>`, `<title>${title}</title>${head}`).title).toBe(expected);
  });

  test("of a start page keeps the site's name", () => {
    const head = `<title>Grüner Daumen – Gärtnern seit 1920</title>${SITE_NAME}`;
    expect(page("Text.", head, "https://garten.example/").title).toBe("Grüner Daumen – Gärtnern seit 1920");
  });

  test("is missing, and never running text or a drawing's title, where a page has no other", () => {
    expect(page(`<svg><title>Icon</title></svg>${paragraphs("a")}`).title).toBe("");
    expect(page(`<h1>${prose("a").repeat(3)}`).title).toBe("");
  });

  test("is cut to 200 characters", () => {
    expect(page("x", `<title>${"Rosen ".repeat(100)}</title>`).title).toMatch(/^(?:Rosen ){32}Rosen…$/);
  });
});

describe("the opening", () => {
  test("starts with the first sentence, past title, breadcrumb, byline and date", () => {
    const preamble = "<p>Home › Garden › Roses</p><h1>Roses</h1><p>By Anna Berg</p><p>3 May 2024</p><p>Roses</p>";
    expect(opening(page(preamble + paragraphs("a"), "<title>Roses</title>").quotable)).toBe(prose("a"));
  });

  test("is long enough for the longest excerpt, and bounded", () => {
    const { length } = opening(page(paragraphs(..."abcdefghij")).quotable);
    expect(length).toBeGreaterThan(320);
    expect(length).toBeLessThanOrEqual(640);
  });

  test("of a page without sentences is what it lists", () => {
    expect(opening(page("<h1>Links</h1><ul><li>Roses<li>Tulips</ul>").quotable)).toBe("Roses Tulips");
  });

  test("leaves out data-nosnippet, whose words stay in the text", () => {
    const { text, quotable } = page(
      "<div data-nosnippet><p>Secret one.</p></div><p>Open <span data-nosnippet>secret</span> day.</p>",
    );
    expect(opening(quotable)).toBe("Open day.");
    expect(text).toBe("Secret one.\nOpen secret day.");
  });
});

describe("the description", () => {
  const described = (description, body = paragraphs("rose", "tulip")) =>
    page(body, `<title>Digging the rose bed</title><meta name="Description" content="${description}">`);

  test("is quotable where it is about the page", () => {
    expect(described("Why heavy soil is dug in autumn.").quotable.description).toBe("Why heavy soil is dug in autumn.");
  });

  test.each([
    "Digging the rose bed.",
    "Cheap insurance offers, compared daily.",
    "Welcome",
    "{{ page.autumn }} frost spring",
  ])("is kept but not quotable where it reads: %s", (description) =>
    expect(described(description)).toMatchObject({ description, quotable: { description: "" } }),
  );

  test("is not quotable where it copies text inside data-nosnippet", () => {
    const body = `<div data-nosnippet>${paragraphs("rose")}</div><p>Open.</p>`;
    expect(described("The rose bed is dug over in late autumn", body).quotable.description).toBe("");
  });
});

describe("the date", () => {
  test.each([
    '<meta property="article:published_time" content="2024-05-03T23:30:00+02:00">',
    '<script type="application/ld+json">{"@graph":[{"dateModified":"2025-01-01","datePublished":"2024-05-03"}]}</script>',
    '<time itemprop="datePublished" datetime="2024-05-03">Freitag</time>',
    '<time datetime="2024-05-03">vor einer Woche</time>',
    "<p>Veröffentlicht am 3. Mai 2024 von Anna</p>",
    "<p>May 3rd, 2024</p>",
    '<p class="byline">Anna Berg, Bonn, 03.05.24</p>',
  ])("is read from %s", (markup) => expect(page(`<h1>Rosen</h1>${markup}${paragraphs("a")}`).date).toBe("2024-05-03"));

  test.each([
    `<p>Oberdorf, 3.5.2024 – ${prose("a")}</p>`,
    `<p>3.5.2024 – ${prose("a")}</p>`,
    `<p>03.05.2024 Verein, Jugend</p>${paragraphs("a")}`,
    `<p>vendredi 3 mai 2024, par Anna</p>${paragraphs("a")}`,
    `${paragraphs(..."abcdefghijkl")}<p>Oberdorf, den 3. Mai 2024</p>`,
    `${paragraphs(..."abcdefghijkl")}<p>${prose("m")} (ab, 03.05.2024)</p>`,
  ])("is read where a reader sees it: %#", (text) => expect(page(`<h1>Rosen</h1>${text}`).date).toBe("2024-05-03"));

  test.each([
    ["/2024/05/03/rosen/", "2024-05-03"],
    ["/blog/2024-05-03-rosen/", "2024-05-03"],
    ["/texte/20240503-rosen.html", "2024-05-03"],
    ["/termine/2024-05-03-sommerfest/", undefined],
  ])("of the address %s is %s", (path, date) => {
    expect(page("Text.", "", `https://garten.example${path}`).date).toBe(date);
  });

  const STAMP = '<meta property="article:published_time" content="2024-05-02T22:30:00Z">';

  test.each([
    ["<p>3. Mai 2024</p>", "2024-05-03"],
    ["<p>9. Mai 2024</p>", "2024-05-02"],
    ["", "2024-05-02"],
  ])("of a page stamped 22:30 UTC that shows %j is %s", (line, date) => {
    expect(page(`<h1>Rosen</h1>${line}${paragraphs("a")}`, STAMP).date).toBe(date);
  });

  test.each([
    ["/seite-7/", "Impressum"],
    ["/about/", "Wer wir sind"],
    ["/ueber-uns.html", "Der Gartenverein"],
    ["/", "Gartenverein"],
  ])("of %s, titled %s, is none, whatever is stamped on it", (path, title) => {
    expect(page(`<h1>${title}</h1>${paragraphs("a")}`, STAMP, `https://garten.example${path}`).date).toBeUndefined();
  });

  test.each([
    "<p>Das Sommerfest ist am 3. Mai 2024.</p>",
    "<table><tr><td>03.05.2024</td><td>Sommerfest</td></tr></table>",
    `${paragraphs("a")}<p>12.07.2024</p><p>Sommerfest</p><p>13.08.2024</p><p>Ausflug</p><div class="footer">`,
    "<p>Updated 3 May 2024</p>",
    "<p>Anmeldeschluss: 03.05.2024</p>",
    "<p>Sommerfest am 3. Mai 2024</p>",
    '<meta property="article:published_time" content="2024-02-31">',
    '<div class="comments"><time datetime="2024-05-03">3 May 2024</time></div>',
  ])("is not read from %s", (markup) => expect(page(`<h1>Rosen</h1>${markup}${paragraphs("a")}`).date).toBeUndefined());
});

describe("the language", () => {
  const GERMAN = "Im Herbst graben wir das Beet um, damit der Frost den schweren Boden lockern kann.";

  test.each([
    ["en", GERMAN, "de"],
    ["de-DE", prose("rose"), "en"],
    ["", "Nous retournons la terre du jardin à la fin de l’automne.", "fr"],
    ["de", "Team", "de"],
    ["", "12345", "und"],
    ["cy", "Rydym yn palu'r ardd yn yr hydref er mwyn i'r rhew dorri'r pridd trwm.", "cy"],
  ])("of a page with lang=%j that reads %j is %s", (lang, text, expected) => {
    expect(parse(`<html lang="${lang}"><p>${text}</p>`).language).toBe(expected);
  });

  const NAMES = `João Gonçalves da Conceição, Sebastião Magalhães dos Santos, Conceição Simões de Araújo, Estêvão
    Guimarães Falcão, Inês Assunção das Neves, Cristóvão Brandão de Carvalho, Graça Loureiro do Nascimento, Simão
    Figueiredo Leitão, Amália Gusmão de Oliveira, Damião Pinheiro da Encarnação`;
  const STORY = `were the first to rent a plot on the hill behind the station. They cleared the brambles, dug a well and
    planted the pear trees that still shade the path. Most of them worked at the harbour during the week, and so the
    gardens were busiest on Sundays, when whole families walked up with baskets and stayed until dark. Their children
    later founded the club, which bought the land from the railway and built the hall where we meet today. Anyone who
    would like to see the old photographs is welcome to ask for the key at the shop on the corner.`;

  test.each(["en", ""])("of one paragraph that opens with foreign names is its own, with lang=%j", (lang) => {
    expect(parse(`<html lang="${lang}"><p>${NAMES} ${STORY}</p>`).language).toBe("en");
  });
});
