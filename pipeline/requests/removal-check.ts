/** Tells an owner when a removal may not do what they mean it to. It needs the stored pages. */
import type { Registry } from "../registry/registry.ts";
import { previewRemoval } from "../removal/preview.ts";
import type { OwnerRequest } from "./request.ts";

/** `leadsTo` is the page that the removed address redirects to, which stays. */
export type RemovalCheck = { matchesNothing?: boolean; leadsTo?: string };

export function checkRemoval({ task, address, isPage }: OwnerRequest, base: Registry): RemovalCheck {
  if (task !== "remove") return {};
  const { isStored, matches, leadsTo } = previewRemoval(new URL(address), !isPage, base);
  return { matchesNothing: isStored && !matches, leadsTo: leadsTo && String(leadsTo) };
}
