import { flushCompileCache } from "node:module";

export { readListing } from "./listing.ts";
export { readPage } from "./page.ts";

/** Answers once the worker has loaded, so that loading does not count against a page's deadline. */
export default function ready(): void {
  // A worker is ended from outside, and has no later chance to do this.
  flushCompileCache();
}
