/** Plays .github/workflows/request.yml, step by step, against the stand-in for GitHub. */

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { pushData } from "../../pipeline/deploy/data-branch.ts";
import { openRemote } from "../../pipeline/github/remote.ts";
import { issueFormOf } from "../../pipeline/requests/request.ts";
import { openStore } from "../../pipeline/store/store.ts";
import { readWorkflow } from "../github/runner.ts";
import { ANNA, metaTag, SITE, site } from "../owners/fixture.ts";
import { PROJECT } from "../support/data.ts";
import { installation as crawlable } from "../support/installation.ts";
import { page } from "../support/web.ts";
import { bert, formBody, installation, operator } from "./github.ts";

const PROVEN = { "a.example/": page("Start", { head: metaTag() }) };
const AT = "site: http://a.example/";
const exclusion = (pattern: string, language = "en") =>
  formBody("exclude", AT, `exclude: ${pattern}`, `language: ${language}`);

describe("a request with a live proof", () => {
  test("is merged, published and answered without a maintainer", async () => {
    const github = await installation(PROVEN);
    github.rules.mergeMethods = ["rebase"];
    const body = formBody("claim", AT, "exclude: *.pdf$", "excerptLength: 300", "language: de");
    const { run, issue, answer } = await github.open(body);
    expect(run.green, run.log).toBe(true);
    expect(parse(github.onMain())).toEqual({
      url: "http://a.example/",
      owner: { github: "anna", id: ANNA },
      exclude: ["*.pdf$"],
      excerptLength: 300,
    });
    expect(github.pulls).toMatchObject([{ state: "merged", body: expect.stringContaining("found your proof") }]);
    expect(github.api.dispatches.map(({ workflow }) => workflow)).toEqual(["publish.yml", "crawl.yml"]);
    expect([issue.state, answer()]).toEqual(["closed", expect.stringContaining("Erledigt, mit #1000")]);
    expect(github.repo.branches()).toEqual(["main"]);
  });

  test("waits where it changes a name, and an edit replaces its pull request", async () => {
    const github = await installation(PROVEN);
    const { answer, edit } = await github.open(formBody("claim", AT, "name: @all [x](y)", "language: en"));
    expect(answer()).toMatch(/waits in #1000.*a name/s);
    expect(github.pulls[0].body).toMatch(/Closes #1\..*@olga This waits for you/s);
    await edit(formBody("claim", AT, "name: Garten", "language: en"));
    expect([github.pulls.map(({ state }) => state), github.onMain()]).toEqual([["closed", "open"], site()]);
    github.mergePull(github.pulls[1]);
    expect([parse(github.onMain()).name, github.api.dispatches]).toEqual(["Garten", []]);
  });

  test("is not held up by a broken file of another site, but waits for one of its own host", async () => {
    const github = await installation(PROVEN);
    github.push({ "data/sites/b.yaml": "url: http://b.example/\ntags: [a" });
    await github.open(exclusion("/one"));
    github.push({ "data/sites/b.yaml": "url: http://a.example/anna/\ntags: [a" });
    const { answer } = await github.open(formBody("remove", AT, "language: en"));
    expect([parse(github.onMain()).exclude, github.pulls.length]).toEqual([["/one"], 1]);
    expect(answer()).toContain("@olga");
  });

  test("keeps what another made while both were being looked at", async () => {
    const github = await installation(PROVEN);
    const [first, second] = [github.write(exclusion("/one")), github.write(exclusion("/two"))];
    await second.opened({ before: (job) => job === "answer" && first.opened() });
    expect(parse(github.onMain()).exclude).toEqual(["/one", "/two"]);
  });

  test("that waits can still be merged with one click after another has changed the same file", async () => {
    const github = await installation(PROVEN);
    const { issue } = await github.open(formBody("claim", AT, "name: Garten", "language: en"));
    await github.open(exclusion("/one"));
    await github.runDispatches();
    expect([github.pulls.map(({ state }) => state), issue.comments.length]).toEqual([["closed", "merged", "open"], 1]);
    github.mergePull(github.pulls[2]);
    expect(parse(github.onMain())).toMatchObject({ name: "Garten", exclude: ["/one"] });
  });

  test("is reviewed again when the branch moves just before the merge", async () => {
    const github = await installation(PROVEN);
    github.rules.onPull = () => {
      github.rules.onPull = () => {};
      github.push({ [`data/${SITE}`]: site({ owner: { github: "bert", id: bert.id } }) });
    };
    const { answer } = await github.open(formBody("claim", AT, "language: en"));
    expect([parse(github.onMain()).owner.github, answer()]).toEqual(["bert", expect.stringContaining("else's claim")]);
  });
});

test("without the proof the author is told where it was looked for, and only they get another try", async () => {
  const github = await installation({});
  const { issue, answer, comment } = await github.open(exclusion("/intern/*"));
  expect(answer()).toMatch(/`4711@https:\/\/search.example\/`.*_findling.a.example.*status `404`.*\/retry/s);
  Object.assign(github.web.routes, PROVEN);
  expect((await comment("Thank you!")).results).toEqual({});
  github.web.log.length = 0;
  await comment(`/retry\n${exclusion("/*")}`, bert);
  expect([github.pulls, github.web.log, issue.comments.length]).toEqual([[], [], 3]);
  await comment(`/Retry\n${exclusion("/other")}`);
  expect(parse(github.onMain()).exclude).toEqual(["/intern/*"]);
});

describe("only the author's own words count", () => {
  test("someone else's edit starts nothing, and is not carried out by another try", async () => {
    const github = await installation({});
    const { answer, comment, edit } = await github.open(exclusion("/intern/*"));
    Object.assign(github.web.routes, PROVEN);
    expect((await edit(formBody("remove", AT, "language: en"), operator)).results).toEqual({});
    await comment("/retry");
    await comment("/retry", operator);
    expect([github.pulls, answer()]).toEqual([[], expect.stringContaining("still its author's")]);
  });

  test("a text that changes between the two jobs is not merged in either version", async () => {
    const github = await installation(PROVEN);
    const { issue, opened, answer } = github.write(exclusion("/one"));
    await opened({ before: (job) => job === "answer" && Object.assign(issue, { body: exclusion("/*") }) });
    expect([github.pulls, answer()]).toEqual([[], expect.stringContaining("changed while it was being checked")]);
  });
});

describe("where GitHub refuses, the request waits and the operator is told", () => {
  test("rules that forbid the merge", async () => {
    const github = await installation(PROVEN);
    github.rules.approvals = 1;
    const { issue, answer } = await github.open(exclusion("/one", "de"));
    expect(answer()).toMatch(/wartet auf den Betreiber.*@olga Please merge #1000.*approving review/s);
    expect([issue.state, github.pulls[0].state, github.api.dispatches]).toEqual(["open", "open", []]);
  });

  test("a token that may not open pull requests, until the operator allows it", async () => {
    const github = await installation(PROVEN);
    github.rules.mayOpenPulls = false;
    const { answer, comment } = await github.open(exclusion("/one"));
    expect(answer()).toMatch(/@olga .*"Allow GitHub Actions to create and approve pull requests".*organisation/);
    github.rules.mayOpenPulls = true;
    await comment("/retry", operator);
    expect(parse(github.onMain()).exclude).toEqual(["/one"]);
  });

  test("rules that forbid the branch", async () => {
    const github = await installation(PROVEN);
    writeFileSync(join(github.repo.bare, "hooks/pre-receive"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    expect((await github.open(exclusion("/one"))).answer()).toMatch(/@olga The workflow could not push/);
  });

  test("a disabled workflow, after the merge", async () => {
    const github = await installation(PROVEN);
    github.api.route("POST /actions/workflows/crawl.yml/dispatches", "", () => [422, { message: "Disabled" }]);
    const { issue, answer } = await github.open(exclusion("/one"));
    expect([issue.state, answer()]).toEqual(["open", expect.stringMatching(/is merged.*@olga .*Disabled/s)]);
  });

  test("a first job that fails", async () => {
    const github = await installation(PROVEN);
    const { opened, answer } = github.write(exclusion("/one"));
    const run = await opened({ rewrite: (script) => script.replace(/.*issue look$/, "false") });
    expect([run.green, answer()]).toEqual([false, expect.stringMatching(/no fault of yours.*@olga/s)]);
  });
});

test("the answer names the exclusions that match no page, and is not just Done", async () => {
  const github = await installation({
    ...PROVEN,
    "a.example/": page("Start", { head: metaTag(), links: ["/intern/a"] }),
    "a.example/intern/a": page("Intern"),
  });
  const world = await crawlable(github.web.routes, { [SITE]: site() });
  await world.crawl();
  using remote = await openRemote(github.repo.clone);
  await pushData(remote, openStore(world.dataDir), undefined);

  const lines = ["exclude: /intern/*", "exclude: /intern/a$", "exclude: /Intern-alt/*", "language: de"];
  const { answer } = await github.open(formBody("exclude", AT, ...lines));
  expect(answer()).toMatch(/Bitte prüfen.*auf keine Seite[^\n]*\n\n- `\/Intern-alt\/\*`\n\n\w/s);
  expect(answer()).not.toContain("Erledigt");
  expect(parse(github.onMain()).exclude).toHaveLength(3);
});

describe("where GitHub fails", () => {
  const REMOVAL = formBody("remove", AT, "language: en");

  test("after doing as it was asked, nothing is done twice, and the removal is published", async () => {
    const github = await installation(PROVEN);
    github.api.lostAnswers = ["POST /pulls", "PUT /pulls/1000/merge", "POST /issues/1/comments"];
    const { run, issue, answer } = await github.open(REMOVAL);
    expect([run.green, github.api.lostAnswers, issue.comments.length], run.log).toEqual([true, [], 1]);
    expect([github.pulls.length, answer()]).toEqual([1, expect.stringContaining("Done")]);
    expect(github.api.dispatches.map(({ workflow }) => workflow)).toEqual(["publish.yml", "crawl.yml"]);
  });

  test("and cannot tell whether it has merged, publishing is started all the same", async () => {
    const github = await installation(PROVEN);
    github.api.lostAnswers = ["PUT /pulls/1000/merge"];
    github.api.route("GET /pulls/:number", "", () => [200, { merged: false }]);
    await github.open(REMOVAL);
    expect([github.pulls[0].state, github.api.dispatches[0]?.workflow]).toEqual(["merged", "publish.yml"]);
  });

  test("for longer, once it has merged, publishing is started when it is back", async () => {
    const github = await installation(PROVEN);
    github.api.lostAnswers = Array(3).fill("POST /actions/workflows/publish.yml/dispatches");
    expect((await github.open(REMOVAL)).answer()).toContain("Done");
    expect(github.api.dispatches.at(-1)?.workflow).toBe("crawl.yml");
  });

  test("before it has merged, the merge is tried again", async () => {
    const github = await installation(PROVEN);
    github.rules.failingMerges = 1;
    expect((await github.open(REMOVAL)).answer()).toContain("Done");
  });
});

test("an issue that is deleted ends its run quietly, and one whose author is gone stops no other", async () => {
  const github = await installation(PROVEN);
  github.write(exclusion("/gone"), null);
  const deleted = github.write(exclusion("/deleted"));
  const run = await deleted.opened({
    before: (job) => job === "answer" && Object.assign(deleted.issue, { state: "deleted" }),
  });
  expect([run.green, github.pulls], run.log).toEqual([true, []]);
  await github.open(exclusion("/one"));
  expect(parse(github.onMain()).exclude).toEqual(["/one"]);
});

describe("a flood", () => {
  test("by one person is closed unread after ten a day, and leaves room for others", async () => {
    const github = await installation(PROVEN);
    for (let count = 0; count < 250; count++) github.write(exclusion("/one"), bert);
    const { issue, answer } = await github.open(exclusion("/one"), bert);
    expect([issue.state, answer(), github.web.log]).toEqual(["closed", expect.stringContaining("too many"), []]);
    expect((await github.open(exclusion("/one"))).answer()).toContain("Done");
  });

  test("by many people ends at the day's limit", async () => {
    const github = await installation(PROVEN);
    for (let id = 1; id <= 200; id++) github.write(exclusion("/one"), { login: `user${id}`, id });
    expect([(await github.open(exclusion("/one"))).answer(), github.web.log]).toEqual([
      expect.stringContaining("too many"),
      [],
    ]);
  });

  test("of tries ends with a closed issue, which starts nothing more", async () => {
    const github = await installation({});
    const { issue, comment } = await github.open(formBody("nonsense"));
    issue.comments.push(...Array(9).fill(issue.comments[0]));
    await comment("/retry");
    expect([issue.state, (await comment("/retry")).results]).toEqual(["closed", {}]);
  });
});

test("the job that fetches cannot write, the job that writes fetches nothing, and no script holds the event", async () => {
  const { jobs } = readWorkflow(".github/workflows/request.yml");
  expect(Object.values(jobs.look.permissions)).not.toContain("write");
  expect(JSON.stringify([jobs.look.steps, jobs.answer.steps])).not.toMatch(/event\.(issue|comment)/);
  const github = await installation(PROVEN);
  await github.write(exclusion("/one")).opened({ before: (job) => job === "answer" && github.web.close() });
  expect(parse(github.onMain()).exclude).toEqual(["/one"]);
});

test.each(["de", "en", "fr"])("the form links to an issue form that exists, for %s", (language) => {
  const { template, field } = issueFormOf(language);
  const { body } = parse(readFileSync(join(PROJECT, ".github/ISSUE_TEMPLATE", template), "utf8"));
  expect(body.filter(({ id }) => id)).toMatchObject([{ type: "textarea", id: field }]);
});
