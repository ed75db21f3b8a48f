import { describe, expect, test } from "vitest";
import { engine, numbered, site } from "./fixture.ts";

const mainPages = [{ url: "https://tv-erlenbrueck.example/vorstand", title: "Vorstand" }];
const { ask, find } = await engine(
  site(
    "tv-erlenbrueck.example",
    {
      "": { title: "Turnverein Erlenbrück", excerpt: "Sport für alle." },
      vorstand: { title: "Vorstand", text: "Wir sind fünf" },
      ...numbered(12, { title: "Turnverein Erlenbrück feiert", text: "Der Vorstand des TV Erlenbrück ".repeat(3) }),
    },
    { name: "Turnverein Erlenbrück e. V.", description: "Turnen seit 1920.", mainPages },
  ),
  site(
    "tennis.example",
    { "": { title: "Tennisclub Grün-Weiß Auental" }, v: { title: "Vorstand" } },
    { name: "Tennisclub Grün-Weiß Auental" },
  ),
  site("honig.example", { "": { title: "Imkerverein" }, termine: { title: "Termine" } }, { name: "Imkerverein" }),
  site("noten.example", { "": { title: "Musikschule" }, p: "Gebühren" }, { name: "Musikschule" }),
  site("sv.example", { "": "Musik in der Schule, wir geben Uhren aus. Gebühren. Grün ist die Wiese." }),
);
const named = async (query, options) =>
  (await ask(query, options)).results.filter(({ isNamed }) => isNamed).map(({ site }) => site.id);

describe("a word of a site's name or host", () => {
  test.each(["tv erlenbrück vorstand", "Vorstand Turnverein", "Erlenbrücker Vorstand"])(
    "counts nothing in titles and texts, so the other words of %s choose the page",
    async (query) => {
      expect((await find(query))[0]).toBe("tv-erlenbrueck/vorstand");
    },
  );

  test("may be typed in pieces, or be a part of the name", async () => {
    expect((await find("Imker Verein Termine"))[0]).toBe("honig/termine");
    expect((await ask("Imker Termine")).results[0]).toMatchObject({
      url: "https://honig.example/termine",
      missing: [],
    });
  });

  test("is not taken apart", async () => {
    const [first, ...others] = (await ask("Musikschule Gebühren")).results;
    expect(first.url).toBe("https://noten.example/p");
    expect(others.find(({ site }) => site.id === "sv.example").missing).toEqual(["Musikschule"]);
  });

  test("counts when it was mistyped or is unfinished", async () => {
    expect(await ask("Imkerverien Termine")).toMatchObject({
      corrected: "Imkerverein Termine",
      results: [{ missing: [] }, {}],
    });
    expect((await find("Termine Imkerver", { typing: true }))[0]).toBe("honig/termine");
  });
});

describe("a query that names a site", () => {
  test.each(["Turnverein Erlenbrück", "erlenbrück", "tv erlenbrueck", "Erlenbrük"])(
    "%s shows it first",
    async (query) => {
      const [first] = (await ask(query)).results;
      expect(first).toMatchObject({ isNamed: true, site: { description: "Turnen seit 1920.", mainPages } });
    },
  );

  test("may be unfinished", async () => {
    expect(await named("Imkerv", { typing: true })).toEqual(["honig.example"]);
  });

  test.each(["grün", "Erlenbrück Vorstand", "Verein"])("is not %s", async (query) => {
    expect(await named(query)).toEqual([]);
  });

  test("passes the filters like any other", async () => {
    expect(await named("Imkerverein -site:honig.example")).toEqual([]);
  });
});

describe("variety", () => {
  const hosts = (pages) => pages.map((page) => page[0]).join("");
  const strong = (text) => ({ title: text, text });

  test("a site's further results give way to nearly as good ones, but not to much worse ones", async () => {
    const { find } = await engine(
      site("alpha.example", numbered(12, strong("Quitte"))),
      site("beta.example", {
        p: { title: "Quitte", text: "Quitte ".concat("und ".repeat(31), "so ".repeat(31), "fort ".repeat(31)) },
      }),
      site("c.example", { p: "Quitte" }),
    );
    expect(hosts(await find("Quitte"))).toMatch(/^a{1,5}ba+$/);
  });

  test("a page with all words never stands behind one that lacks a word because of its site", async () => {
    const { ask } = await engine(
      site("a.example", numbered(8, "Apfel Birne Quitte")),
      site("b.example", { ...numbered(30, "Quitte"), p: "Apfel Birne" }),
    );
    expect((await ask("Apfel Birne Quitte")).results.slice(0, 8).flatMap(({ missing }) => missing)).toEqual([]);
  });
});

test("a page that nothing links to ranks lower", async () => {
  const { find } = await engine(site("a.example", { 1: { text: "Quitte", unlinked: true }, 2: "Quitte" }));
  expect(await find("Quitte")).toEqual(["a/2", "a/1"]);
});

test("a post ranks below a standing page that says the same", async () => {
  const { find } = await engine(site("a.example", { 1: { text: "Quitte", isPost: true }, 2: "Quitte" }));
  expect(await find("Quitte")).toEqual(["a/2", "a/1"]);
});

test("a page gains nothing by writing out the host that the query names", async () => {
  const long = `Eintritt ${"Wort ".repeat(1500)}`;
  const pages = {
    "": "Höhle",
    impressum: { title: "hoehle-oberdorf.example" },
    1: "Eintritt hoehle-oberdorf",
    2: long,
  };
  const { find } = await engine(
    site("hoehle-oberdorf.example", { ...pages, 3: "Eintritt Eintritt" }),
    site("b.example", numbered(30, "Eintritt")),
  );
  expect((await find("hoehle oberdorf Eintritt")).slice(0, 3)).toEqual(
    ["3", "1", "2"].map((n) => `hoehle-oberdorf/${n}`),
  );
});

test("a page in its start page's language comes before its translation", async () => {
  const pages = { "": { language: "fr" }, de: { title: "Minecraft" }, fr: { title: "Minecraft", language: "fr" } };
  expect(await (await engine(site("a.example", pages))).find("Minecraft")).toEqual(["a/fr", "a/de"]);
});
