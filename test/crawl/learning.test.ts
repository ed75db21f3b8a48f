/** Real software gives articles, not machinery: what the crawler stops asking for, and what it must not lose by that. */
import { describe, expect, test } from "vitest";
import { wordsOf } from "../../pipeline/analysis/words.ts";
import { withWhatLinksSay } from "../../pipeline/catalog/links.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";
import { article, canonical, concerns, limited, numbered, paths, robots, sitemap } from "./helpers.ts";

const NAMES =
  "Rathaus Markt Kirche Bahnhof Mühle Burg Park Freibad Schule Turm Friedhof Mauer Brauerei Ziegelei Post Kino".split(
    " ",
  );
const hidden = (links: string[] = []) => page("Werkzeug", { head: robots("noindex"), links });
const serve = (pageAt: (url: string) => unknown) => ({
  "a.example/*": ({ url }) => pageAt(decodeURI(url)) ?? { status: 404 },
});

function listPage(kind: string, title: string, posts: string[], links: string[] = []) {
  const teasers = posts.map(
    (href) => `<article><h2><a href="${href}">Beitrag ${href}</a></h2><p>So beginnt der Beitrag …</p></article>`,
  );
  return page(title, { body: teasers.join(""), links }).replace(
    "<body>",
    `<body class="archive ${kind} wp-custom-logo">`,
  );
}

describe("addresses that yield nothing", () => {
  const tools = (name: string) => [
    `/w/Erityinen:Linkit/${name}`,
    `/w?toiminto=tiedot&sivu=${name}`,
    `/kirjaudu?paluu=${name}`,
  ];
  function wiki(url: string, tool = hidden) {
    if (url === "/") return article("Start", { links: [`/w/${NAMES[0]}`] });
    const index = NAMES.indexOf(url.slice("/w/".length));
    if (index >= 0)
      return article(NAMES[index], {
        links: [...tools(NAMES[index]), ...NAMES.slice(index + 1, index + 2).map((next) => `/w/${next}`)],
      });
    const about = NAMES.find((name) => tools(name).includes(url));
    return about && tool(["/", `/w/${about}`]);
  }
  const useless = (it) => it.web.asked().filter((address) => /Linkit|\?/.test(address));

  test("are learned in any language, cost no article, and do not make the site full", async () => {
    const it = await installation(serve(wiki), limited(NAMES.length + 2));
    await it.crawl();
    expect([it.indexed().length, useless(it).length, concerns(it)]).toEqual([NAMES.length + 1, 9, []]);
    await it.crawlAfter(7, { all: true });
    expect(useless(it)).toHaveLength(3);
    for (const _week of numbered("", 8)) {
      await it.crawlAfter(7, { all: true });
      expect(useless(it).length).toBeLessThanOrEqual(9);
    }
    expect(it.report().skipped.noindex).toBeLessThanOrEqual(18);
  });

  test("are asked for again once a sample of them yields something", async () => {
    const it = await installation(serve(wiki));
    await it.crawl();
    Object.assign(
      it.web.routes,
      serve((url) => (url.includes("Linkit") ? article(url) : wiki(url))),
    );
    await it.crawlAfter(7);
    expect(paths(it).filter((path) => path.includes("Linkit"))).toHaveLength(NAMES.length);
  });

  test.each([
    ["missing", { status: 404 }],
    ["noindex", hidden()],
    ["behind a login", { status: 401 }],
  ])("a list whose first dozen articles are %s keeps the others", async (_, first) => {
    const posts = numbered("/artikel/", 30);
    const it = await installation(
      serve((url) =>
        url === "/"
          ? article("Start", { links: posts })
          : posts.indexOf(url) >= 12
            ? article(url)
            : posts.includes(url)
              ? first
              : undefined,
      ),
    );
    await it.crawl();
    expect(it.indexed()).toHaveLength(19);
  });

  test("numbered pages that are noindex are followed as far as they lead to posts", async () => {
    const numberedPage = (number: number) =>
      hidden([`/post-${"x".repeat(number)}`, ...(number < 15 ? [`/seite/${number + 1}`] : [])]);
    const it = await installation(
      serve((url) =>
        url === "/"
          ? article("Start", { links: ["/seite/1"] })
          : url.startsWith("/seite/")
            ? numberedPage(Number(url.slice(7)))
            : url.startsWith("/post")
              ? article(url)
              : undefined,
      ),
    );
    await it.crawl();
    expect(it.indexed()).toHaveLength(16);
  });

  test.each([
    ["are given up where the sitemap has their posts", true, 4],
    ["are all read where it has not", false, 12],
  ])("monthly archives %s", async (_, hasSitemap, read) => {
    const posts = NAMES.slice(0, 12).map((name) => `/${encodeURI(name)}`);
    const months = posts.map((_, index) => `/2026/${String(index + 1).padStart(2, "0")}/`);
    const it = await installation({
      "a.example/": article("Start", { links: months }),
      "a.example/sitemap.xml": hasSitemap ? sitemap(...posts) : { status: 404 },
      ...Object.fromEntries(
        months.map((month, index) => [`a.example${month}`, listPage("date", "Archiv", [posts[index]])]),
      ),
      ...Object.fromEntries(posts.map((post) => [`a.example${post}`, article(post)])),
    });
    await it.crawl();
    expect([it.indexed().length, it.web.asked().filter((address) => address.includes("2026")).length]).toEqual([
      13,
      read,
    ]);
  });
});

