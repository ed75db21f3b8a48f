export { askGit } from "../github/git.ts";
