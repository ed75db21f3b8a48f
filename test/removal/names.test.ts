import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withoutContactData } from "../../pipeline/policy/contact-data.ts";
import { hashName, nameTest, withoutName, wordsOfName } from "../../pipeline/removal/names.ts";
import { findling } from "../support/data.ts";
import { page, redirect } from "../support/web.ts";
import { article, crawledSite } from "./world.ts";

const NAME = /erika|g(ae|ä)rtner/i;
const club = (more = "") =>
  article(
    "Erika Gärtners Chor",
    [`Vorsitzende ist Erika Gärtner, und GAERTNERS Probe beginnt immer montags. ${more}`],
    { links: ["/b"] },
  );
const other = article("Konzert", ["Das Konzert in der Stadtkirche leitet wie immer Erika Gärtner persönlich."]);
const cut = (name: string, text: string) => withoutName(text, nameTest(hashName(wordsOfName(name), "salt"), "salt"));

describe("a name without the page", () => {
  test.for([
    ["Erika Gärtner", "Erikas Beet, Gaertners Haus, die Gärtner’s", "… Beet, … Haus, die …"],
    ["Erika Gärtner", "Gärtner, Erika (erikagaertner82 und egaertner)", "… (… und …)"],
    ["Erika Mustermann", "Die Mustermannstraße und die Altmustermanns", "Die … und die …"],
    ["Paul Lehmann", "Der Lehmannweg und Paulas Lehmanncup", "Der … und Paulas …"],
    ["Erika Gärtner", "Amerika, Garten und Gärtnerei", "Amerika, Garten und Gärtnerei"],
    ["Udo Meister", "Herr Meister und Meisters Hund", "Herr … und … Hund"],
    ["Ben Mai", "Bens Boot benutzt den Main bei Mainz", "… Boot benutzt den Main bei Mainz"],
    ["Dr. Udo von Müller-Lenz", "Ein Brief von Müller an Udo Lenz", "Ein Brief von … an …"],
  ])("%s is cut from “%s”", ([name, text, expected]) => {
    expect(cut(name, text)).toBe(expected);
  });

  test.for([
    [
      "Meister",
      "Bürgermeister Bürgermeisters Ortsbürgermeisterin Vereinsmeister Meisterschaft Meisterschaftsspiel meistern",
    ],
    ["Mai", "Mais"],
    ["Schön", "schon schöne"],
    ["Lange", "Länge gelängen"],
    ["Schwarz", "schwarzhaarig rabenschwarzen"],
    ["Bauer", "Bauern Bauernhof"],
    ["Fischer", "Fischerei Sportfischer Fischerboot"],
    ["Lang", "lange langen langsam"],
    ["Hunt", "hunter"],
  ])("%s leaves the other words %s", ([name, text]) => {
    expect(cut(name, `${name} ${text}`)).toBe(`… ${text}`);
  });

  test("the command lists the words that it cuts, and a dry run does so first", async () => {
    const world = await crawledSite({
      "/b": article("Rat", [
        'Der Bürgermeister dankt <a href="http://meister-bau.example/">Udo</a> Meister für Meisters Idee.',
      ]),
    });
    const args = ["remove", "a.example", "--site", "--words", "Meister", "--data", world.dataDir];
    const before = world.everything();
    const listed = "2 different words:\n  meister\n  meisters\n";
    expect((await findling([...args, "--dry-run"])).stdout).toBe(`Would cut the words from 1 entry.\n${listed}`);
    expect(world.everything()).toBe(before);
    expect((await findling(args)).stdout).toContain(listed);
    expect(world.entry("a.example/b").excerpt).toBe("Der Bürgermeister dankt Udo … für … Idee.");
  });

  test("stored hashes stay valid", () => {
    expect(hashName(["gärtner"], "salt")).toMatchInlineSnapshot(`
      [
        "04269b0c",
      ]
    `);
  });

  test("the page stays without it, through later crawls, and other pages keep it", async () => {
    const world = await crawledSite({ "/": club(), "/b": other });
    world.remove("/", { words: "Erika Gärtner" });
    for (const more of ["Fragen beantwortet Frau Gärtner.", ""]) {
      expect(JSON.stringify(world.entry("a.example/"))).not.toMatch(NAME);
      expect(world.entry("a.example/")).toMatchObject({ title: "… Chor", excerpt: expect.stringContaining("montags") });
      expect(world.entry("a.example/b").excerpt).toMatch(NAME);
      world.serve("/", club(more));
      await world.crawlAfter(8);
    }
  });

  test("it holds for the page that the address leads to", async () => {
    const world = await crawledSite({ "/": redirect("/de/"), "/de/": club() });
    world.remove("/", { words: "Erika Gärtner" });
    expect(world.paths()).toEqual(["/de/"]);
    expect(world.everything()).not.toMatch(NAME);
  });

  test("the command points to --site where the one page lacks the name", async () => {
    const world = await crawledSite({ "/b": club() });
    const args = ["remove", "a.example", "--words", "Erika Gärtner", "--dry-run", "--data", world.dataDir];
    const { stdout, stderr } = await findling(args);
    expect(stdout + stderr).toContain("Add --site");
  });

  test("for a site it holds on every page, stands in no file or output, and can be lifted", async () => {
    const world = await crawledSite({ "/": club(), "/b": other });
    const args = ["remove", "a.example", "--site", "--private", "--words", "Erika Gärtner", "--data", world.dataDir];
    const { status, stdout, stderr } = await findling(args);
    expect([status, stdout]).toEqual([0, expect.stringContaining("Cut the words from 2 entries")]);
    await world.crawlAfter(8, { all: true });
    expect(world.paths()).toEqual(["/", "/b"]);
    expect(stdout + stderr + world.everything()).not.toMatch(NAME);
    expect((await findling(args)).stdout).toContain("already covers");

    rmSync(join(world.dataDir, "removals"), { recursive: true });
    await world.crawl();
    expect(world.entry("a.example/").title).toBe("Erika Gärtners Chor");
  });

  test("a file that has lost its words does not remove the page", async () => {
    const world = await crawledSite({ "/b": other });
    const [file] = world.remove("/b", { words: "Erika Gärtner" }).files;
    writeFileSync(file, readFileSync(file, "utf8").replace(/words:.*/s, "words:\n"));
    world.build();
    expect(world.paths()).toEqual(["/", "/b"]);
  });

  test("the label of a list page does not bring it back", async () => {
    const world = await crawledSite({ "/b": other });
    const { state, records } = world.store.read("a.example");
    records.find(({ url }) => url === "http://a.example/").label = {
      words: ["chorleitung", "erika"],
      pages: ["http://a.example/b"],
    };
    world.store.write("a.example", { state, records });
    world.remove("/b", { words: "Erika Gärtner" });
    const [{ pages }] = await world.published();
    expect(JSON.stringify(pages)).toContain("chorleitung");
    expect(JSON.stringify(pages)).not.toMatch(NAME);
  });

  test("an address that holds it is not kept where it is no result", async () => {
    const world = await crawledSite({ "/b": other, "/autorin/erika-gaertner/": redirect("/b") });
    world.remove("/", { wholeSite: true, words: "Erika Gärtner" });
    await world.crawlAfter(8);
    expect(world.paths()).toEqual(["/", "/b"]);
    expect(world.everything()).not.toMatch(NAME);
  });

  test("an address that holds it gives the index no words", async () => {
    const world = await crawledSite({ "/erika-gaertner": club() });
    expect(world.remove("/erika-gaertner", { words: "Erika Gärtner" }).name.addresses).toBe(1);
    const [{ pages }] = await world.published();
    expect(pages.map(({ addressWithheld }) => addressWithheld)).toEqual([undefined, true]);
  });
});

