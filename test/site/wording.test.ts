import sharp from "sharp";
import { expect, test } from "vitest";
import { SKIP_REASONS } from "../../pipeline/policy/reasons.ts";
import { checkWording } from "../../pipeline/publish/check-wording.ts";
import { formatProblem } from "../../pipeline/registry/problems.ts";
import { loadConfig } from "../../pipeline/registry/registry.ts";
import { translator } from "../../pipeline/wording/translate.ts";
import { CONFIG, dataFolder } from "../support/data.ts";

async function wordingOf(files: Record<string, string | Uint8Array>, languages = "[de, en]") {
  const dataDir = dataFolder({ "config.yaml": `${CONFIG}languages: ${languages}\n`, ...files });
  const wording = await checkWording(dataDir, loadConfig(dataDir));
  const problems = wording.problems.map((problem) => formatProblem(problem).replaceAll(`${dataDir}/`, ""));
  return { ...wording, ...wording.languages[0], problems };
}

const counts = ({ messages, language }, numbers: number[]) =>
  numbers.map((count) => translator(messages.common, language)("pages", { count }));

test("the shipped languages have the same messages with the same placeholders, and one for every reason", async () => {
  const { languages, problems } = await wordingOf({});
  const outline = (node) =>
    typeof node === "string"
      ? node.match(/\{\w+\}/g)?.sort()
      : Object.fromEntries(Object.entries(node).map(([key, inner]) => [key, outline(inner)]));
  expect(problems).toEqual([]);
  expect(outline(languages[0].messages)).toStrictEqual(outline(languages[1].messages));
  for (const group of ["reasons", "fixes"]) {
    expect(Object.keys(languages[0].messages[group]).sort()).toEqual(SKIP_REASONS.toSorted());
  }
});

test("an operator rewords single messages, and the others stay", async () => {
  const { messages } = await wordingOf({
    "i18n/de/common.json": '\ufeff{\r\n\t"headline": "Wonach suchst du?",\r\n}',
    "i18n/de/troubles.json": '{ "gone": { "fix": "Ruf uns an." } }',
  });
  expect(messages.common).toMatchObject({ headline: "Wonach suchst du?", search: "Suchen" });
  expect(messages.troubles.gone).toEqual({ reason: expect.stringContaining("Startseite"), fix: "Ruf uns an." });
});

test("a new language counts by its own plural rules", async () => {
  const pages = { one: "{count} strona", few: "{count} strony", many: "{count} stron" };
  const polish = await wordingOf({ "i18n/pl/common.json": JSON.stringify({ pages }) }, "[pl]");
  expect(counts(polish, [1, 2, 5, 22])).toEqual(["1 strona", "2 strony", "5 stron", "22 strony"]);
});

test("what is not translated is English, with English plurals, or German for a variety of German", async () => {
  const french = await wordingOf({ "i18n/fr/search.json": "{}", "pages/help.fr.md": "# Aide" }, "[fr]");
  expect(counts(french, [0, 1])).toEqual(["0 pages", "1 page"]);
  expect([french.texts.help, french.texts.bot]).toMatchObject([{ title: "Aide", language: "fr" }, { language: "en" }]);
  expect(counts(await wordingOf({}, "[de-ch]"), [2])).toEqual(["2 Seiten"]);
});

test.for<[string, string | Uint8Array, string]>([
  ["i18n/de/common.json", '{\n"hedline": "x"}', ':2: unknown key "hedline". Did you mean "headline"?'],
  ["i18n/de/common.json", '{"scope": "{seiten}"}', "unknown placeholder {seiten}. It can use {pages}, {sites}"],
  ["i18n/de/common.json", '{"pages": {"one": "Seite"}}', "plural forms: one, other"],
  ["i18n/de/common.json", '{"headline": {"one": "a", "other": "b"}}', "must be text"],
  ["i18n/de/common.json", '{"headline": " "}', "must hold some text"],
  ["i18n/de/common.json", "[".repeat(60_000), "opening brackets"],
  ["i18n/de/comon.json", "{}", 'Did you mean "common.json"?'],
  ["i18n/de.json", "{}", "is not the folder of an interface language"],
  ["pages/help.en.txt", "# Help", "replaces no page"],
  ["pages/impressum.md", "# Impressum", "replaces no page"],
  ["pages/de/help.de.md", "# Hilfe", "replaces no page"],
  ["pages/help.de.md", "# Hilfe\n\nf\ufffdr alle", ":3: has damaged characters"],
  ["pages/help.de.md", "Hilfe", "has no title"],
  ["pages/help.de.md", "# A\n{{#email}}", "a placeholder is broken"],
  ["pages/help.de.md", "# A\n{{emial}}", ':2: unknown placeholder "emial". Did you mean "email"?'],
  ["pages/help.de.md", "# A\n![Haus](haus.jpg)", ":2: pages/haus.jpg: does not exist"],
  ["pages/help.de.md", '# A\n<img src="https://a.example/x.png">', "cannot be shown"],
  ["pages/help.de.md", "# A\n![](../../outside.png)", "cannot be shown"],
])(
  "%s with a mistake (%#) is named as a mistake, and every page still has a text",
  async ([name, content, message]) => {
    const { problems, texts, messages } = await wordingOf({ [name]: content });
    expect([texts.help.title, messages.common.headline]).toEqual([expect.any(String), expect.stringMatching(/\w/)]);
    expect(problems).toEqual([expect.stringContaining(message)]);
    expect(problems[0].startsWith(name)).toBe(true);
  },
);

