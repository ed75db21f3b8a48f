/** The names of requests' branches: `request/ISSUE-SITE-CONTENT`, where the last two are hashes. */
import { shortHash } from "../policy/hash.ts";
import type { ChangedFiles } from "./decide.ts";

export const ALL_REQUESTS = "request/";

const hash = (text: string): string => shortHash(text).slice(0, 8);

export function branchPrefix(issue: number): string {
  return `${ALL_REQUESTS}${issue}-`;
}

/** Other content gets another branch and pull request, so that none changes after the operator has looked at it. */
export function branchName(issue: number, files: ChangedFiles): string {
  const paths = [...files.keys()];
  const siteFile = paths.find((path) => path.startsWith("sites/")) ?? paths.join();
  return `${branchPrefix(issue)}${hash(siteFile)}-${hash(JSON.stringify([...files]))}`;
}

/** The issues of those `others` that change the same site's file as `branch`, and so may conflict with it. */
export function rivalIssues(branch: string, others: string[]): string[] {
  const parts = (name: string): string[] => name.slice(ALL_REQUESTS.length).split("-");
  const [own, site] = parts(branch);
  return others.map(parts).flatMap(([issue, other]) => (issue && issue !== own && other === site ? issue : []));
}