describe("contact data", () => {
  test.for([
    ["Mail: erika.g+chor@mail.verein.example.", "Mail: …."],
    ["an erika (at) verein [punkt] de oder jörg@müller.de", "an … oder …"],
    ["IBAN: DE89 3704 0044 0532 0130 00 BIC COBADEFF", "IBAN: … BIC COBADEFF"],
    ["AT611904300234573201 und nl91 abna 0417 1643 00.", "… und …."],
    ["KontoDE89370400440532013000, DE89 3704 0044\n0532 0130 00, DE89/37040044/0532013000", "Konto…, …, …"],
    ["info(a)verein.de oder kasse@ verein.de", "… oder …"],
    ["Konto DE89 3704 0044…", "Konto …"],
    [
      "info@verein.de.Weitere Fragen, INFO@VEREIN.DE, a@163.com, b@verein.koelnTelefon",
      "….Weitere Fragen, …, …, …Telefon",
    ],
    ["Schreibt an info@gartenver…", "Schreibt an …"],
  ])("is cut from “%s”", ([text, expected]) => {
    expect(withoutContactData(text)).toBe(expected);
  });

  test.for([
    "@anna@social.example",
    "astro@7.5.3 und logo@2x.png",
    "Treffen @ Rathaus",
    "react@18.2.0-rc.next, vue@3.x.dev und root@host.intern",
    "Di 09.00-12.00 Do 14.00-18.00 Fr 08.00-12.00 Sa 10.00-12.00",
    "DE89 3704 0044 0532 0130 01",
    "Der Commit 0cbfaff622fb60fb1bac8236bd8b2c6ace31721f und /index.php?eID=dumpFile&token=0cbfaff622fb60fb1bac8236bd8b",
    "task-management-und-planung-im-verein-leicht-gemacht api_key=YOUR_OWN_KEY_GOES_RIGHT_HERE",
    "Am 12 Uhr es 20 24 Leute",
    "Flug DE12 nach Rom kostet viel Geld",
  ])("“%s” is none", (text) => expect(withoutContactData(text)).toBe(text));

  // Put together here, so that no scanner takes this file for a leak.
  const random = (length: number) => "q7ZxK2mw9Lp4".repeat(9).slice(0, length);
  const TOKENS = [
    `ghp_${random(36)}`,
    `github_pat_${random(22)}_${random(59)}`,
    `glpat-${random(20)}`,
    `AKIA${random(16).toUpperCase()}`,
    `AIza${random(35)}`,
    `xoxb-123456789012-${random(24)}`,
    `sk_live_${random(24)}`,
    `sk-proj-${random(48)}`,
    `npm_${random(36)}`,
    `eyJ${random(30)}.eyJ${random(40)}.${random(43)}`,
    `access_token=${random(32)}`,
  ];

  test.for([
    ["token_", `ghp_${random(36)}`],
    ["?", `ACCESS-TOKEN=${random(32)}`],
    ["", `sk-or-v1-${random(64)}`],
    ["", `ntn_${random(46)}`],
    ["", `hvs.${random(90)}`],
  ])("token %# is cut", ([before, token]) => expect(withoutContactData(before + token)).toBe(`${before}…`));

  test("an access token stays out of titles, excerpts, words, link texts and links", async () => {
    const leaking = (token: string, n: number) =>
      page(`Zugang ${n}: ${token}`, {
        body: `<p>Der Schlüssel ${token} öffnet die Schnittstelle ${"abcdefghijk"[n].repeat(5)}.</p><p><a href="/plan.pdf">Plan ${token}</a></p>`,
        links: [`/api?${token}`, `/a/b?key=${token}`],
      });
    const world = await crawledSite({
      ...Object.fromEntries(TOKENS.map((token, n) => [`/${n}`, leaking(token, n)])),
      "/plan.pdf": { headers: { "content-type": "application/pdf" } },
    });
    await world.crawlAfter(8);
    expect(world.paths()).toHaveLength(TOKENS.length + 1 + 1);
    expect(world.stored() + world.web.asked().join()).not.toMatch(/q7z|mw9/i);
  });

  const SECRETS = /kassenwartin|de89|3704|0532/i;

  test("stays out of entries and links", async () => {
    const world = await crawledSite({
      "/spenden": article("Spenden", [
        "Bitte auf DE89 3704 0044 0532 0130 00 überweisen und kassenwartin@verein.example Bescheid geben.",
      ]),
      "/formular?an=kassenwartin%40verein.example": page("Formular"),
    });
    expect(world.paths()).toEqual(["/", "/spenden"]);
    expect(world.stored()).not.toMatch(SECRETS);
  });
});
