import { hash } from "node:crypto";

export function sha256(text: string): string {
  return hash("sha256", text);
}

/** Enough to tell texts apart without keeping them. */
export function shortHash(text: string): string {
  return sha256(text).slice(0, 16);
}
