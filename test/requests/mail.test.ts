import { expect, test } from "vitest";
import { mailCode } from "../../pipeline/requests/mail-code.ts";
import { proofFile, SITE, site } from "../owners/fixture.ts";
import { findling, readFiles } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";

const MAIL = `Guten Tag,

findling-request: claim
site: http://a.example/
excerptLength: 300
language: de
end-of-request

Anna`;

test("a claim by e-mail holds for its sender alone, names no address, and lasts while the proof does", async () => {
  const [file] = Object.keys(proofFile());
  const proof = `mail-${mailCode("anna@a.example", "https://search.example/")}@https://search.example/`;
  const world = await installation({ "a.example/": page("Start"), [file]: proof }, { [SITE]: site() });
  const enter = (from: string) =>
    findling(["request", "--data", world.dataDir, "--from", from, "--connect-to", world.web.address], { input: MAIL });
  const siteFile = () => String(readFiles(world.dataDir)[SITE]);

  expect(await enter("bert@b.example")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("fehlt Ihr Nachweis"),
  });
  expect(siteFile()).toBe(site());
  expect(await enter("Anna <Anna@a.example>")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("eingetragen"),
  });
  expect(siteFile()).toMatch(/^url: \S+\nexcerptLength: 300\nowner: \{mail: "?[0-9a-f]{20}"?\}\n$/);

  await world.crawl();
  expect((await world.published())[0].claimed).toBe(true);
  delete world.web.routes[file];
  await world.crawlAfter(7);
  expect((await world.published())[0].claimed).toBe(false);
});

test("the encoded source of a mail is refused, since its values would be garbled", async () => {
  const world = await installation({}, { [SITE]: site() });
  const input = `Content-Transfer-Encoding: quoted-printable\n\n${MAIL}`;
  const { status, stderr } = await findling(["request", "--data", world.dataDir, "--from", "a@a.example"], { input });
  expect([status, stderr]).toEqual([1, expect.stringContaining("Copy its text")]);
});
