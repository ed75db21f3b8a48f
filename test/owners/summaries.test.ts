import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parseTdmRep } from "../../pipeline/policy/robots.ts";
import { loadRegistry } from "../../pipeline/registry/registry.ts";
import { eraseUnlessCrawling } from "../../pipeline/removal/erase.ts";
import { createSummariser } from "../../pipeline/summaries/summaries.ts";
import { fastClock } from "../support/clock.ts";
import { CONFIG } from "../support/data.ts";
import { installation } from "../support/installation.ts";
import { page, type Reply, type Routes } from "../support/web.ts";
import { owner, proofFile, SITE, site } from "./fixture.ts";

const SUMMARY = "Eine Maschine hat diese Seite zusammengefasst.";
const TDMREP = "a.example/.well-known/tdmrep.json";
const consenting = { ...owner(), aiSummaries: true };
const completion = (content: unknown, finish_reason = "stop"): Reply => ({
  body: JSON.stringify({ choices: [{ message: { content }, finish_reason }] }),
});
const THINKING = { type: "thinking", thinking: [{ type: "text", text: "Der Nutzer will etwas." }] };
const reserving = (location: string) => JSON.stringify([{ location, "tdm-reservation": 1 }]);
const withMeta = (name: string, content: string) =>
  page("Zweite", { head: `<meta name="${name}" content="${content}">` });

