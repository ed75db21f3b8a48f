/** Real software gives articles, not machinery: what the crawler puts off, and what it must not lose by that. */
import { describe, expect, test } from "vitest";
import { wordsOf } from "../../pipeline/analysis/words.ts";
import { withWhatLinksSay } from "../../pipeline/catalog/links.ts";
import { inspectUrl } from "../../pipeline/crawl/inspect.ts";
import { createClient } from "../../pipeline/net/client.ts";
import { PUT_OFF } from "../../pipeline/policy/limits.ts";
import { createReader } from "../../pipeline/read/pool.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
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

describe("addresses that are put off", () => {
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
    // Two of the tools have a query, and the first address of their path says nothing about that.
    const learning = tools("").length * PUT_OFF.afterFromDifferentPages + 2;
    expect([it.indexed().length, useless(it).length, concerns(it)]).toEqual([
      NAMES.length + 1,
      learning + PUT_OFF.minTries,
      [],
    ]);
    expect(it.report().skipped["put-off"]).toBe(48 - learning - PUT_OFF.minTries);
    const tried = new Set(useless(it));
    for (const _week of numbered("", 8)) {
      await it.crawlAfter(7, { all: true });
      expect(useless(it)).toHaveLength(PUT_OFF.minTries);
      for (const address of useless(it)) tried.add(address);
    }
    expect(tried.size).toBe(48);
  });

  test("cost a large site a tenth of its requests", async () => {
    const posts = numbered("/post", 120);
    const it = await installation(
      serve((url) => {
        if (url === "/") return article("Start", { links: posts });
        return posts.includes(url) ? article(url, { links: [`${url}?action=history`] }) : hidden();
      }),
    );
    await it.crawl();
    expect([it.indexed().length, it.web.asked().filter((address) => address.includes("?")).length]).toEqual([121, 13]);
  });

  test.each([
    ["/kalender?monat=1&jahr=2027", (date) => `/kalender?monat=${date.getMonth() + 1}&jahr=${date.getFullYear()}`],
    ["/termine/2027-1/", (date) => `/termine/${date.getFullYear()}-${date.getMonth() + 1}/`],
    ["/calendar?d=0", (_, step) => `/calendar?d=${step}`],
  ])("the endless calendar at %s costs that share, and gives one entry", async (first, addressOf) => {
    let step = 0;
    function sheet() {
      const title = new Date(2027, step).toLocaleDateString("de", { month: "long", year: "numeric" });
      return page(title, { links: [addressOf(new Date(2027, ++step), step)] });
    }
    const it = await installation(
      serve((url) =>
        url === "/" ? article("Start", { links: [first] }) : /\.(txt|xml)$/.test(url) ? undefined : sheet(),
      ),
    );
    await it.crawl();
    expect(it.web.asked()).toHaveLength(2 + PUT_OFF.afterFromDifferentPages + PUT_OFF.minTries);
    await it.crawl();
    expect([it.web.asked().length, paths(it)]).toEqual([PUT_OFF.minTries, ["/", first]]);
  });

  test.each([
    ["/plan?kw=", 1, (week: number) => `Belegung in der KW ${week}`],
    ["/plan/ab/", 604_800, (time: number) => new Date(time * 1000).toLocaleDateString("de", { dateStyle: "full" })],
  ])("so does one at %s, where no date can be told, but a serial's parts are all read", async (path, step, titleAt) => {
    const it = await installation(
      serve((url) => {
        const number = Number(/-?\d+/.exec(url));
        if (url === "/") return article("Start", { links: [`${path}1`, "/roman/1"] });
        if (url.startsWith(path))
          return page(titleAt(number), { links: [path + (number + step), path + (number - step)] });
        return number > 0 && number <= 30 ? article(url, { links: [`/roman/${number + 1}`] }) : undefined;
      }),
    );
    await it.crawl();
    expect(paths(it).filter((address) => address.startsWith("/roman"))).toHaveLength(30);
    expect(paths(it).filter((address) => address.startsWith(path))).toHaveLength(5);
    expect(it.web.asked().filter((address) => address.includes(path)).length).toBeLessThan(30);
  });

  test("a calendar with a sheet for every day gives its events, and little else is asked for", async () => {
    const events = { "2027-1-16": "Neujahrsempfang", "2027-2-6": "Kinderfasching" };
    function sheet(url: string) {
      const [year, month, day] = (url.match(/\d+/g) ?? []).map(Number);
      const monthAt = (step: number) => {
        const date = new Date(year, month - 1 + step);
        return `/termine?monat=${date.getFullYear()}-${date.getMonth() + 1}`;
      };
      const title = new Date(year, month - 1, day ?? 1).toLocaleDateString("de", { dateStyle: "full" });
      const days = Array.from({ length: 28 }, (_, index) => `/termine?tag=${year}-${month}-${index + 1}`);
      const own = Object.entries(events).flatMap(([date, name]) =>
        `${date}-`.startsWith(`${url.split("=")[1]}-`) ? name : [],
      );
      const body = `<p>In dieser Zeit stehen die folgenden Termine in unserem Kalender: ${own.join(" ")}</p>`;
      return page(title, { body, links: day ? [monthAt(0)] : [monthAt(-1), monthAt(1), ...days] });
    }
    const it = await installation(
      serve((url) =>
        url === "/"
          ? article("Start", { links: ["/termine?monat=2027-1"] })
          : url.includes("?")
            ? sheet(url)
            : undefined,
      ),
    );
    await it.crawl();
    expect(it.web.asked().length).toBeLessThan(25);
    expect(paths(it)).toEqual(["/", "/termine?monat=2027-1", "/termine?monat=2027-2", "/termine?tag=2027-1-1"]);
  });

  test("a relative link that lengthens the path for ever costs that share", async () => {
    const it = await installation(
      serve((url) => (url.includes(".") ? undefined : page(`Pfad ${url}`, { links: ["mehr/"] }))),
    );
    await it.crawl();
    expect([it.indexed().length, it.web.asked().length]).toEqual([3, 3 + PUT_OFF.minTries]);
  });

  test("inspect says that an address is only put off, and for which shape", async () => {
    const it = await installation(serve(wiki));
    await it.crawl();
    it.web.routes["a.example/kirjaudu?paluu=Burg"] = article("Doch ein Artikel");
    const registry = loadRegistry(it.dataDir);
    await using client = createClient({ identity: registry.config, network: it.web.network, clock: it.clock });
    await using reader = createReader();
    expect(await inspectUrl(new URL("http://a.example/kirjaudu?paluu=Burg"), registry, client, reader)).toMatchObject({
      indexable: true,
      waiting: "put-off",
      notes: [expect.stringContaining("paluu=*")],
    });
  });

  test("monthly pages that differ only in their figures are no empty calendar", async () => {
    const months = Array.from({ length: 12 }, (_, index) => `/regen/2025-${index + 1}/`);
    const monthAt = (index: number) =>
      page("Niederschlag", {
        body: `<p>In diesem Monat sind ${100 + index} Liter gefallen.</p>`,
        links: months.slice(index + 1, index + 2),
      });
    const it = await installation(
      serve((url) =>
        url === "/"
          ? article("Start", { links: [months[0]] })
          : months.includes(url)
            ? monthAt(months.indexOf(url))
            : undefined,
      ),
    );
    await it.crawl();
    expect(it.indexed()).toHaveLength(13);
  });

  test("an endless chain of noindex pages costs that share", async () => {
    const it = await installation(
      serve((url) => (url === "/" ? article("Start", { links: ["/n"] }) : hidden([`${url}n`]))),
    );
    await it.crawl();
    expect(it.web.asked()).toHaveLength(1 + PUT_OFF.afterFromDifferentPages + PUT_OFF.minTries);
  });

  test("so do a hundred addresses of one page", async () => {
    const links = numbered("/l?farbe=", 100);
    const it = await installation(serve((url) => (url === "/" ? article("Start", { links }) : page("Liste"))));
    await it.crawl();
    expect(it.web.asked().length).toBeLessThan(20);
  });

  test("so does a relative link in the template, which leads to its page from one folder only", async () => {
    const folders = numbered("/", 30).map((_, index) => `/${"f".repeat(index + 1)}/`);
    const it = await installation(
      serve((url) => {
        if (url === "/") return article("Start", { links: ["kontakt.html", ...folders] });
        return [...folders, "/kontakt.html"].includes(url) ? article(url, { links: ["kontakt.html"] }) : undefined;
      }),
    );
    await it.crawl();
    const dead = it.web.asked().filter((address) => address.endsWith("f/kontakt.html"));
    expect([it.indexed().length, dead.length]).toEqual([32, PUT_OFF.after + 1 + PUT_OFF.minTries]);
  });

  test("so do a gallery's photos, of which the first are read before their template is known", async () => {
    const photos = numbered("/album/", 60);
    const photo = (url: string) => page(`Foto ${url.slice(7)}`, { body: "<p>Zum Vergrößern bitte klicken.</p>" });
    const it = await installation(
      serve((url) => (url === "/" ? article("Start", { links: photos }) : photos.includes(url) && photo(url)) || null),
    );
    await it.crawl();
    expect([paths(it), it.web.asked().length < 20]).toEqual([["/"], true]);
  });

  test("a list that has given articles keeps those between two long runs of duds", async () => {
    const posts = numbered("/artikel/", 36);
    const isReal = (url: string) => [0, 1, 16, 17, 18].includes(posts.indexOf(url));
    const it = await installation(
      serve((url) => (url === "/" ? article("Start", { links: posts }) : isReal(url) ? article(url) : hidden())),
    );
    await it.crawl();
    expect(it.indexed()).toHaveLength(6);
  });

  test("a month's reports are no calendar, nor is a diary whose days link to each other", async () => {
    const month = "/bericht.php?jahr=2024&monat=5";
    const [reports, days] = [numbered(`${month}&nr=`, 20), numbered("/tagebuch/2026-05-", 30).slice(10)];
    const it = await installation(
      serve((url) => {
        if (url === "/") return article("Start", { links: [month, days[0]] });
        if (days.includes(url)) return article(url, { links: days.slice(days.indexOf(url) + 1).slice(0, 1) });
        return url === month
          ? article("Mai", { links: reports })
          : reports.includes(url)
            ? page(`Bericht ${url}`)
            : undefined;
      }),
    );
    await it.crawl();
    expect(it.indexed()).toHaveLength(42);
  });

  test.each([
    ["copies", article("Start")],
    ["not found", page("Seite nicht gefunden", { body: "<p>Die gesuchte Seite existiert leider nicht.</p>" })],
  ])("pages at ?p=N are found behind twenty that are %s, and among them", async (_, dud) => {
    const links = numbered("/?p=", 60);
    const isReal = (index: number) => index >= 20 && index % 3 === 0;
    const it = await installation(
      serve((url) => (url === "/" ? article("Start", { links }) : isReal(links.indexOf(url)) ? article(url) : dud)),
    );
    await it.crawl();
    expect(it.indexed()).toHaveLength(14);
  });

  test("so are pages in the middle of a list of duds", async () => {
    const links = numbered("/index.php?id=", 60);
    const isReal = (url: string) => links.slice(15, 30).includes(url);
    const it = await installation(
      serve((url) => (url === "/" ? article("Start", { links }) : isReal(url) ? article(url) : hidden())),
    );
    await it.crawl();
    expect(it.indexed()).toHaveLength(16);
  });

  test("a page that is only linked with a parameter is found, though elsewhere that parameter gives copies", async () => {
    const known = numbered("/seite-", 20);
    const links = [...known, ...known.toSpliced(11, 0, "/protokolle").map((path) => `${path}?L=1`)];
    const it = await installation(
      serve((url) => {
        if (url === "/") return article("Start", { links });
        return links.includes(url) ? article(url.split("?")[0]) : undefined;
      }),
    );
    await it.crawl();
    expect([it.indexed().length, it.report().skipped["put-off"] > 0]).toEqual([22, true]);
  });

  test.each([500, 101])(
    "after a relaunch, the same texts are found at their new addresses in one crawl (limit %d)",
    async (limit) => {
      const siteAt = (folder: string) =>
        serve((url) => {
          if (url === "/") return article("Start", { links: numbered(folder, 100) });
          return url.startsWith(folder) ? article(`Text ${url.slice(folder.length)}`) : undefined;
        });
      const it = await installation(siteAt("/alt/"), limited(limit));
      await it.crawl();
      Object.assign(it.web.routes, siteAt("/neu/"));
      await it.crawlAfter(7);
      expect(paths(it)).toEqual(["/", ...numbered("/neu/", 100).sort()]);
    },
  );

  test("products that are only linked with a sort order are found, and a list's sort orders get no entry", async () => {
    const products = numbered("/produkt?nr=", 12).map((address) => `${address}&sort=name`);
    const orders = NAMES.map((name) => `/liste?sort=${encodeURI(name)}`);
    const list = (first: number) =>
      page("Liste", {
        body: `<p>Wir führen ${[...NAMES.slice(first), ...NAMES.slice(0, first)].join(" und ")}.</p>`,
        links: [...products, ...orders],
      });
    const it = await installation(
      serve((url) => {
        if (url === "/") return article("Start", { links: ["/liste"] });
        return url.startsWith("/liste")
          ? list(orders.indexOf(encodeURI(url)) + 1)
          : products.includes(url)
            ? article(url)
            : undefined;
      }),
    );
    await it.crawl();
    expect(paths(it)).toEqual(["/", "/liste", ...products.sort()]);
    expect(it.web.asked().filter((address) => address.includes("liste?"))).toHaveLength(PUT_OFF.minTries);
  });

  test("are asked for again once one of them gives an entry", async () => {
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
    ["are put off where the sitemap has their posts", true, PUT_OFF.after + PUT_OFF.minTries],
    ["are all read where it has not", false, 16],
  ])("monthly archives %s", async (_, hasSitemap, read) => {
    const posts = NAMES.map((name) => `/${encodeURI(name)}`);
    const months = posts.map((_, index) => `/${2010 + index}/05/`);
    const it = await installation({
      "a.example/": article("Start", { links: months }),
      "a.example/sitemap.xml": hasSitemap ? sitemap(...posts) : { status: 404 },
      ...Object.fromEntries(
        months.map((month, index) => [`a.example${month}`, listPage("date", "Archiv", [posts[index]])]),
      ),
      ...Object.fromEntries(posts.map((post) => [`a.example${post}`, article(post)])),
    });
    await it.crawl();
    expect([it.indexed().length, it.web.asked().filter((address) => address.includes("/05/")).length]).toEqual([
      17,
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