test.for([
  ['"headline": "Suche {etwas}",', 3],
  ['"hedline": "x",', 3],
  ['"headline": 7,', 3],
  ['"headline": "Sag "was" du suchst",', 3],
  ['"headline": "Ohne Ende,', 3],
  ['"headline": „Krumm“,', 3],
  ['"search": "Doppelt",', 3],
])("the mistake %s costs no other message", async ([line, number]) => {
  const file = `{\n"search": "Los",\n${line}\n"tags": "Fächer",\n"status": "Stand"\n}`;
  const { messages, problems } = await wordingOf({ "i18n/de/common.json": file });
  expect(problems[0]).toContain(`common.json:${number}: `);
  expect(messages.common).toMatchObject({ search: "Los", headline: "Was möchten Sie finden?", status: "Stand" });
  expect(messages.common.tags).toBe("Fächer");
});

test("a missing comma is named, and costs no message", async () => {
  const { messages, problems } = await wordingOf({ "i18n/de/common.json": '{\n"search": "Los"\n"tags": "Fächer"\n}' });
  expect(problems).toEqual([expect.stringContaining("common.json:3: is not valid JSON")]);
  expect(messages.common).toMatchObject({ search: "Los", tags: "Fächer" });
});

test("what stands in for a translation gets its values in its own language", async () => {
  const { texts, messages } = await wordingOf({ "i18n/pl/search.json": "{}" }, "[pl, de]");
  const t = translator(messages.common, "pl");
  expect(texts.contact.html).toContain("Polish or German");
  expect(t("stale", { date: new Date("2026-03-04") })).toContain("March 4, 2026");
  expect(t("shown", { shown: 1, total: 12345 })).toContain("12,345");
});

test("a language without messages is refused", async () => {
  expect((await wordingOf({}, "[de, fr]")).problems).toEqual([expect.stringContaining('"fr" has no messages')]);
});

test("an image beside a text is published", async () => {
  const photo = await sharp({ create: { width: 3000, height: 1500, channels: 3, background: "red" } }).jpeg();
  const { texts, files } = await wordingOf({
    "pages/help.de.md": "# Hilfe\n\n![Die Mühle](<bilder/alte mühle.jpg>)",
    "pages/bilder/alte mühle.jpg": await photo.toBuffer(),
  });
  const [[path, image]] = files;
  expect(texts.help.html).toContain(`<img src="/${path}" alt="Die Mühle">`);
  expect(await sharp(image).metadata()).toMatchObject({ format: "webp", width: 1472 });
});

test("a text with no-break spaces after its marks has its title and its list", async () => {
  const { texts } = await wordingOf({ "pages/help.de.md": "#\u00a0Hilfe\n\n-\u00a05\u00a0km" });
  expect(texts.help).toMatchObject({ title: "Hilfe", html: expect.stringContaining("<li>5\u00a0km</li>") });
});

test("a postal address keeps its lines", async () => {
  const config = CONFIG.replace("Markt 1, 12345", "Markt 1\\n12345");
  const { texts } = await wordingOf({ "config.yaml": config });
  expect(texts.imprint.html).toContain("Markt 1<br>12345 Stadt");
});

test('"How we rank" shows the operator\'s synonyms as text', async () => {
  const { texts } = await wordingOf({ "synonyms.txt": "Kita, Kindergarten\n" });
  expect(texts.ranking.html).toContain("<li>Kita, Kindergarten</li>");
});
