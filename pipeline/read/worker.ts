import { flushCompileCache } from "node:module";
import { REQUEST } from "../policy/limits.ts";
import type { Refusal } from "../policy/reasons.ts";
import { type ListingTask, type ReadListing, readListing } from "./listing.ts";
import { type PageTask, type ReadPage, readPage } from "./page.ts";
import { type Packed, unpack } from "./unpack.ts";

export function page(task: PageTask & Packed): ReadPage | Refusal {
  const bytes = unpack(task, REQUEST.pageBytes);
  return "reason" in bytes ? bytes : readPage({ ...task, bytes });
}

export async function listing(task: ListingTask & Packed): Promise<ReadListing | Refusal> {
  const file = unpack(task, REQUEST.sitemapBytes);
  // The file itself may be a .gz, whatever was done to it on its way.
  const isZipped = !("reason" in file) && file[0] === 0x1f && file[1] === 0x8b;
  const bytes = isZipped ? unpack({ bytes: file, encoding: "gzip" }, REQUEST.sitemapBytes) : file;
  return "reason" in bytes ? bytes : readListing({ ...task, bytes });
}

/** Answers once the worker has loaded, so that loading does not count against a page's deadline. */
export default function ready(): void {
  // A worker is ended from outside, and has no later chance to do this.
  flushCompileCache();
}
