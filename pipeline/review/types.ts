import type { Claimant } from "../policy/proof-text.ts";
import type { CheckedPlace } from "../proofs/proof.ts";
import type { Problem } from "../registry/problems.ts";
import type { Registry, Site } from "../registry/registry.ts";

export type Place = Omit<Problem, "message">;

/** One sentence of a review. Only a "refused" one decides; a "note" is for the operator to weigh. */
export type Remark = Place & {
  kind: "accepted" | "note" | "refused";
  message: string;
  details?: string[];
  /** Where the remark is about a proof: the same facts, for callers that decide by them or translate them. */
  proof?: ProofSearch;
};

/** The search for the proof that a change to `url` needs. If it is live, it stands on the site or folder `at`. */
export type ProofSearch = { url: string; wanted: string; at?: string; places: CheckedPlace[] };

export type Review = { accepted: boolean; remarks: Remark[] };

/** The data before and after a request. */
export type Sides = { base: Registry; head: Registry };

/** A change that is allowed only to an author who controls `url`. */
export type NeededProof = Place & {
  /** The change, as the subject of a sentence: "Deleting the site". */
  what: string;
  url: string;
  /** A permanent redirect from `url` to this address does in place of the proof. */
  movedTo?: string;
  /** The same, where the new address then needs a proof that nothing else asks for. */
  maybeMovedTo?: string;
  /** The change names an owner, whose proof a crawl looks for at `url` alone. */
  isClaim?: boolean;
};

/** What the rules make of a stranger's changes before anything is fetched. */
export type Assessment = Sides & { authorId: Claimant; remarks: Remark[]; needed: NeededProof[]; suggestions: Site[] };
