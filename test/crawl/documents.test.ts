/** A linked PDF or office file is a result, and is never downloaded. */
import { expect, test } from "vitest";
import { installation } from "../support/installation.ts";
import { redirect } from "../support/web.ts";
import { article, limited, paths, sitemap } from "./helpers.ts";

const linking = (links: Record<string, string>, subject = "Start") =>
  article(subject, {
    more: `<ul>${Object.entries(links)
      .map(([href, text]) => `<li><a href="${href}">${text}</a></li>`)
      .join("")}</ul>`,
  });
const pdf = (headers = {}) => ({ headers: { "content-type": "application/pdf", ...headers }, body: "%PDF" });
const titleOf = (it, path = "/v3.pdf") => it.shown(`a.example${path}`)?.title;
const STATUTES = { "a.example/": linking({ "/v3.pdf": "Satzung des Vereins" }), "a.example/v3.pdf": pdf() };

test("it is listed with its type, by its link text and file name, after one HEAD request a week", async () => {
  const methods = [];
  const file =
    (type: string) =>
    ({ method }) =>
      methods.push(method) && { headers: { "content-type": type } };
  const it = await installation({
    "a.example/": linking({
      "/v3.pdf": "Satzung des Vereins",
      "/Antrag_Mitglied.docx": "hier",
      "http://b.example/x.pdf": "Fremd",
    }),
    "a.example/v3.pdf": file("application/pdf"),
    "a.example/Antrag_Mitglied.docx": file("application/octet-stream"),
  });
  for (const days of [0, 7]) {
    await it.crawlAfter(days);
    expect(it.shown("a.example/v3.pdf")).toMatchObject({ title: "Satzung des Vereins", type: "pdf", language: "de" });
    expect(it.shown("a.example/Antrag_Mitglied.docx")).toMatchObject({ title: "Antrag Mitglied", type: "text" });
  }
  expect(methods).toEqual(["HEAD", "HEAD", "HEAD", "HEAD"]);
  expect(it.report()).toMatchObject({ indexed: 3, unchanged: 3 });
});

test.each([
  ["robots.txt", { "a.example/robots.txt": "User-agent: *\nDisallow: /*.pdf" }],
  ["X-Robots-Tag", { "a.example/v3.pdf": pdf({ "x-robots-tag": "noindex" }) }],
  ["a 404", { "a.example/v3.pdf": { status: 404 } }],
  ["a redirect off the site", { "a.example/v3.pdf": redirect("http://b.example/v3.pdf") }],
  [
    "a canonical page",
    { "a.example/v3.pdf": pdf({ link: '</kopie>; rel="canonical"' }), "a.example/kopie": article("Satzung") },
  ],
  ["the loss of its last link", { "a.example/": linking({}), "a.example/sitemap.xml": sitemap("/v3.pdf") }],
])("it goes through %s, and comes back with its title", async (_, change) => {
  const it = await installation({ ...STATUTES });
  await it.crawl();
  Object.assign(it.web.routes, change);
  await it.crawl({ all: true });
  expect(titleOf(it)).toBeUndefined();
  Object.assign(it.web.routes, STATUTES, { "a.example/robots.txt": "" });
  await it.crawl({ all: true });
  expect(titleOf(it)).toBe("Satzung des Vereins");
});

test("its title follows the link's text, and that of another page once the link is gone", async () => {
  const it = await installation({
    "a.example/": linking({ "/a": "A", "/b": "B" }),
    "a.example/a": linking({ "/v3.pdf": "Satzung" }, "A"),
    "a.example/b": linking({ "/v3.pdf": "Unsere Regeln" }, "B"),
    "a.example/v3.pdf": pdf(),
  });
  await it.crawl();
  it.web.routes["a.example/a"] = linking({ "/v3.pdf": "Satzung von 2027" }, "A");
  await it.crawl({ all: true });
  expect(titleOf(it)).toBe("Satzung von 2027");
  it.web.routes["a.example/a"] = linking({}, "A");
  await it.crawl({ all: true });
  expect(titleOf(it)).toBe("Unsere Regeln");
});

test.each([
  ["behind an address without an ending", { "a.example/datei?id=3": pdf() }, "/datei?id=3"],
  ["behind a redirect", { "a.example/datei?id=3": redirect("/v3.pdf"), "a.example/v3.pdf": pdf() }, "/v3.pdf"],
])("one %s gets its link's text too", async (_, routes, path) => {
  const it = await installation({ "a.example/": linking({ "/datei?id=3": "Protokoll der Sitzung" }), ...routes });
  for (const days of [0, 7]) {
    await it.crawlAfter(days);
    expect(titleOf(it, path)).toBe("Protokoll der Sitzung");
  }
});

test("a server without HEAD is taken at the link's word, and a page whose address ends in .pdf is a page", async () => {
  const it = await installation({
    "a.example/": linking({ "/v3.pdf": "Satzung", "/ansicht/plan.pdf": "Plan" }),
    "a.example/v3.pdf": { status: 405 },
    "a.example/ansicht/plan.pdf": article("Über den Plan"),
  });
  await it.crawl();
  expect([titleOf(it), titleOf(it, "/ansicht/plan.pdf")]).toEqual(["Satzung", "Über den Plan"]);
});

test("it counts towards the page limit, after the pages beside it", async () => {
  const it = await installation(
    { ...STATUTES, "a.example/": linking({ "/v3.pdf": "Satzung", "/a": "A" }), "a.example/a": article("A") },
    limited(2),
  );
  await it.crawl();
  expect(paths(it)).toEqual(["/", "/a"]);
});
