import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { loadConfig } from "../../pipeline/registry/registry.ts";
import { pagesAddress, repositoryOf } from "../../pipeline/setup/checkout.ts";
import { askForTheRest } from "../../pipeline/setup/init.ts";
import { git } from "../github/repository.ts";
import { CONFIG, dataFolder, findling, temporaryFolder } from "../support/data.ts";

test.each([
  ["https://github.com/Stadt/suche.git", "https://stadt.github.io/suche/"],
  ["https://anna:token@github.com/stadt/Such.maschine/", "https://stadt.github.io/Such.maschine/"],
  ["git@github.com:Stadt/stadt.github.io.git", "https://stadt.github.io/"],
  ["ssh://git@ssh.github.com:443/stadt/suche", "https://stadt.github.io/suche/"],
  ["https://github.com.other.example/stadt/suche", undefined],
])("the remote %s is published at %s", (remote, address) => {
  const repository = repositoryOf(remote);
  expect(repository && pagesAddress(repository)).toBe(address);
});

test("init takes the repository from the remote, and prints the clicks", async () => {
  const cwd = temporaryFolder();
  git(cwd, ["init", "--initial-branch=master"]);
  git(cwd, ["remote", "add", "origin", "git@github.com:stadt/suche.git"]);
  const operator = [
    "--operator-name",
    "Verein: #1",
    "--operator-address",
    "Markt 1, Stadt",
    "--operator-email",
    "a@b.example",
  ];
  const { stdout, stderr } = await findling(
    ["init", "--maintainer", "1", "--maintainer", "2", "--languages", "EN", ...operator],
    { cwd },
  );
  expect(loadConfig(join(cwd, "data"))).toMatchObject({
    name: "suche",
    url: "https://stadt.github.io/suche/",
    repository: "stadt/suche",
    branch: "master",
    maintainers: [1, 2],
    languages: ["en"],
    operator: { name: "Verein: #1", address: "Markt 1, Stadt" },
  });
  expect(stdout).toContain("https://github.com/stadt/suche/settings/pages");
  expect(stderr).toContain("placeholders: operator.email");
});

test("wrong flags are all named, and nothing is written", async () => {
  const cwd = temporaryFolder();
  const { status, stderr } = await findling(["init", "--maintainer", "anna", "--operator-name", "Anna"], { cwd });
  expect(status).toBe(2);
  expect(stderr).toMatch(/--maintainer must be a numeric GitHub id.*\n.*--operator-address is missing/);
  expect(existsSync(join(cwd, "data"))).toBe(false);
});

test("a config is changed only with --update, and then keeps everything else", async () => {
  const data = dataFolder({ "config.yaml": `# Ours\n${CONFIG}accent: #336699\n` });
  const before = loadConfig(data);
  const flags = ["init", "--data", data, "--operator-email", "neu@search.example"];
  expect((await findling(flags)).status).toBe(1);
  expect(loadConfig(data)).toEqual(before);
  expect((await findling([...flags, "--update"])).status).toBe(0);
  expect(loadConfig(data)).toEqual({ ...before, operator: { ...before.operator, email: "neu@search.example" } });
  expect(readFileSync(join(data, "config.yaml"), "utf8")).toContain("# Ours");
});

function answer(lines: string[]) {
  const output = new PassThrough();
  const input = new PassThrough();
  input.write(lines.map((line) => `${line}\n`).join(""));
  const answers = askForTheRest(
    { name: "Suche" },
    { repository: "stadt/suche", hasWorkflows: true },
    { input, output },
  );
  return { answers, input, shown: () => text(output.end()) };
}

test("questions offer defaults, skip what a flag gave, and are repeated after a wrong answer", async () => {
  const { answers, shown } = answer(["", "", "anna", "7", "", "Anna", "", "Markt 1", "a@b.example"]);
  expect(await answers).toMatchObject({
    url: "https://stadt.github.io/suche/",
    maintainer: "7",
    operatorAddress: "Markt 1",
  });
  expect(await shown()).toMatch(/\[stadt\/suche\].*must be a numeric GitHub id.*is missing/s);
});

test("ending the input cancels", async () => {
  const { answers, input } = answer([""]);
  input.end();
  await expect(answers).rejects.toThrow("Cancelled");
});
