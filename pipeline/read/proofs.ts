/**
 * The proofs of ownership in a page's head. Other people's words can stand in a page's body, so where the head ends
 * has to be decided as a browser decides it. The faster parser that reads pages does not do that.
 */
import { parse, type DefaultTreeAdapterTypes as Tree } from "parse5";
import type { PageSource } from "../extract/types.ts";
import { PROOF_META_NAME } from "../policy/proof-text.ts";
import { decodeText } from "../text.ts";

function childrenNamed(name: string, parents: Tree.ParentNode[]): Tree.Element[] {
  return parents.flatMap(({ childNodes }) => childNodes.filter((node): node is Tree.Element => node.nodeName === name));
}

function attribute({ attrs }: Tree.Element, name: string): string {
  return attrs.find((candidate) => candidate.name === name)?.value.trim() ?? "";
}

export function readProofs(source: PageSource): string[] {
  const heads = childrenNamed("head", childrenNamed("html", [parse(decodeText(source.bytes, source.charset))]));
  return childrenNamed("meta", heads)
    .filter((meta) => attribute(meta, "name").toLowerCase() === PROOF_META_NAME)
    .map((meta) => attribute(meta, "content"));
}
