import sharp from "sharp";
import { stringify } from "yaml";
import { reviewAsText } from "../../pipeline/review/render.ts";
import { type ReviewOptions, review } from "../../pipeline/review/review.ts";
import { fastClock } from "../support/clock.ts";
import { CONFIG, temporaryFolder } from "../support/data.ts";
import { type Routes, startWeb } from "../support/web.ts";

export const [ANNA, BERT, MAINTAINER] = [4711, 666, 1001];
export const SITE = "sites/a.example.yaml";

export const proof = (id = ANNA) => `${id}@https://search.example/`;
export const metaTag = (text = proof()) => `<meta name="findling-verification" content="${text}">`;
/** The route of a proof file below `folder`, such as "a.example/". */
export const proofFile = (folder = "a.example/", id = ANNA) => ({ [`${folder}.well-known/findling.txt`]: proof(id) });

export const site = (fields: object = {}) => stringify({ url: "http://a.example/", ...fields });
export const owner = (id = ANNA) => ({ owner: { github: id === ANNA ? "anna" : "bert", id } });

export const image = (width = 40, height = 40) =>
  sharp({ create: { width, height, channels: 3, background: "#2f6f4f" } });

type Files = Record<string, string | Uint8Array>;
/** `null` deletes a file. */
export type Edits = Record<string, string | Uint8Array | null>;

/** A base that lists a.example, and the data folder after `edits`. */
export function twoFolders(edits: Edits, base: Edits = {}) {
  const present = (files: Edits) => Object.fromEntries(Object.entries(files).filter(([, text]) => text !== null));
  const before = { "config.yaml": CONFIG, [SITE]: site(), ...base };
  return {
    baseDir: temporaryFolder(present(before) as Files),
    dataDir: temporaryFolder(present({ ...before, ...edits }) as Files),
  };
}

type Request = Partial<ReviewOptions> & { base?: Edits; routes?: Routes };

/** Reviews `edits` as Anna's pull request, against a real local web. */
export async function reviewOf(edits: Edits, { base, routes = {}, ...options }: Request = {}) {
  const web = await startWeb(routes);
  const result = await review({
    ...twoFolders(edits, base),
    authorId: ANNA,
    network: () => web.network,
    clock: fastClock(),
    ...options,
  });
  return { ...result, web, text: reviewAsText(result) };
}
