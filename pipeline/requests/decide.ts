/** Tries a request on a copy of the data, and reviews the difference as a pull request by its author. */

import { cpSync, mkdtempDisposableSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unpack } from "../net/unpack.ts";
import { bareHost } from "../policy/address.ts";
import { REQUEST } from "../policy/limits.ts";
import { type Claimant, claimantOf } from "../policy/proof-text.ts";
import { ALLOWED } from "../policy/reasons.ts";
import { type Obstacle, obstacleOf, type ProofTools } from "../proofs/proof.ts";
import { reencode } from "../publish/images.ts";
import { InvalidData } from "../registry/problems.ts";
import { loadUsableRegistry, type Registry } from "../registry/registry.ts";
import { createRemovals } from "../registry/removals.ts";
import { changesBetween, isHostUnclear } from "../review/changes.ts";
import { review } from "../review/review.ts";
import { createSiteChecks, type SiteAccess, type SiteChecks } from "../review/site-checks.ts";
import type { ProofSearch, Review } from "../review/types.ts";
import { findLandingByAnySpelling } from "../setup/landing.ts";
import { writeAtomically } from "../store/atomic.ts";
import { type Author, applyRequest, type FetchedImages, siteOfRequest } from "./apply.ts";
import type { OwnerRequest, RequestFault } from "./request.ts";
import { reasonsToWait, type WaitReason } from "./waiting.ts";

/** By their path in the data folder. `null` stands for a deleted file. */
export type ChangedFiles = Map<string, Buffer | null>;

export type Accepted = {
  kind: "accepted";
  request: OwnerRequest;
  review: Review;
  files: ChangedFiles;
  waitsFor: WaitReason[];
};

export type RequestDecision =
  | Accepted
  | { kind: "faulty"; faults: RequestFault[] }
  | { kind: "unchanged" }
  | { kind: "unproven"; proofs: ProofSearch[] }
  | { kind: "refused"; reasons: string[] };

function refusal({ remarks }: Review): RequestDecision {
  const refused = remarks.filter(({ kind }) => kind === "refused");
  const proofs = refused.flatMap(({ proof }) => proof ?? []);
  if (proofs.length === refused.length) return { kind: "unproven", proofs };
  return { kind: "refused", reasons: refused.flatMap(({ message, details = [] }) => [message, ...details]) };
}

/** A new site is listed as `findling add` would spell it: with the scheme that answers, and with or without `www.`. */
async function withAnsweringOrigin(request: OwnerRequest, base: Registry, checks: SiteChecks): Promise<OwnerRequest> {
  const { task, address } = request;
  if ((task !== "suggest" && task !== "claim") || siteOfRequest(request, base)) return request;
  const [typed, isRemoved] = [new URL(address), createRemovals(base.removals).covers];
  const origin = await checks.ask(`origin ${address}`, typed.origin, async (tools) => {
    const { url, from = typed } = await findLandingByAnySpelling(typed, { ...tools, bot: base.config.bot, isRemoved });
    return bareHost(url) === bareHost(typed) ? url.origin : from.origin;
  });
  return { ...request, address: origin + typed.pathname };
}

/** An issue cannot carry a file, so a request names each image by its address. Gives the image in base64. */
async function download(url: string, shape: keyof FetchedImages, { client }: ProofTools): Promise<string | Obstacle> {
  const { outcome } = await client.follow(new URL(url), { kind: "image", admit: () => ALLOWED });
  if (!outcome.allowed) return obstacleOf(outcome);
  if (outcome.status !== 200) return { code: "status", detail: String(outcome.status) };
  const bytes = unpack({ bytes: outcome.body, encoding: outcome.encoding }, REQUEST.imageBytes);
  if ("reason" in bytes) return obstacleOf(bytes);
  const image = await reencode(Buffer.from(bytes), shape);
  return typeof image === "string" ? { code: image } : image.toString("base64");
}

/** A stranger's image is fetched and decoded only once the site shows their proof. */
async function fetchImages(
  request: OwnerRequest,
  base: Registry,
  checks: SiteChecks,
): Promise<FetchedImages | RequestDecision> {
  const url = request.edits.url ?? siteOfRequest(request, base)?.url ?? request.address;
  const images: FetchedImages = {};
  for (const shape of ["logo", "header"] as const) {
    const source = request.images[shape];
    if (source === null) images[shape] = null;
    if (!source) continue;
    const { state, wanted, places } = await checks.proofAt(url);
    if (state !== "live") return { kind: "unproven", proofs: [{ url, wanted, places }] };
    const image = await checks.ask(`${shape} ${source}`, { code: "notLookedAt" }, (tools) =>
      download(source, shape, tools),
    );
    if (typeof image !== "string") return { kind: "faulty", faults: [{ code: `${shape}Unusable`, cause: image }] };
    images[shape] = Buffer.from(image, "base64");
  }
  return images;
}

function copyData(dataDir: string, copy: string): Registry {
  const filter = (path: string): boolean => path !== join(dataDir, "crawl");
  cpSync(dataDir, copy, { recursive: true, verbatimSymlinks: true, filter });
  return loadUsableRegistry(copy);
}

export async function decide(
  asked: OwnerRequest,
  author: Author,
  base: Registry,
  access: SiteAccess,
): Promise<RequestDecision> {
  if (isHostUnclear(asked.address, base)) throw new InvalidData([base.problems ?? [], base.duplicates ?? []].flat());
  const authorId = claimantOf(author) as Claimant;
  await using checks = createSiteChecks(base, authorId, access);
  const request = await withAnsweringOrigin(asked, base, checks);
  const images = await fetchImages(request, base, checks);
  if ("kind" in images) return images;

  using scratch = mkdtempDisposableSync(join(tmpdir(), "findling-request-"));
  const [baseDir, dataDir] = [base.dataDir, join(scratch.path, "data")];
  const fault = applyRequest({ ...request, author, fetched: images }, copyData(baseDir, dataDir));
  if (fault) return { kind: "faulty", faults: [fault] };
  const changes = changesBetween(baseDir, dataDir);
  if (changes.length === 0) return { kind: "unchanged" };

  // A maintainer needs no proof, but only a proof lets a request be merged unseen. So that is tried first.
  const options = { baseDir, dataDir, authorId, checks, isOwnWork: true };
  let result = await review({ ...options, asStranger: true });
  if (!result.accepted && base.config.maintainers.some((id) => id === authorId)) result = await review(options);
  if (!result.accepted) return refusal(result);

  const files: ChangedFiles = new Map(
    changes.map(({ path, kind }) => [path, kind === "deleted" ? null : readFileSync(join(dataDir, path))]),
  );
  const waitsFor = reasonsToWait({ base, head: loadUsableRegistry(dataDir) }, changes, result, authorId);
  return { kind: "accepted", request, review: result, files, waitsFor };
}

export function writeChanges(dataDir: string, files: ChangedFiles): void {
  for (const [path, content] of files) {
    if (content) writeAtomically(join(dataDir, path), content);
    else rmSync(join(dataDir, path));
  }
}
