import * as fc from "fast-check";
import { expect, test } from "vitest";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { previewExclusion, previewRemoval } from "../../pipeline/removal/preview.ts";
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

/** The ways in which the start page presents a page. `lead` has words that the page itself lacks. */
const TEASERS = [
  () => "",
  (path, title, lead) => `<p><a href="${path}">${title}</a>: ${lead}</p>`,
  (path, title, lead) => `<h2>${title}</h2><p>${lead}</p><p><a href="${path}">weiterlesen</a></p>`,
  (path, title, lead) => `<article><h2><a href="${path}">${title}</a></h2><p>${lead}</p></article>`,
  (path, title, lead) => `<a class="card" href="${path}"><h3>${title}</h3><p>${lead}</p></a>`,
  (path, title) => `<ul><li><a href="${path}">${title}</a></li></ul>`,
];

const pages = fc.array(
  fc.record({
    spelling: fc.nat(SPELLINGS.length - 1),
    others: fc.subarray(["redirect", "copy", "canonical", "referral"]),
    hasTemplate: fc.boolean(),
    teaser: fc.nat(TEASERS.length - 1),
    hasDocument: fc.boolean(),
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

const titleOf = (number: number) => `${word(number, 0)} ${word(number, 1)}`;

function describePage({ spelling, others, hasTemplate, teaser, hasDocument }, number: number, all) {
  const [path, typed] = SPELLINGS[spelling](`seite${number}s`);
  const title = titleOf(number);
  const next = all[number + 1] && SPELLINGS[all[number + 1].spelling](`seite${number + 1}s`)[0];
  const document = `/datei${number}.pdf`;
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
    teaser: TEASERS[teaser](path, title, sentence(number, 60)),
    routes(edition: number) {
      const text = [sentence(number, 2), sentence(number, 7), `Mit ${NAME}.`, sentence(number, 12 + 5 * edition)];
      if (hasTemplate) text.push(TEMPLATE);
      if (hasDocument) text.push(`<a href="${document}">${word(number, 70)} ${word(number, 71)}</a>`);
      if (next) text.push(`Nächster Beitrag: <a href="${next}">${titleOf(number + 1)}</a>`);
      const html = (head = "") => article(title, text, { head });
      const replies = {
        redirect: redirect(path),
        copy: html(),
        canonical: html(`<link rel="canonical" href="${path}">`),
        referral: html(),
      };
      return Object.fromEntries([
        [path, html()],
        ...others.map((other) => [paths[other], replies[other]]),
        [document, { headers: { "content-type": "application/pdf" } }],
      ]);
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
        const own = shown.filter(({ title, type }) => !type && anyWordOf(number).test(title));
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
      const shown = before
        .find(({ title, type }) => !type && anyWordOf(number).test(title))
        ?.url.replace("http://a.example", "");
      if (kind === "take out" && shown) {
        // An exclusion names the address that its owner was shown. A removal may name any that has the content.
        const isPattern = route === "an exclusion";
        const named = isPattern && shown !== path ? shown : typed;
        const registry = loadRegistry(world.dataDir);
        const loss = isPattern
          ? previewExclusion(registry.sites[0], [`${named}$`], registry)
          : previewRemoval(new URL(named, "http://a.example"), false, registry);
        const announced = [...loss.pages, ...loss.copies, ...loss.documents];
        expect(announced.filter((url) => url !== `http://a.example/datei${number}.pdf`)).toEqual([
          `http://a.example${shown}`,
        ]);

        const entries = () =>
          world.records().flatMap(({ url, entry }) => (entry ? [[url, JSON.stringify(entry)]] : []));
        const stored = entries();
        world.takeOut(named, route);
        // Exactly what was announced goes, and every other entry stays, byte for byte.
        const [{ pages: after }] = await world.published();
        expect(after.map(({ url }) => url)).toEqual(
          before.map(({ url }) => url).filter((url) => !announced.includes(url)),
        );
        if (index % 2 === 0) world.build();
        expect(stored).toEqual(expect.arrayContaining(entries()));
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
