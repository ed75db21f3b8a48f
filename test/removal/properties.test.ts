import * as fc from "fast-check";
import { expect, test } from "vitest";
import { page, redirect } from "../support/web.ts";
import { article, crawledSite, ROUTES } from "./world.ts";

const SYLLABLES = "ba de fi go hu ka le mi no pu ra se ti wo zu".split(" ");
/** A word that only page `number` has. */
const word = (number: number, index: number) =>
  `x${SYLLABLES[number]}q${SYLLABLES[index % 15]}${SYLLABLES[Math.floor(index / 15)]}lo`;
const anyWordOf = (number: number) => new RegExp(`x${SYLLABLES[number]}q`, "i");
const sentence = (number: number, start: number) =>
  `Die ${[0, 1, 2].map((n) => word(number, start + n)).join(" ")} und der ${word(number, start + 3)} sind im ${word(number, start + 4)}.`;
const TEMPLATE =
  "Der Verein dankt allen Helferinnen und Helfern, die sich in diesem Jahr wieder so eifrig beteiligt haben.";
const NAME = "Zebedäus Quaddel";

/** As the site links to it, and as someone types it. */
const SPELLINGS = [
  (slug) => [`/${slug}/`, `/${slug}`],
  (slug) => [`/${slug}_%28neu%29`, `/${slug}_(neu)`],
  (slug) => [`/${slug}+alt.html`, `/${slug}%20alt.html`],
  (slug) => [`/gr%C3%BCn/${slug}/`, `/gru%CC%88n/${slug}/`],
  (slug) => [`/${slug}/index.php`, `/${slug}/`],
];

const pages = fc.array(
  fc.record({
    spelling: fc.nat(SPELLINGS.length - 1),
    others: fc.subarray(["redirect", "copy", "canonical", "referral"]),
    hasTemplate: fc.boolean(),
    isQuoted: fc.boolean(),
  }),
  { minLength: 3, maxLength: 5 },
);
const steps = fc.array(
  fc.record({
    kind: fc.constantFrom(
      "take out",
      "take out",
      "take out a redirect",
      "name",
      "edit",
      "crawl",
      "crawl --all",
      "build",
    ),
    page: fc.nat(),
    route: fc.constantFrom(...ROUTES),
  }),
  { minLength: 3, maxLength: 8 },
);

function describePage({ spelling, others, hasTemplate, isQuoted }, number: number) {
  const [path, typed] = SPELLINGS[spelling](`seite${number}s`);
  const title = `${word(number, 0)} ${word(number, 1)}`;
  const paths = {
    redirect: `/alt/${number}`,
    copy: `/artikel/${number}/`,
    canonical: `/druck/${number}`,
    referral: `${path}?ref=start`,
  };
  return {
    number,
    path,
    typed,
    paths,
    others,
    links: [path, ...others.map((other) => paths[other])],
    teaser: isQuoted ? `<p><a href="${path}">${title}</a>: ${sentence(number, 2)}</p>` : "",
    routes(edition: number) {
      const text = [sentence(number, 2), sentence(number, 7), `Mit ${NAME}.`, sentence(number, 12 + 5 * edition)];
      const html = (head = "") => article(title, hasTemplate ? [...text, TEMPLATE] : text, { head });
      const all = {
        redirect: redirect(path),
        copy: html(),
        canonical: html(`<link rel="canonical" href="${path}">`),
        referral: html(),
      };
      return Object.fromEntries([[path, html()], ...others.map((other) => [paths[other], all[other]])]);
    },
  };
}

test("what was removed is nowhere and everything else is still there, by any route and in any order", async () => {
  const property = fc.asyncProperty(pages, steps, async (drawn, actions) => {
    const site = drawn.map(describePage);
    const body = `<p>Willkommen beim Obstbauverein, der seit vielen Jahren die Streuwiesen pflegt.</p>${site.map(({ teaser }) => teaser).join("")}`;
    const start = page("Start", { body, links: site.flatMap(({ links }) => links) });
    const world = await crawledSite(Object.assign({ "/": start }, ...site.map(({ routes }) => routes(0))));
    const [gone, nameless, forgotten] = [new Set<number>(), new Set<number>(), new Set<string>()];

    async function check(isErased: boolean) {
      const [{ pages: shown }] = await world.published();
      const everywhere = JSON.stringify(shown) + (isErased ? world.stored() : "");
      for (const text of forgotten) expect(everywhere).not.toContain(text);
      expect(JSON.stringify(shown.find(({ isStartPage }) => isStartPage))).toContain("streuwiesen");
      for (const { number } of site) {
        const own = shown.filter(({ title }) => anyWordOf(number).test(title));
        expect(own).toHaveLength(gone.has(number) ? 0 : 1);
        if (gone.has(number)) expect(everywhere).not.toMatch(anyWordOf(number));
        else {
          expect(own[0].excerpt).toContain(sentence(number, 2));
          expect(/quaddel/i.test(JSON.stringify(own))).toBe(!nameless.has(number));
        }
      }
    }

    for (const [index, { kind, page: pick, route }] of [...actions, { kind: "crawl", page: 0 }].entries()) {
      const { number, path, typed, paths, others, routes } = site[pick % site.length];
      const [{ pages: before }] = await world.published();
      const shown = before.find(({ title }) => anyWordOf(number).test(title))?.url.replace("http://a.example", "");
      if (kind === "take out" && shown) {
        // An exclusion names the address that its owner was shown. A removal may name any that has the content.
        const isPattern = route === "an exclusion";
        world.takeOut(isPattern && shown !== path ? shown : typed, route);
        gone.add(number);
        if (!isPattern) forgotten.add(`seite${number}s`);
      } else if (kind === "take out a redirect" && others.includes("redirect")) {
        world.takeOut(paths.redirect, route);
        forgotten.add(`${paths.redirect}"`);
      } else if (kind === "name" && shown) {
        world.remove(typed, { words: NAME });
        nameless.add(number);
      } else if (kind === "edit") {
        for (const [address, reply] of Object.entries(routes(index + 1))) world.serve(address, reply);
      } else if (kind === "build") world.build();
      else if (kind === "crawl") await world.crawlAfter(8);
      else if (kind === "crawl --all") await world.crawl({ all: true });
      await check(/build|crawl/.test(kind));
    }
    world.web.close();
  });
  // SEED=1 tries other sites.
  await fc.assert(property, { seed: Number(process.env.SEED ?? 20270102), numRuns: 40, endOnFailure: true });
}, 300_000);