describe("labels", () => {
  const foundBy = (it, word: string) =>
    withWhatLinksSay(it.records(), undefined).flatMap(({ url, entry }) =>
      entry && wordsOf(entry.words).includes(word) ? new URL(url).pathname : [],
    );

  test("a category's name finds its posts, for as long as it lists them", async () => {
    const category = (...posts: string[]) => listPage("category", "Kategorie: Leichtathletik", posts, ["/kontakt"]);
    const it = await installation({
      "a.example/": article("Start", { links: ["/category/leichtathletik/"] }),
      "a.example/category/leichtathletik/": category("/lauf", "/sprung"),
      ...Object.fromEntries(["lauf", "sprung", "kontakt"].map((name) => [`a.example/${name}`, article(name)])),
    });
    for (const all of [false, true]) {
      await it.crawl({ all });
      expect([paths(it), foundBy(it, "leichtathletik")]).toEqual([
        ["/", "/kontakt", "/lauf", "/sprung"],
        ["/lauf", "/sprung"],
      ]);
    }
    it.web.routes["a.example/category/leichtathletik/"] = category("/lauf");
    await it.crawl({ all: true });
    expect(foundBy(it, "leichtathletik")).toEqual(["/lauf"]);
  });

  test("a wiki redirect's name finds its target", async () => {
    const note =
      '<span class="mw-redirectedfrom">(Weitergeleitet von <a href="/index.php?title=Schwimmbad&amp;redirect=no" class="mw-redirect">Schwimmbad</a>)</span>';
    const it = await installation({
      "a.example/": article("Start", { links: ["/wiki/Schwimmbad"] }),
      "a.example/wiki/Schwimmbad": article("Freibad", { head: canonical("/wiki/Freibad") }).replace(
        "</h1>",
        `</h1><div id="contentSub">${note}</div>`,
      ),
      "a.example/wiki/Freibad": article("Freibad"),
    });
    await it.crawl();
    expect([paths(it), foundBy(it, "schwimmbad")]).toEqual([["/", "/wiki/Freibad"], ["/wiki/Freibad"]]);
  });
});

describe("languages", () => {
  const LANGUAGES = ["en", "fr", "ja", "de"];
  const ENGLISH =
    "<p>This page of the manual explains in a whole sentence how the server is set up and what you have to do.</p>";
  function manual(url: string) {
    const [, language = "en", name = ""] = /^\/(?:(\w\w)\/(\w*))?$/.exec(url) ?? [undefined, "none"];
    if (!LANGUAGES.includes(language)) return undefined;
    const links = [...numbered(`/${language}/p`, 12), ...LANGUAGES.map((other) => `/${other}/${name}`)];
    return language === "de"
      ? article(url, { links })
      : page(url, { links, body: ENGLISH }).replace('lang="de"', `lang="${language}"`);
  }
  const counts = (it) =>
    LANGUAGES.map((language) => paths(it).filter((path) => path.startsWith(`/${language}/`)).length);

  test("a site's pages go to the installation's languages first, in their order", async () => {
    const it = await installation(serve(manual), limited(20));
    await it.crawl();
    expect(counts(it)).toEqual([6, 0, 0, 13]);
  });

  test("a full site gives up other languages for them, once", async () => {
    const it = await installation(
      serve((url) => manual(url)?.replace(/href="\/de\/\w*"/g, "")),
      limited(14),
    );
    await it.crawl();
    Object.assign(it.web.routes, serve(manual));
    await it.crawlAfter(7);
    expect(counts(it)).toEqual([0, 0, 0, 13]);
    await it.crawlAfter(7);
    expect(it.report()).toMatchObject({ new: 0, erased: 0 });
  });
});
