/** Something wrong with the installation, and what to click or type. Both are whole sentences of plain text. */
export type Fault = { problem: string; fix: string };

/** The address of one of the repository's pages on GitHub, such as "settings/pages". */
export function gitHubPage({ repository }: { repository: string }, path: string): string {
  return `https://github.com/${repository}/${path}`;
}
