import { expect, test } from "vitest";
import { parsePage } from "../../pipeline/extract/page.ts";

test("of a line of links, only the one to a removed page is left out", () => {
  const titles = ["Rosen schneiden", "Sommer auf Hiddensee", "Kompost richtig ansetzen und wenden"];
  const links = titles.map((title, n) => `<a href="/${n}">${title}</a>`).join("<br>");
  const bytes = Buffer.from(`<title>Berichte</title><main><h1>Berichte</h1><p>${links}</p></main>`);
  const source = { bytes, url: "https://a.example/berichte" };
  expect(parsePage(source).teased).toContain("https://a.example/1");
  const { text } = parsePage(source, (address) => address === "https://a.example/1");
  expect(text).toContain(`${titles[0]} ${titles[2]}`);
});
