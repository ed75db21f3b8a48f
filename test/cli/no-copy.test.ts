import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { findling, readFiles, temporaryFolder } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page } from "../support/web.ts";

const GZIP = Buffer.from([0x1f, 0x8b, 0x08]);

/** The bytes as text, and whatever is gzipped anywhere within them, however deep. */
function unpack(bytes: Buffer): string[] {
  const texts = [bytes.toString("utf8")];
  for (let at = bytes.indexOf(GZIP); at >= 0; at = bytes.indexOf(GZIP, at + 1)) {
    try {
      texts.push(...unpack(gunzipSync(bytes.subarray(at))));
    } catch {
      // These three bytes also occur by chance.
    }
  }
  return texts;
}

/** Words in an order that no sorting gives, with another word between any two neighbours in the alphabet. */
function prose(prefix: string, count: number) {
  const letters = (number: number) =>
    [...String(number).padStart(3, "0")].map((digit) => "bdfgklmprt"[Number(digit)]).join("a");
  return Array.from({ length: count }, (_, index) => `${prefix}${letters((index * 37) % count)}o`);
}

test("data, logs and the built site hold no running text beyond titles and excerpts, and no forbidden address", async () => {
  const [text, description, heading, secret] = [
    prose("wort", 400),
    prose("satz", 60),
    prose("kopf", 10),
    prose("still", 100),
  ];
  const it = await installation(
    {
      "a.example/robots.txt": "User-agent: *\nDisallow: /verboten",
      "a.example/": page("Start", {
        links: ["/lang", "/stumm", "/unsichtbar", "/verboten", "/ausgenommen", "/entfernt"],
      }),
      "a.example/lang": page("Lang", {
        head: `<meta name="description" content="${description.join(" ")}">`,
        body: `<p>${text.slice(0, 200).join(" ")}</p><h2>${heading.join(" ")}</h2><p>${text.slice(200).join(" ")}</p>`,
      }),
      "a.example/stumm": page("Stumm", {
        head: '<meta name="robots" content="nosnippet">',
        body: `<p>${secret.join(" ")}</p>`,
      }),
      "a.example/unsichtbar": page("Tarnkappe", { head: '<meta name="robots" content="noindex">' }),
      "a.example/*": ({ url }) => (url.endsWith(".xml") ? { status: 404 } : page(`Tarnkappe ${url}`)),
    },
    {
      "sites/a.example.yaml": "url: http://a.example/\nexclude: [/ausgenommen]",
      "removals/r.yaml": "page: a.example/entfernt",
    },
  );
  await it.crawl();
  const out = join(temporaryFolder(), "dist");
  const outputs = [
    await findling(["build", "--data", it.dataDir, "--out", out]),
    await findling(["report", "--data", it.dataDir]),
  ];
  expect(outputs.map(({ status }) => status)).toEqual([0, 0]);
  const built = Object.values(readFiles(out)).flatMap(unpack).join("\n");
  const everything = [built, it.stored(), JSON.stringify(outputs)].join("\n");

  const { excerpt } = it.entry("a.example/lang");
  expect(excerpt.length).toSatisfy((length) => length > 100 && length <= 160);
  expect(built).toContain(excerpt);
  const neighbours = new Set<string>();
  for (const [, first, second] of everything.matchAll(/(\p{L}+)\P{L}{1,8}(?=(\p{L}+))/gu))
    neighbours.add(`${first} ${second}`);
  for (const words of [text, description, heading, secret]) {
    expect(
      words
        .slice(1)
        .map((word, index) => `${words[index]} ${word}`)
        .filter((pair) => neighbours.has(pair) && !excerpt.includes(pair)),
    ).toEqual([]);
  }
  expect(everything).not.toMatch(/tarnkappe|\/(verboten|ausgenommen|entfernt)/i);
  expect(built).not.toContain("/unsichtbar");

  const found = await findling(["search", "--json", "--out", out], { input: `${text[399]}\n${secret[50]}\n` });
  expect(
    found.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).results[0]),
  ).toEqual([
    { url: "http://a.example/lang", title: "Lang", excerpt },
    { url: "http://a.example/stumm", title: "Stumm", excerpt: "" },
  ]);
});
