/** Tries a request on a copy of the data, and reviews the difference as a pull request by its author. */
import { cpSync, mkdtempDisposableSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Claimant, claimantOf } from "../policy/proof-text.ts";
import { InvalidData } from "../registry/problems.ts";
import { loadUsableRegistry, type Registry } from "../registry/registry.ts";
import { isHostUnclear } from "../review/base-mistakes.ts";
import { changesBetween } from "../review/changes.ts";
import { review } from "../review/review.ts";
import { createSiteChecks, type SiteAccess, type SiteChecks } from "../review/site-checks.ts";
import type { ProofSearch, Review } from "../review/types.ts";
import { writeAtomically } from "../store/atomic.ts";
import { type Author, applyRequest, type DataFault, siteOfRequest } from "./apply.ts";
import { type Hold, holdsOf } from "./holds.ts";
import { fetchImages, type ImageFault } from "./images.ts";
import type { OwnerRequest, RequestFault } from "./request.ts";

export type AnyFault = RequestFault | DataFault | ImageFault;

/** By their path in the data folder. `null` stands for a deleted file. */
export type ChangedFiles = Map<string, Buffer | null>;

export type Accepted = { kind: "accepted"; review: Review; files: ChangedFiles; holds: Hold[] };

export type RequestDecision =
  | Accepted
  | { kind: "faulty"; faults: AnyFault[] }
  | { kind: "unchanged" }
  | { kind: "unproven"; proofs: ProofSearch[] }
  | { kind: "refused"; review: Review };

function refusal(result: Review): RequestDecision {
  const refused = result.remarks.filter(({ kind }) => kind === "refused");
  const proofs = refused.flatMap(({ proof }) => proof ?? []);
  return proofs.length === refused.length ? { kind: "unproven", proofs } : { kind: "refused", review: result };
}

/** A stranger's image is fetched and decoded only once the site shows their proof. */
async function missingForImages(request: OwnerRequest, base: Registry, checks: SiteChecks): Promise<ProofSearch[]> {
  if (!Object.values(request.images).some(Boolean)) return [];
  const url = request.edits.url ?? siteOfRequest(request, base)?.url ?? request.address;
  const { state, wanted, places } = await checks.proofAt(url);
  return state === "live" ? [] : [{ url, wanted, places }];
}

function copyData(dataDir: string, copy: string): Registry {
  const filter = (path: string): boolean => path !== join(dataDir, "crawl");
  cpSync(dataDir, copy, { recursive: true, verbatimSymlinks: true, filter });
  return loadUsableRegistry(copy);
}

export async function decide(
  request: OwnerRequest,
  author: Author,
  base: Registry,
  access: SiteAccess,
): Promise<RequestDecision> {
  if (isHostUnclear(request.address, base)) throw new InvalidData([base.problems ?? [], base.duplicates ?? []].flat());
  const authorId = claimantOf(author) as Claimant;
  await using checks = createSiteChecks(base, authorId, access);
  const proofs = await missingForImages(request, base, checks);
  if (proofs.length > 0) return { kind: "unproven", proofs };
  const { images, faults } = await fetchImages(request.images, checks);
  if (faults.length > 0) return { kind: "faulty", faults };

  using scratch = mkdtempDisposableSync(join(tmpdir(), "findling-request-"));
  const [baseDir, dataDir] = [base.dataDir, join(scratch.path, "data")];
  const fault = applyRequest(request, copyData(baseDir, dataDir), author, images);
  if (fault) return { kind: "faulty", faults: [fault] };
  const changes = changesBetween(baseDir, dataDir);
  if (changes.length === 0) return { kind: "unchanged" };

  // A maintainer needs no proof, but only a proof lets a request be merged unseen. So that is tried first.
  const options = { baseDir, dataDir, authorId, checks, trustImages: true, withoutStore: true };
  let result = await review({ ...options, asStranger: true });
  if (!result.accepted && base.config.maintainers.some((id) => id === authorId)) result = await review(options);
  if (!result.accepted) return refusal(result);

  const files: ChangedFiles = new Map(
    changes.map(({ path, kind }) => [path, kind === "deleted" ? null : readFileSync(join(dataDir, path))]),
  );
  const holds = holdsOf({ base, head: loadUsableRegistry(dataDir) }, changes, result, authorId);
  return { kind: "accepted", review: result, files, holds };
}

export function writeChanges(dataDir: string, files: ChangedFiles): void {
  for (const [path, content] of files) {
    if (content) writeAtomically(join(dataDir, path), content);
    else rmSync(join(dataDir, path));
  }
}
