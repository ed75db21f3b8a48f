import { startApi } from "../github/api.ts";
import { startPages } from "../github/pages.ts";
import { repository } from "../github/repository.ts";
import { type GitHub, play, type RunOptions } from "../github/runner.ts";
import { page, startWeb } from "../support/web.ts";

export const site = (host: string) => ({ [`data/sites/${host}.yaml`]: `url: http://${host}/\n` });

const STAMP = `printf '{"id":"%s","built":"%s"}' $RANDOM$RANDOM $(date -u +%FT%TZ) > dist/build.json`;

/** A real build takes seconds, so only the runs that look at the site do one. */
export const withoutBuild = (script: string) =>
  script.replace(
    "node bin/findling.js workflow build",
    () => `mkdir -p dist/bot; echo Findling > dist/bot/index.html; ${STAMP}`,
  );

/** A repository with these files on main, GitHub around it, and four sites to crawl. */
export async function setUp(files: Record<string, string>) {
  const web = await startWeb({
    "a.example/": page("Apfelernte", { links: ["/geheim"] }),
    "a.example/geheim": page("Geheimrezept"),
    "b.example/": page("Birnenfest"),
    "c.example/": page("Kirschblüte"),
    "d.example/": page("Dattelmarkt"),
  });
  const [repo, api] = [repository(files), await startApi()];
  const pages = await startPages(api, repo.bare);
  const github: GitHub = { bare: repo.bare, api, pages, web: web.address, vars: { CRAWL_JOBS: "2" } };
  function run(file: string, event: string, options: Partial<RunOptions> = {}, inputs = {}) {
    if (file !== "publish.yml") web.log.length = 0;
    return play(github, file, { event, rewrite: withoutBuild, ...options }, inputs);
  }
  const hostsAsked = () => [...new Set(web.log.map(({ headers }) => headers.host))].sort();
  return { web, repo, api, pages, github, run, hostsAsked };
}
