import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonSchemas } from "../../pipeline/registry/schemas.ts";
import { dataFolder, findling, PROJECT, readFiles, temporaryFolder } from "../support/data.ts";
import { startWeb } from "../support/web.ts";
import { ANNA, owner, SITE, site, twoFolders } from "./fixture.ts";

test("check accepts the demo", async () => {
  expect(await findling(["check", "--data", join(PROJECT, "demo/data")])).toMatchObject({ status: 0, stderr: "" });
});

test("check names all problems at once, those of images too", async () => {
  const data = dataFolder({
    "config.yaml": "name: Suche\n",
    [SITE]: site({ logo: "logo.png" }),
    "media/a.example/logo.png": "GIF89a",
    "sites/b.yaml": "url: b.example\nexlude: [/x]",
    "sites/twice.yaml": site(),
    "removals/r.yaml": "sha256: 12",
  });
  const { status, stderr } = await findling(["check", "--data", data]);
  expect(status).toBe(1);
  const places = ["config.yaml:1", "sites/b.yaml:2", "removals/r.yaml:1", "sites/twice.yaml:1", `${SITE}:2`];
  expect(stderr.trim().split("\n")).toEqual(places.map((place) => expect.stringContaining(join(data, place))));
});

test.for([
  ["--base", "."],
  ["--author-id", "1"],
  ["--base", ".", "--author-id", "anna"],
  ["--base", "no-such-folder", "--author-id", "1"],
])("check %s %s %s %s is wrong usage", async (args) => {
  expect((await findling(["check", ...args])).status).toBe(2);
});

test("a refusal goes to standard output, the job summary and an annotation on the line", async () => {
  const { address } = await startWeb({});
  const { baseDir, dataDir } = twoFolders({ [SITE]: site(owner()) });
  const summary = join(temporaryFolder(), "summary.md");
  const args = ["check", "--data", dataDir, "--base", baseDir, "--author-id", `${ANNA}`, "--connect-to", address];
  const { status, stdout } = await findling(args, { env: { GITHUB_STEP_SUMMARY: summary } });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^Review: refused/);
  expect(stdout).toMatch(
    /^::error file=data\/sites\/a\.example\.yaml,line=2::Changing "owner" needs .*%0A.*status 404$/m,
  );
  const markdown = readFileSync(summary, "utf8");
  expect(markdown).toContain("Looked for `4711@https://search.example/` in");
  expect(markdown).toContain("`http://a.example/.well-known/findling.txt`: status 404");
});

test('the files in schemas/ are current; "findling schemas" writes them anew', () => {
  const files = Object.entries(readFiles(join(PROJECT, "schemas")));
  expect(Object.fromEntries(files.map(([name, bytes]) => [name, JSON.parse(String(bytes))]))).toEqual(jsonSchemas());
});

test("the JSON Schemas require what the registry requires", () => {
  expect(jsonSchemas()).toMatchObject({
    "config.schema.json": { required: ["name", "url"] },
    "site.schema.json": {
      required: ["url"],
      properties: {
        owner: { anyOf: [{ required: ["github", "id"] }, { required: ["mail"] }] },
        maxPages: { default: 500 },
      },
    },
  });
});

test("check names what is wrong with the operator's texts, messages and synonyms", async () => {
  const data = dataFolder({ "pages/help.en.txt": "Help", "i18n/en/form.json": "{", "synonyms.txt": "Müll" });
  const { status, stderr } = await findling(["check", "--data", data]);
  expect(status).toBe(1);
  for (const file of ["help.en.txt", "form.json", "synonyms.txt"]) expect(stderr).toContain(file);
});
