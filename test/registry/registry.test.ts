import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { loadRegistry, requireContact } from "../../pipeline/registry/registry.ts";
import { CONFIG, dataFolder, temporaryFolder } from "../support/data.ts";

const site = (text: string | Uint8Array) => loadRegistry(dataFolder({ "sites/s.yaml": text })).sites[0];

function problemsOf(folder: string) {
  try {
    loadRegistry(folder);
    return [];
  } catch (error) {
    return error.message.replaceAll(`${folder}/`, "").split("\n");
  }
}

describe("files as people write them", () => {
  test.each([
    ["garten.example", "https://garten.example/"],
    ["HTTPS://Garten.example/", "https://garten.example/"],
    ["https://gärten.example", "https://xn--grten-gra.example/"],
    ["http://garten.example:80/index.html#oben", "http://garten.example/"],
    ["www.garten.example/?utm_source=brief", "https://www.garten.example/"],
    ["host.example/~anna", "https://host.example/~anna/"],
    ["“https://garten.example/”", "https://garten.example/"],
  ])("the url %s is %s", (typed, url) => {
    expect(site(`url: ${typed}`).url).toBe(url);
  });

  test("a BOM, CRLF, no-break spaces, blank values and numbers as text make no difference", () => {
    const text =
      "\ufeff---\r\nurl:\u00a0garten.example  \r\nname: 1860\r\ntags: Garten, 2024, garten\r\nexclude:\r\nowner:\r\n  github: \"@anna\"\r\n  id: '4711'\r\naiSummaries: Yes\r\n";
    expect(site(text)).toMatchObject({
      name: "1860",
      tags: ["Garten", "2024"],
      exclude: [],
      owner: { github: "anna", id: 4711 },
      aiSummaries: true,
      maxPages: 500,
    });
  });

  test("an exclusion may be a whole address, and a colour needs no quotes", () => {
    expect(site("url: a.example\nexclude: [https://a.example/intern/]").exclude).toEqual(["/intern/"]);
    expect(loadRegistry(dataFolder({ "config.yaml": `${CONFIG}accent: #336699` })).config.accent).toBe("#336699");
  });

  test("what editors and systems leave in a folder is passed over", () => {
    expect(
      problemsOf(
        dataFolder({
          "sites/.DS_Store": "x",
          "sites/a.yaml~": "x",
          "sites/README.md": "x",
          "sites/a.yml": "url: a.example",
        }),
      ),
    ).toEqual([]);
  });
});

describe("bad files", () => {
  test("all problems of all files are given at once, with file, line, cause and fix", () => {
    const folder = dataFolder({
      "sites/a.yaml": "url: a.example\nname: A\nmaxPages: 9000\nexlude: [/x]",
      "sites/b.yaml": "name: B",
      "removals/r.yaml": "site: a.example\npage: a.example/x",
    });
    expect(problemsOf(folder)).toEqual([
      'sites/a.yaml:3: "maxPages" must be a whole number from 1 to 5000, in digits only. Found "9000".',
      'sites/a.yaml:4: unknown key "exlude". Did you mean "exclude"?',
      'sites/b.yaml:1: "url" is missing. Add it: it must be a web address, such as https://garten.example/.',
      "removals/r.yaml:1: the file must hold exactly one of site, page and sha256. Use a file for each removal.",
    ]);
  });

  test.each([
    ["url: ftp://a.example/", /:1: "url" must be a web address/],
    ["url: anna@a.example", /:1: "url" must be a web address/],
    ["url: a.example:8080", /:1: .*port/],
    ["url: a.example/anna.html", /:1: .*not a single page/],
    ["", /:1: "url" is missing/],
    ["# nothing yet", /:1: "url" is missing/],
    ["```yaml\nurl: a.example\n```", /:1: .*Markdown/],
    ["url:a.example", /:1: .*space after the colon/],
    ["url: a.example\nname: Verein: Garten", /:2: .*double quotes/],
    ["url: a.example\nowner:\n\tid: 1", /:3: a tab/],
    ["url: a.example\nurl: b.example", /:2: .*already set/],
    ["url: a.example\n---\nurl: b.example", /:2: a second document/],
    ["url: a.example\nexclude: [*.pdf]", /:2: .*double quotes/],
    ["url: a.example\nexclude:\n  - /a\n  - intern", /:4: "exclude" must start with \//],
    ["url: a.example\nmaxPages: 1.000", /:2: .*digits only/],
    ["url: a.example\nowner: { github: anna, id: anna }", /:2: "owner.id" must be a numeric GitHub id/],
    ["url: a.example\nlogo: ../../x.png", /:2: .*without a folder/],
    ["a: &a [x, x]\nb: &b [*a, *a]", /:2: .*alias/],
    [`url: ${"[".repeat(30_000)}`, /s\.yaml:1: /],
    [`url: a.example\n${"#".repeat(70_000)}`, /the limit is 65536/],
    [
      Buffer.concat([Buffer.from("url: a.example\nexclude: /müller\n"), Buffer.from("name: Gärten", "latin1")]),
      /:2: has damaged/,
    ],
    [Buffer.from("url: a.example", "utf16le"), /:1: has damaged/],
  ])("case %# is refused with its cause", (text, message) => {
    expect(problemsOf(dataFolder({ "sites/s.yaml": text }))[0]).toMatch(message);
  });

  test.each([
    ["Windows-1252", Buffer.from("url: a.example\nname: Gärten", "latin1")],
    ["UTF-16", Buffer.from("\ufeffurl: a.example\nname: Gärten", "utf16le")],
  ])("a file in %s is read", (_, bytes) => {
    expect(loadRegistry(dataFolder({ "sites/s.yaml": bytes })).sites).toMatchObject([{ name: "Gärten" }]);
  });

  test("of two files for one site the first counts, with one warning", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const folder = dataFolder({ "sites/a.yaml": "url: a.example", "sites/b.yaml": "url: http://www.a.example" });
    loadRegistry(folder);
    expect(loadRegistry(folder).sites).toMatchObject([{ id: "a" }]);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/b\.yaml:1: lists the same site as .*a\.yaml/)]]);
  });

  test("a wrong ending and a link are named", () => {
    const folder = dataFolder({
      "sites/a.yaml": "url: a.example",
      "removals/r.yaml.txt": "site: a.example",
    });
    symlinkSync(join(folder, "config.yaml"), join(folder, "sites/c.yaml"));
    expect(problemsOf(folder)).toEqual([
      expect.stringMatching(/^sites\/c\.yaml: is a symbolic link/),
      expect.stringMatching(/^removals\/r\.yaml\.txt: does not end in \.yaml/),
    ]);
  });

  test("a missing config points to init", () => {
    expect(problemsOf(temporaryFolder())).toEqual([expect.stringContaining("findling init")]);
  });
});

test("a real crawl needs a contact that is no placeholder", () => {
  const check = (url: string, operator: string) => () =>
    requireContact(loadRegistry(dataFolder({ "config.yaml": `name: S\nurl: ${url}\n${operator}` })));
  const operator = (name: string, email: string) =>
    `operator: { name: ${name}, address: "Markt 1, 12345 Stadt", email: ${email} }`;
  expect(check("stadt.github.io", "")).toThrow('"operator" is missing');
  expect(check("search.example", operator("Max Mustermann", "a@example.org"))).toThrow(
    "url, operator.name, operator.email",
  );
  expect(check("stadt.github.io", operator("Stadtverein", "suche@stadt.github.io"))).not.toThrow();
});
