import { describe, expect, test } from "vitest";
import { readMail } from "../../pipeline/requests/mail.ts";
import { mailCode } from "../../pipeline/requests/mail-code.ts";
import { readRequest } from "../../pipeline/requests/read.ts";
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

describe("a saved mail", () => {
  const TEXT = MAIL.replace("language", "name: Gärten & Höfe = Grün\nlanguage");
  const head =
    "Received: from mail.a.example\r\nFrom: =?UTF-8?Q?Anna_G=C3=A4rtner?= <Anna@a.example>\r\nMIME-Version: 1.0\r\n";
  const part = (type: string, encoding: string, body: string) =>
    `Content-Type: ${type}\r\nContent-Transfer-Encoding: ${encoding}\r\n\r\n${body}`;
  const quoted = TEXT.replace(/[=äöü]/g, (letter) => `=${letter.charCodeAt(0).toString(16).toUpperCase()}`);
  const base64 = part(
    "text/plain; charset=utf-8",
    "base64",
    Buffer.from(TEXT).toString("base64").replace(/.{76}/g, "$&\r\n"),
  );
  const html = part(
    "text/html; charset=utf-8",
    "8bit",
    `<style>p {}</style><div>${TEXT.replace("&", "&amp;").replaceAll("\n", "<br>")}</div>`,
  );

  test.for<[string, string, BufferEncoding?]>([
    [
      "quoted-printable",
      head + part("text/plain; charset=iso-8859-1", "quoted-printable", quoted.replace("a.ex", "a.=\r\nex")),
    ],
    ["base64", head + base64],
    ["eight-bit Latin-1", head + part("text/plain; charset=iso-8859-1", "8bit", TEXT), "latin1"],
    [
      "flowed text",
      head + part("text/plain; charset=utf-8; format=flowed; delsp=yes", "8bit", TEXT.replace("a.ex", "a. \nex")),
    ],
    [
      "text and HTML",
      `${head}Content-Type: multipart/alternative; boundary=b\r\n\r\n--b\r\n${base64}\r\n--b\r\n${html}\r\n--b--`,
    ],
    ["HTML alone", head + html],
    ["HTML whose source is wrapped", head + html.replace("findling-request: ", "findling-request:\r\n")],
    ["preformatted HTML", head + part("text/html; charset=utf-8", "8bit", `<pre>${TEXT}</pre>`)],
    [
      "HTML beside a text that only points to it",
      `${head}Content-Type: multipart/alternative; boundary=b\r\n\r\n--b\r\n\r\nSiehe HTML.\r\n--b\r\n${html}\r\n--b--`,
    ],
    [
      "an attached file",
      `${head}Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\nAnbei.\r\n--b\r\nContent-Disposition: attachment\r\n${base64}\r\n--b--`,
    ],
    ["a message that an editor has saved again", `\ufeffFrom: anna@a.example\r\n${base64}`],
    ["a mailbox's file", `From - Sun Jan  3 10:00:00 2027\r\n${head}${base64}`],
    [
      "text with its sender above, from Windows",
      `From: Anna <anna@a.example>\r\nSubject: Antrag\r\n\r\n${TEXT}`,
      "latin1",
    ],
    ["the same in UTF-16", `\ufeffFrom: anna@a.example\r\n\r\n${TEXT}`, "utf16le"],
  ])("gives its sender and its request as %s", async ([, source, encoding]) => {
    const { text, from } = await readMail(Buffer.from(source, encoding));
    expect([from, readRequest(text)]).toEqual(["anna@a.example", readRequest(TEXT)]);
    expect(readRequest(text).request?.edits.name).toBe("Gärten & Höfe = Grün");
  });

  test("needs no --from, which bare text does", async () => {
    const proof = `mail-${mailCode("anna@a.example", "https://search.example/")}@https://search.example/`;
    const routes = { "a.example/": page("Start"), "a.example/.well-known/findling.txt": proof };
    const world = await installation(routes, { [SITE]: site() });
    await world.crawl();
    const enter = (input: string) =>
      findling(["request", "--data", world.dataDir, "--connect-to", world.web.address], { input });
    expect(await enter(TEXT)).toMatchObject({ status: 1, stderr: expect.stringContaining("--from") });
    const entered = await enter(`${head}\r\n${TEXT.replace("language", "exclude: /fehlt/*\nlanguage")}`);
    expect(entered).toMatchObject({ status: 0, stdout: expect.stringMatching(/auf keine Seite.*- \/fehlt\/\*/s) });
    expect(String(readFiles(world.dataDir)[SITE])).toContain("name: Gärten & Höfe = Grün");
  });
});
