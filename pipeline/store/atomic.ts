import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, UserError } from "../errors.ts";

export class WriteError extends UserError {}

export function cannotWrite(file: string, cause: unknown): WriteError {
  return new WriteError(`${file}: cannot be written (${messageOf(cause)}). What was stored before is whole.`, {
    cause,
  });
}

/** After a crash or on a full disk, the file is either the old one or the new one. */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  const draft = join(dirname(file), `.${basename(file)}.tmp`);
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(draft, content, { flush: true });
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true, recursive: true });
    throw cannotWrite(file, error);
  }
}
