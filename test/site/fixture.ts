/** A built site below a base path, served on loopback, and visitors for it. */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { toWordSet } from "../../pipeline/analysis/words.ts";
import { build } from "../../pipeline/publish/build.ts";
import { serveSite } from "../../pipeline/publish/serve.ts";
import { claimName } from "../../pipeline/registry/privileges.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { openStore } from "../../pipeline/store/store.ts";
import { launchBrowser } from "../support/browser.ts";
import { PROJECT, writeFiles } from "../support/data.ts";

export const BASE = "/suche/";
export const HOSTILE = `<img src=x onerror="document.title='owned'"> </script> & {count}`;
export const LAST_READ = "2026-03-04T10:00:00.000Z";
const GARDEN_FILE = `# Kept by the board
url: https://garten.example/
name: Gartenverein # the short name
tags: [garten]
maxPages: 800
owner: {github: anna, id: 4711}
aiSummaries: true
`;
const SHY_FILE = "url: https://shy.example/\nexclude: [/secret-person*]\n";

const WIDE_TABLE = `| Wochentag | Treffpunkt | Bemerkung | Gebühr |
|---|---|---|--:|
| Donnerstag | Stadtbücherei | Personalausweis mitbringen | 3 € |`;

const FILES = {
  "config.yaml": `name: Stadt & Land
url: https://search.example${BASE}
repository: example/suche
languages: [en, de, pl]
logo: logo.png
bot: Stadtbot
accent: "#ffee00"
operator: { name: "Verein *Stern* <b>", address: "Markt 1, 12345 Stadt", email: hallo_du@search.example, languages: [en, de] }
summaries: { endpoint: "http://localhost:11434/v1", model: tiny }
`,
  "sites/garten.example.yaml": GARDEN_FILE,
  "sites/big.example.yml": "url: https://big.example/\nname: Big\ntags: [archive, c++/c#]\nmaxPages: 5000\n",
  "sites/shy.example.yml": SHY_FILE,
  "sites/grüne wiese.yaml": `url: https://host.example/~anna/\nname: ${JSON.stringify(HOSTILE)}\ntags: [garten, "<i>grün"]\n`,
  "sites/left.example.yaml": "url: https://left.example/\n",
  "removals/left.yaml": "site: https://left.example/\n",
  "pages/imprint.de.md": "# Anbieter\n\nEigener Text von {{operator}}.\n",
  "pages/contact.de.md": `# Kontakt\n\n![Das Haus](../logo.png)\n\n${WIDE_TABLE}`,
  "i18n/pl/search.json": '{ "count": { "one": "{count} wynik", "few": "{count} wyniki", "many": "{count} wyników" } }',
  "logo.png": readFileSync(join(PROJECT, "demo/data/media/garten.example/logo.png")),
};

const TROUBLES = { "shy.example": "robots-unavailable", "grüne wiese": "off-site" };

const page = (path: string, title: string, excerpt: string, more = {}) => ({ path, title, excerpt, ...more });

function pagesOf(id: string, bigSitePages: number) {
  if (id === "big.example") {
    return Array.from({ length: bigSitePages }, (_, n) => page(`record/${n}`, `Record ${n}`, "Minutes of the council"));
  }
  if (id === "garten.example") {
    return [
      page("", "Gartenverein", "Willkommen im Garten", { language: "de" }),
      page("tomaten", "Tomaten ziehen", "Tomaten brauchen Kompost", {
        language: "de",
        date: "2025-05-01",
        text: "Tabasco",
      }),
      page("satzung.pdf", "Satzung", "", { language: "de", type: "pdf" }),
      page("kompost", "Kompost", "Kompost anlegen", { language: "de", date: "2025-04-01", summary: "Über Kompost" }),
      page("laub/", "Laub", "Laub gehört auf den Kompost", { language: "de", date: "2026-01-01" }),
    ];
  }
  return [
    page("", `Meadow ${HOSTILE}`, `Meadow ${HOSTILE} Kompost`),
    ...(id === "shy.example" ? [page("secret-person.html", "Secret", "Secret")] : []),
  ];
}

