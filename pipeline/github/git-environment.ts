const AUTHOR = { name: "github-actions[bot]", email: "41898282+github-actions[bot]@users.noreply.github.com" };

/** Lets git commit and push as the job. Settings go through the environment, so that the token is neither on a command line nor on disk. */
export function jobGitEnvironment(): NodeJS.ProcessEnv {
  const { GITHUB_TOKEN: token, GITHUB_SERVER_URL: server, GIT_CONFIG_COUNT: inherited } = process.env;
  const pairs = [
    ["core.autocrlf", "false"],
    ["gc.auto", "0"],
    ["user.name", AUTHOR.name],
    ["user.email", AUTHOR.email],
    ["http.lowSpeedLimit", "1000"],
    ["http.lowSpeedTime", "120"],
  ];
  if (token && server)
    pairs.push([`http.${server}/.extraHeader`, `Authorization: Basic ${btoa(`x-access-token:${token}`)}`]);
  const first = Number(inherited ?? 0);
  const variables = pairs.flatMap(([key, value], index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, value],
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(first + pairs.length) };
}
