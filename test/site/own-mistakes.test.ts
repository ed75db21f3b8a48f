import { join } from "node:path";
import { expect, test } from "vitest";
import { CONFIG, dataFolder, findling, readFiles, temporaryFolder } from "../support/data.ts";

test("a broken text, message or image holds up no publication: the build names it and exits with 1", async () => {
  const dataDir = dataFolder({
    "config.yaml": `${CONFIG}logo: logo.png\n`,
    "logo.png": "no image",
    "pages/help.en.txt": "# Help",
    "pages/privacy.de.md": "# Eigener Titel\n\n{{emial}}\n",
    "pages/contact.de.md": "# Schreib uns\n\n![Haus](haus.jpg)\n",
    "i18n/de/common.json": '{ "headline": ',
  });
  const out = join(temporaryFolder(), "dist");
  const { status, stderr } = await findling(["build", "--data", dataDir, "--out", out]);
  expect(status).toBe(1);
  for (const place of ["logo.png", "help.en.txt", "privacy.de.md:3", "contact.de.md:3", "common.json"]) {
    expect(stderr).toContain(`${place}:`);
  }
  const files = readFiles(out);
  expect(String(files["privacy/index.html"])).toContain(">Datenschutz");
  expect(String(files["contact/index.html"])).toContain(">Schreib uns");
  expect(files["media/logo.png"].toString("latin1", 1, 4)).toBe("PNG");
});
