/** An issue cannot carry a file, so a request names each image by its address. */
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { REQUEST } from "../policy/limits.ts";
import { ALLOWED } from "../policy/reasons.ts";
import type { ProofTools } from "../proofs/proof.ts";
import { BadImage, reencode } from "../publish/images.ts";
import { unpack } from "../read/unpack.ts";
import type { SiteChecks } from "../review/site-checks.ts";
import { writeAtomically } from "../store/atomic.ts";
import { explain } from "../wording/messages.ts";
import type { CodedFault, OwnerRequest } from "./request.ts";

/** As WebP, scaled and without metadata. `null` deletes an image. */
export type FetchedImages = { logo?: Buffer | null; header?: Buffer | null };
export type ImageFault = CodedFault<"badImage">;

type Shape = keyof FetchedImages;
type Download = { base64: string } | { problem: string };

async function download(url: string, shape: Shape, { client }: ProofTools): Promise<Download> {
  const { outcome } = await client.follow(new URL(url), { kind: "image", admit: () => ALLOWED });
  if (!outcome.allowed) return { problem: explain(outcome) };
  if (outcome.status !== 200) return { problem: `status ${outcome.status}` };
  const bytes = unpack({ bytes: outcome.body, encoding: outcome.encoding }, REQUEST.imageBytes);
  if ("reason" in bytes) return { problem: explain(bytes) };
  using folder = mkdtempDisposableSync(join(tmpdir(), "findling-image-"));
  const file = join(folder.path, "media", "site", shape);
  writeAtomically(file, bytes);
  try {
    return { base64: (await reencode(file, shape)).toString("base64") };
  } catch (error) {
    if (error instanceof BadImage) return { problem: error.message.replace(`${file}: `, "it ") };
    throw error;
  }
}

export async function fetchImages(
  wanted: OwnerRequest["images"],
  checks: SiteChecks,
): Promise<{ images: FetchedImages; faults: ImageFault[] }> {
  const [images, faults]: [FetchedImages, ImageFault[]] = [{}, []];
  for (const [shape, url] of Object.entries(wanted) as [Shape, string | null][]) {
    const unfetched: Download = { problem: "not fetched" };
    const result = url
      ? await checks.ask<Download>(`${shape} ${url}`, unfetched, (tools) => download(url, shape, tools))
      : null;
    if (result && "problem" in result) faults.push({ code: "badImage", key: shape, value: result.problem });
    else images[shape] = result && Buffer.from(result.base64, "base64");
  }
  return { images, faults };
}
