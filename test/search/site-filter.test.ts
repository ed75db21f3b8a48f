import { expect, test } from "vitest";
import { engine, site } from "./fixture.ts";

const { find } = await engine(
  site("garten.example", { rosen: "Beet", "blumen/tulpen": "Beet" }, { id: "verein" }),
  site("blog.garten.example", { neu: "Beet" }),
  site("garten.example", { "~anna/kohl": "Beet" }, { id: "anna", url: "https://garten.example/~anna/" }),
  site("xn--mhle-0ra.example", { korn: "Beet", "plan.pdf": { text: "Beet", type: "pdf" } }),
);
const found = async (query, options) => (await find(query, options)).sort().join(" ");

test.each([
  "verein",
  "garten.example",
  "https://garten.example/",
  "HTTP://WWW.Garten.Example",
  " https://garten.example/index.html ",
  "https://garten.example/?utm_source=x#top",
  "//garten.example./",
])("site=%s means the listed site alone, without those inside or below it", async (site) => {
  expect(await found("Beet", { site })).toBe("garten/blumen/tulpen garten/rosen");
});

test.each([
  ["garten.example/%7Eanna", "garten/~anna/kohl"],
  ["https://Mühle.example", "xn--mhle-0ra/korn xn--mhle-0ra/plan.pdf"],
  ["garten.example/blumen/", "garten/blumen/tulpen"],
  ["nowhere.example", ""],
])("site=%s", async (site, pages) => {
  expect(await found("Beet", { site })).toBe(pages);
});

test("site: takes in subdomains and nested sites", async () => {
  expect(await find("Beet site:garten.example")).toHaveLength(4);
});

test("filetype: finds documents", async () => {
  expect(await found("Beet filetype:PDF")).toBe("xn--mhle-0ra/plan.pdf");
});