/** A server that speaks the chat completions protocol and keeps all that it is sent. */
async function startModel() {
  const model = { reply: completion(SUMMARY), requests: [], endpoint: "", first: [] as Reply[], open: 0, mostOpen: 0 };
  const server = createServer(async (request, response) => {
    model.requests.push({ url: request.url, headers: request.headers, body: await json(request) });
    model.mostOpen = Math.max(model.mostOpen, ++model.open);
    await delay(5);
    model.open--;
    const { status = 200, headers, body } = model.first.shift() ?? model.reply;
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  model.endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/`;
  return model;
}

async function summarised(routes: Routes = {}, budget = 50) {
  const model = await startModel();
  const config = `${CONFIG}summaries: { endpoint: "${model.endpoint}", model: tiny, budget: ${budget} }\n`;
  const world = await installation(
    { ...proofFile(), "a.example/": page("Erste", { links: ["/b"] }), "a.example/b": page("Zweite"), ...routes },
    { "config.yaml": config, [SITE]: site(consenting) },
  );
  const summaries = () => world.indexed().filter((address) => world.entry(address).summary);
  return { ...world, model, config, summaries, sent: () => JSON.stringify(model.requests) };
}

test("the model gets one consenting page per request, and no text of any other page", async () => {
  vi.stubEnv("FINDLING_MODEL_KEY", "secret-key");
  onTestFinished(() => void vi.unstubAllEnvs());
  const world = await summarised({
    "a.example/": page("Erste", {
      links: ["/b", "/noindex", "/excluded", "/removed", "/nested/", "http://c.example/"],
    }),
    "a.example/noindex": page("Verboten1", { head: '<meta name="robots" content="noindex">' }),
    "a.example/excluded": page("Verboten2"),
    "a.example/removed": page("Verboten3"),
    "a.example/nested/": page("Verboten4"),
    "c.example/": page("Verboten5"),
    ...proofFile("c.example/"),
    "d.example/": page("Verboten6"),
  });
  world.write({
    [SITE]: site({ ...consenting, exclude: ["/excluded"] }),
    "removals/r.yaml": "page: a.example/removed",
    "sites/nested.yaml": site({ url: "http://a.example/nested/" }),
    "sites/proof-only.yaml": site({ url: "http://c.example/", ...owner() }),
    "sites/consent-only.yaml": site({ url: "http://d.example/", ...consenting }),
  });
  await world.crawl();

  expect(world.indexed()).toHaveLength(5);
  expect(world.sent()).not.toContain("Verboten");
  const titles = world.model.requests.map(({ body }) => [...new Set(JSON.stringify(body).match(/Erste|Zweite/g))]);
  expect(titles).toEqual([["Erste"], ["Zweite"]]);
  expect(world.model.requests[0]).toMatchObject({
    url: "/v1/chat/completions",
    headers: { authorization: "Bearer secret-key" },
    body: { model: "tiny" },
  });
  expect(world.web.asked().filter((address) => address.endsWith("tdmrep.json"))).toEqual([TDMREP]);
  expect(world.stored() + JSON.stringify(world.web.log)).not.toContain("secret-key");
  const pages = (await world.published()).flatMap(({ pages }) => pages);
  expect(pages.filter(({ machineWritten }) => machineWritten).map(({ excerpt }) => excerpt)).toEqual([
    SUMMARY,
    SUMMARY,
  ]);
});

test("the model gets no text of a start page that is excluded", async () => {
  const world = await summarised();
  world.write({ [SITE]: site({ ...consenting, exclude: ["/$"] }) });
  await world.crawl();
  expect(world.summaries()).toEqual(["a.example/b"]);
  expect(world.sent()).not.toContain("Erste");
});

test("without a model in the config, nothing is asked for", async () => {
  const world = await summarised();
  world.write({ "config.yaml": CONFIG });
  await world.crawl();
  expect([world.indexed().length, world.model.requests]).toEqual([2, []]);
  expect(world.web.asked()).not.toContain(TDMREP);
});

describe.for<[string, Routes]>([
  ["noai in a meta tag", { "a.example/b": withMeta("robots", "noai") }],
  ["noai in a header", { "a.example/b": { body: page("Zweite"), headers: { "x-robots-tag": "noai" } } }],
  ["TDM-Reservation in a meta tag", { "a.example/b": withMeta("tdm-reservation", "1") }],
  ["TDM-Reservation in a header", { "a.example/b": { body: page("Zweite"), headers: { "tdm-reservation": "1" } } }],
  ["tdmrep.json", { [TDMREP]: { body: reserving("/b"), headers: { "content-type": "application/json" } } }],
  ["ai-input=no in robots.txt", { "a.example/robots.txt": "User-agent: *\nContent-Signal: /b ai-input=no" }],
  [
    "ai-input=no in a header",
    { "a.example/b": { body: page("Zweite"), headers: { "content-signal": "ai-input=no" } } },
  ],
  ["nosnippet", { "a.example/b": withMeta("robots", "nosnippet") }],
  ["data-nosnippet", { "a.example/b": page("Zweite").replace("<h1>", "<h1 data-nosnippet>") }],
])("%s", ([, reservation]) => {
  test("keeps the page from the model, but not from the index", async () => {
    const world = await summarised(reservation);
    await world.crawl();
    expect([world.indexed().length, world.summaries()]).toEqual([2, ["a.example/"]]);
    expect(world.sent()).not.toContain("Zweite");
  });

  test("erases a summary that was written before", async () => {
    const world = await summarised();
    await world.crawl();
    expect(world.summaries()).toHaveLength(2);
    Object.assign(world.web.routes, reservation);
    await world.crawlAfter(8);
    expect([world.summaries(), world.model.requests.length]).toEqual([["a.example/"], 2]);
  });
});

test("while tdmrep.json cannot be read, no page goes to the model", async () => {
  const world = await summarised({ [TDMREP]: { status: 500 } });
  await world.crawl();
  expect([world.indexed().length, world.model.requests]).toEqual([2, []]);
});

test("in tdmrep.json the first matching rule decides, and a damaged file reserves everything", () => {
  const rules = '[{"location":"/free/","tdm-reservation":0},{"location":"/","tdm-reservation":1}]';
  const reserves = (text: string, path: string) => parseTdmRep(text)(new URL(path, "http://a.example/"));
  expect([reserves(rules, "/free/x"), reserves(rules, "/x")]).toEqual([false, true]);
  expect([reserves(rules.slice(0, -1), "/free/x"), reserves("<html>", "/x")]).toEqual([true, false]);
});

test("only a changed page is summarised again, with or without a 304", async () => {
  const world = await summarised();
  await world.crawl();
  await world.crawlAfter(8);
  world.web.routes["a.example/"] += "<!-- other bytes, same text -->";
  await world.crawlAfter(8);
  expect([world.model.requests.length, world.summaries().length]).toEqual([2, 2]);
  world.web.routes["a.example/b"] = page("Dritte");
  world.model.reply = completion("Neu.");
  await world.crawlAfter(8);
  expect([world.model.requests.length, world.entry("a.example/b").summary]).toEqual([3, "Neu."]);
});

test("the budget holds for one crawl, and the next goes on", async () => {
  const world = await summarised({}, 1);
  await world.crawl();
  expect([world.model.requests.length, world.summaries().length]).toEqual([1, 1]);
  await world.crawl();
  expect([world.model.requests.length, world.summaries().length]).toEqual([2, 2]);
});

test("a summary obeys the page's excerpt limit, whatever the model writes", async () => {
  const world = await summarised({ "a.example/b": withMeta("robots", "max-snippet:40") });
  world.model.reply = completion(`<think>Hm.</think>${"Viele lange Worte ".repeat(100)}`);
  await world.crawl();
  const [first, second] = world.indexed().map((address) => world.entry(address).summary);
  expect(first).toMatch(/^Viele.{100,155}$/);
  expect(second).toMatch(/^Viele.{10,35}$/);
});

test.for<[string, Reply]>([
  ["an error", { status: 500, body: "Zweite" }],
  ["no JSON", { body: "<html>" }],
  ["no text", completion(null)],
  ["reasoning that only a closing tag marks", completion("Der Nutzer will etwas.</think>Eine Seite.")],
  ["reasoning that never ends", completion("<think>Der Nutzer will")],
  ["a sentence that its limit cut off", completion("Eine Seite über", "length")],
  ["a sentence that its context's end cut off", completion("Eine Seite über", "model_length")],
  ["a sentence that an error cut off", completion("Eine Seite über", "error")],
  ["a sentence that a filter cut off", completion("Eine Seite über", "content_filter")],
  ["chunks that hold only reasoning", completion([THINKING])],
])("a model that answers with %s leaves the ordinary excerpt, and no outdated summary", async ([, reply]) => {
  const world = await summarised();
  await world.crawl();
  world.model.reply = reply;
  world.web.routes["a.example/b"] = page("Dritte");
  const warnings: string[] = [];
  await world.crawlAfter(8, { observer: { warn: (message) => warnings.push(message) } });
  const [{ pages }] = await world.published();
  expect(pages[1]).toMatchObject({ machineWritten: false, excerpt: expect.stringContaining("über Dritte") });
  expect(warnings).toEqual([expect.stringMatching(/^The model gave no summary(?!.*Zweite)/)]);
});

describe("the requests to the model", () => {
  const PAGE = { title: "Titel", text: "Text", language: "de", limit: 160 };
  async function summariser() {
    const [model, clock, warnings] = [await startModel(), fastClock(), [] as string[]];
    const settings = { endpoint: model.endpoint, model: "tiny", budget: 9 };
    const { write } = createSummariser(settings, new AbortController().signal, (text) => warnings.push(text), clock);
    return { model, clock, warnings, write: () => write(PAGE) };
  }

  test("go one at a time, and all wait for as long as a 429 asks", async () => {
    const { model, clock, write } = await summariser();
    model.first = [{ status: 429, headers: { "retry-after": "45" } }, { status: 429 }];
    expect(await Promise.all([write(), write(), write()])).toEqual([SUMMARY, SUMMARY, SUMMARY]);
    expect([model.mostOpen, clock.ticks()]).toEqual([1, 65_000]);
  });

  test("may be answered with a list of chunks, of which only the text counts", async () => {
    const { model, write } = await summariser();
    model.reply = completion([THINKING, { type: "text", text: "Eine Seite" }, { type: "text", text: " über Obst." }]);
    expect(await write()).toBe("Eine Seite über Obst.");
  });

  test("end for this crawl when a 429 asks for hours", async () => {
    const { model, warnings, write } = await summariser();
    model.first = [{ status: 429, headers: { "retry-after": "7200" } }];
    expect([await write(), await write(), model.requests.length]).toEqual([undefined, undefined, 1]);
    expect(warnings).toEqual([expect.stringContaining("429")]);
  });

  test("carry the operator's parameters, each with its type", async () => {
    const world = await summarised();
    const parameters = `{ temperature: 0.2, max_tokens: 900, user: "42", stop: [END], options: { think: false } }`;
    world.write({ "config.yaml": world.config.replace("model: tiny", `model: tiny, parameters: ${parameters}`) });
    await world.crawl();
    expect(world.model.requests[0].body).toMatchObject({
      model: "tiny",
      temperature: 0.2,
      max_tokens: 900,
      user: "42",
      stop: ["END"],
      options: { think: false },
    });
  });
});

test("a model that keeps failing is given up for the crawl", async () => {
  const paths = ["/1", "/2", "/3", "/4", "/5"];
  const pages = Object.fromEntries(paths.map((path) => [`a.example${path}`, page(`Seite ${path}`)]));
  const world = await summarised({ "a.example/": page("Erste", { links: paths }), ...pages });
  world.model.reply = { status: 500 };
  await world.crawl();
  expect([world.indexed().length, world.model.requests.length]).toEqual([6, 3]);
});

test.for(["consent", "model", "proof", "site-wide permission"])(
  "summaries are erased when the %s is gone, though no page is due",
  async (gone) => {
    const world = await summarised();
    await world.crawl();
    expect(world.stored()).toContain(SUMMARY);
    if (gone === "consent") world.write({ [SITE]: site(owner()) });
    if (gone === "model") world.write({ "config.yaml": CONFIG });
    if (gone === "proof") world.web.routes["a.example/.well-known/findling.txt"] = { status: 404 };
    if (gone === "site-wide permission") world.web.routes[TDMREP] = reserving("/");
    if (["consent", "model"].includes(gone)) eraseUnlessCrawling(loadRegistry(world.dataDir));
    else await world.crawl();
    expect(world.stored()).not.toContain(SUMMARY);
    expect([world.indexed().length, world.model.requests.length]).toEqual([2, 2]);
  },
);
