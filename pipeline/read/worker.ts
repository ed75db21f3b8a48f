import { flushCompileCache } from "node:module";
import { parentPort } from "node:worker_threads";
import { TooComplexError } from "../extract/document.ts";
import type { PageSource } from "../extract/types.ts";
import { isGzip, type Packed, unpack } from "../net/unpack.ts";
import { REQUEST } from "../policy/limits.ts";
import { type Refusal, refuse } from "../policy/reasons.ts";
import { type ListingTask, type ReadListing, readListing } from "./listing.ts";
import { type PageTask, type ReadPage, readPage } from "./page.ts";

export type Job = { id: number } & (
  | { kind: "page"; task: PageTask & Packed }
  | { kind: "listing"; task: ListingTask & Packed }
  | { kind: "proofs"; task: PageSource & Packed }
);

// A worker is ended from outside, and has no later chance to do this.
flushCompileCache();

function page(task: PageTask & Packed): ReadPage | Refusal {
  const bytes = unpack(task, REQUEST.pageBytes);
  try {
    return "reason" in bytes ? bytes : readPage({ ...task, bytes });
  } catch (error) {
    if (error instanceof TooComplexError) return refuse("too-complex", error.message);
    throw error;
  }
}

async function listing(task: ListingTask & Packed): Promise<ReadListing | Refusal> {
  const file = unpack(task, task.menuOf ? REQUEST.pageBytes : REQUEST.sitemapBytes);
  // The file itself may be a .gz, whatever was done to it on its way.
  const isZipped = !("reason" in file) && isGzip(file);
  const bytes = isZipped ? unpack({ bytes: file, encoding: "gzip" }, REQUEST.sitemapBytes) : file;
  return "reason" in bytes ? bytes : readListing({ ...task, bytes });
}

async function proofs(task: PageSource & Packed): Promise<string[] | Refusal> {
  const bytes = unpack(task, REQUEST.pageBytes);
  // Loaded on demand, since few sites have an owner.
  return "reason" in bytes ? bytes : (await import("./proofs.ts")).readProofs({ ...task, bytes });
}

export default function work({ id, kind, task }: Job): unknown {
  // Tells the pool to start this job's deadline.
  parentPort?.postMessage(id);
  if (kind === "page") return page(task);
  return kind === "listing" ? listing(task) : proofs(task);
}
