import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parsePage } from "../../pipeline/extract/page.ts";
import { readPage } from "../../pipeline/read/page.ts";
import { ADDRESS, menu, page, paragraphs, parse, prose, times } from "./pages.ts";

test("inline tags leave words whole, and blocks are set apart", () => {
  const { text } = page(
    "<p>Ro<b>sen</b>, <a href=/x>H<sub>2</sub>O</a>!</p><p>Tul&shy;pen<br>Nel<wbr>ken</p><ul><li>a<li>b</ul>",
  );
  expect(text).toBe("Rosen, H2O!\nTulpen Nelken\na\nb");
});

test("styled spans that touch are separate words, and the parts of one word are not", () => {
  expect(page('<p><span class="k">Farbe</span><span class="v">Rot</span></p>').text).toBe("Farbe Rot");
  expect(page('<p><span class="initial">R</span><span class="rest">osen</span></p>').text).toBe("Rosen");
});

test("what no visitor sees is not text", () => {
  const unseen = `<script>a</script><style>b</style><template>c</template><svg><text>d</text></svg><!-- e -->
    <div hidden>f</div><div style="display: none">g</div>`;
  expect(page(`${unseen}<p>Seen<span class="sr-only">h</span>.</p>`).text).toBe("Seen.");
});

test("control characters and direction overrides are removed", () => {
  expect(page("<p>a\u001b[31mb\u202ec\u0000</p>").text).toBe("a[31mbc");
});

test("the headings are those of the main text", () => {
  const { headings } = page(
    `<nav><h2>Menu</h2></nav><h1>Roses</h1>${paragraphs("a")}<h2>Pruning</h2>${paragraphs("b")}`,
  );
  expect(headings).toEqual(["Roses", "Pruning"]);
});

test("an article ends where its unmarked appendix begins", () => {
  const appendix = `<div><h3>Ähnliche Beiträge</h3>${paragraphs("other")}</div><p>Tags: roses, soil</p>`;
  const { text } = page(`<h1>Roses</h1>${paragraphs("a", "b", "c")}${appendix}`);
  expect(text).toBe(["Roses", prose("a"), prose("b"), prose("c")].join("\n"));
});

test("a class that names the page's subject is no signal", () => {
  const box = '<div class="newsletter"><p>It comes monthly.</p></div>';
  expect(page(`<h1>Newsletter</h1>${box}`).text).toBe("Newsletter\nIt comes monthly.");
  expect(page(`<h1>Roses</h1>${box}<p>They bloom.</p>`).text).toBe("Roses\nThey bloom.");
});

test("the lead between the headline and the body belongs to the text", () => {
  const body = `<div class="article-body">${times(12, () => paragraphs("body"))}</div>`;
  const { text } = page(`<div><h1>Roses</h1><a href="/anna">Anna</a>${paragraphs("lead")}</div>${body}`);
  expect(text.split("\n").slice(0, 3)).toEqual(["Roses", prose("lead"), prose("body")]);
});

test.each([
  ["a header", `<header>${paragraphs("only")}</header><nav>${menu("Menu")}</nav>`],
  ["an element that a script would reveal", `<div style="display:none">${paragraphs("only")}</div>`],
  ["noframes", `<frameset><frame src="a.html"><noframes>${paragraphs("only")}</noframes></frameset>`],
  ["a head that is never closed", `<head><title>T</title>${paragraphs("only")}`],
])("a page whose only content stands in %s is not empty", (_, html) => {
  expect(parse(html)).toMatchObject({ text: prose("only"), obstacle: undefined });
});

test("bytes are decoded by the header's charset, else the page's own, else as UTF-8", () => {
  const read = (bytes, charset) => parsePage({ bytes, url: ADDRESS, charset }).text;
  expect(read(Buffer.from('<meta charset="utf-8"><p>Grüße', "latin1"), "iso-8859-1")).toBe("Grüße");
  expect(read(Buffer.from(`<!--${" ".repeat(5000)}--><meta charset="windows-1252"><p>Grüße`, "latin1"))).toBe("Grüße");
  expect(read(new TextEncoder().encode("<p>Grüße"), "nonsense")).toBe("Grüße");
});

test("a page nested 100,000 deep keeps its text, links and directives", () => {
  const deep = page(
    `${"<div>".repeat(100_000)}Deep <a href="/down">down</a> here.<meta name="robots" content="noindex">`,
  );
  expect(deep.text).toBe("Deep down here.");
  expect(deep.links).toEqual(["https://garten.example/down"]);
  expect(deep.meta).toEqual([{ name: "robots", content: "noindex" }]);
});

test("nesting that cannot be flattened is refused", () => {
  expect(() => page("<iframe>".repeat(5000))).toThrow(/nested more than/);
});

test("a page with more than 200,000 elements is refused", () => {
  expect(() => page("<p>x".repeat(200_001))).toThrow(/more than 200000 elements/);
});

test("any soup of tags yields a title, and text without markup", async () => {
  const tags = "p div h1 a table td form nav main title head body br li pre noscript svg".split(" ");
  const piece = fc.constantFrom(
    ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
    "word ",
    " - ",
    "|",
    "404",
    prose("x"),
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
      const { text } = parse(pieces.join(""));
      const task = {
        bytes: Buffer.from(pieces.join("")),
        url: ADDRESS,
        bot: "Findling",
        directives: {},
        excerptLength: 160,
      };
      const { title } = readPage(task).entry;
      expect(title.length).toBeGreaterThan(0);
      expect(title.length).toBeLessThanOrEqual(200);
      expect(text).not.toMatch(/<| {2}|^\s|\s$/);
    }),
    { numRuns: 500 },
  );
});