function writeData(dataDir: string, bigSitePages: number) {
  const { sites, config } = loadRegistry(writeFiles(dataDir, FILES));
  for (const site of sites) {
    const records = pagesOf(site.id, bigSitePages).map(({ path, text = "", ...entry }) => {
      const words = toWordSet({ description: "", headings: [], text: `${entry.excerpt} ${text}` });
      return {
        url: site.url + path,
        kind: "indexed",
        checked: LAST_READ,
        links: path === "kompost" ? [`${site.url}satzung.pdf`] : [],
        entry: { language: "en", excerptLimit: 160, words, ...entry },
      };
    });
    const state = {
      lastRead: LAST_READ,
      history: { "2026-02-23": 1, "2026-03-02": records.length },
      trouble: TROUBLES[site.id],
      unrecorded: { disallowed: 3, "too-large": 1 },
      verification: site.owner && { madeFor: claimName(site, config), method: "meta" as const },
    };
    const feed = { kind: "listing", url: `${site.url}feed.xml`, listing: "feed", checked: LAST_READ, links: [] };
    openStore(dataDir).write(site.id, { state, records: site.owner ? [...records, feed] : records });
  }
}

/** Call inside `describeInBrowser`. */
export function builtSite({ bigSitePages }: { bigSitePages: number }) {
  let folder: string;
  let browser: Browser;
  let served: Awaited<ReturnType<typeof serveSite>>;
  const outDir = () => join(folder, "dist");
  const url = (path: string) => `http://127.0.0.1:${served.port}${BASE}${path}`;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "findling-site-"));
    writeData(join(folder, "data"), bigSitePages);
    await build(loadRegistry(join(folder, "data")), outDir());
    [served, browser] = await Promise.all([serveSite(outDir(), BASE, 0), launchBrowser()]);
  });
  afterAll(async () => {
    await browser?.close();
    served?.server.close();
    rmSync(folder, { recursive: true, force: true });
  });

  /** Fails the test on a script error, a breach of the Content-Security-Policy, a cookie or an outside request. */
  async function visitor(options: BrowserContextOptions = {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    const problems: string[] = [];
    await context.route(
      ({ href }) => !href.startsWith(url("")),
      (route) => {
        problems.push(`request to ${route.request().url()}`);
        return route.abort();
      },
    );
    context.on("weberror", (error) => problems.push(error.error().message));
    await context.exposeFunction("reportBreach", (directive: string) => problems.push(`breach of ${directive}`));
    await context.addInitScript(
      `addEventListener("securitypolicyviolation", (e) => reportBreach(e.violatedDirective))`,
    );
    onTestFinished(async () => {
      const cookies = await context.cookies();
      await context.close();
      expect([...problems, ...cookies]).toEqual([]);
    });
    return context.newPage();
  }

  /** A tab that may leave the site. The test answers for any other host itself. */
  async function newTab() {
    const tab = await browser.newPage();
    onTestFinished(() => tab.context().close());
    return tab;
  }

  async function visit(path: string, options?: BrowserContextOptions) {
    const tab = await visitor(options);
    await tab.goto(url(path));
    return tab;
  }

  /** Publishes the site anew in the same place, for all tests that follow. */
  async function deploy(changes: Record<string, string>) {
    await build(loadRegistry(writeFiles(join(folder, "data"), changes)), outDir());
  }

  return { outDir, deploy, url, visitor, visit, newTab };
}

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 30_000 });
export const textOf = (tab: Page, selector: string) => eventually(() => tab.locator(selector).first().innerText());
export const titles = (tab: Page) => eventually(() => tab.locator("[data-result]").allInnerTexts());

/** What Safari does when Back takes a page from its cache: it shows the page, and then empties the fields. */
export const returnAsInSafari = (tab: Page) =>
  tab.evaluate(`dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true })); document.forms[0].reset()`);
